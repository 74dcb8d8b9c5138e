"""The one theme. Its hues follow Okabe and Ito's palette, and no meaning rests on red against green."""

from math import isfinite

Colour = tuple[int, int, int]

NIGHT = (13, 17, 30)
PANEL = (24, 30, 50)
RAISED = (42, 51, 80)
WALL_FILL = (26, 36, 78)
WALL_EDGE = (92, 124, 232)
STONE = (88, 97, 124)
INK = (240, 243, 250)
MUTED = (158, 169, 196)
YELLOW = (255, 214, 64)
CREAM = (250, 232, 196)
SKY = (86, 180, 233)
ORANGE = (240, 150, 40)
VERMILION = (238, 100, 56)
GREEN = (30, 190, 145)
PINK = (220, 135, 185)

GOOD, BAD = SKY, ORANGE
GHOSTS = (VERMILION, SKY, PINK, GREEN)
SERIES = (YELLOW, SKY, PINK, GREEN)

# The ends and the middle of the scale for values. White text can be read on all of it.
HIGH, ZERO, LOW = (10, 122, 198), (30, 36, 58), (190, 88, 8)
CONTRAST = 0.7  # below 1, so that the faint values far from an exit still show


def blend(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end))
    return red, green, blue


def value_colour(value: float, low: float, high: float) -> Colour:
    """Blue above 0 and orange below, at full strength at `high` and at `low`."""
    end, limit = (HIGH, high) if value > 0 else (LOW, low)
    if not (value and limit and isfinite(value)):
        return ZERO
    return blend(ZERO, end, min(abs(value / limit), 1) ** CONTRAST)


def figure(value: float, places: int = 2) -> str:
    """A number in at most about seven characters, with a true minus sign."""
    size = abs(value)
    if not isfinite(size):
        return "?"
    places = places if size < 100 else min(places, 1) if size < 1000 else 0
    text = f"{value:z,.{places}f}" if size < 1e6 else f"{value:.1e}"
    return text.replace("-", "−")


def brief(value: float, digits: int = 4) -> str:
    """A reward or a setting, with no needless zeros."""
    return f"{value:z.{digits}g}".replace("-", "−") if abs(value) < 10**digits else figure(value)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
