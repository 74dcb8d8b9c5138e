"""The colours, each in a dark and a light theme, and how numbers are written.

The hues follow Okabe and Ito's palette, and no meaning rests on red against green.
"""

from functools import lru_cache
from math import isfinite
from typing import NamedTuple

RGB = tuple[int, int, int]


class Colour(NamedTuple):
    """The canvas chooses between the two, so a picture need not know which theme it is in."""

    dark: RGB
    light: RGB


BACKGROUND = Colour((13, 17, 30), (255, 255, 255))
PANEL = Colour((24, 30, 50), (240, 243, 249))
RAISED = Colour((42, 51, 80), (216, 222, 236))
WALL_FILL = Colour((26, 36, 78), (218, 227, 252))
WALL_EDGE = Colour((92, 124, 232), (52, 84, 200))
STONE = Colour((88, 97, 124), (140, 149, 172))
INK = Colour((240, 243, 250), (18, 24, 42))
MUTED = Colour((158, 169, 196), (80, 91, 118))
YELLOW = Colour((255, 214, 64), (150, 98, 0))
CREAM = Colour((250, 232, 196), (128, 92, 52))
SKY = Colour((86, 180, 233), (0, 108, 178))
ORANGE = Colour((240, 150, 40), (190, 78, 0))
VERMILION = Colour((238, 100, 56), (213, 70, 24))
GREEN = Colour((30, 190, 145), (0, 128, 94))
PINK = Colour((220, 135, 185), (184, 70, 142))

# For the faces of Pacman and the ghosts, which hardly change with the theme.
GOLD = Colour(YELLOW.dark, (250, 184, 0))
SCARED = Colour((52, 66, 150), (52, 66, 150))
BLACK = Colour(BACKGROUND.dark, BACKGROUND.dark)
WHITE = Colour(INK.dark, INK.dark)

GOOD, BAD = SKY, ORANGE
GHOSTS = (VERMILION, SKY, PINK, GREEN)
SERIES = (YELLOW, SKY, PINK, GREEN)

# The ends and the middle of the scale for values. INK can be read on all of it.
HIGH = Colour((10, 122, 198), (104, 178, 240))
ZERO = Colour((30, 36, 58), (236, 239, 246))
LOW = Colour((190, 88, 8), (246, 164, 84))
LEADER = Colour(YELLOW.dark, (84, 30, 0))  # for the best of the numbers that are written on the scale
CONTRAST = 0.7  # below 1, so that the faint values far from an exit still show


@lru_cache(maxsize=1024)
def blend(start: Colour, end: Colour, share: float) -> Colour:
    def mixed(one: RGB, other: RGB) -> RGB:
        red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other))
        return red, green, blue

    return Colour(mixed(start.dark, end.dark), mixed(start.light, end.light))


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
    if places > 1 and 1e-12 < size < 10**-places:  # it would read 0.00. Anything smaller is a rounding error.
        return (f"{value:.3f}" if size >= 0.001 else f"{value:.0e}".replace("e-0", "e-")).replace("-", "−")
    places = places if size < 100 else min(places, 1) if size < 1000 else 0
    text = f"{value:z,.{places}f}" if size < 1e6 else f"{value:.1e}"
    return text.replace("-", "−")


def score_figure(score: float) -> str:
    return figure(score, 1).removesuffix(".0")


def brief(value: float, digits: int = 4) -> str:
    """A reward or a setting, with no needless zeros."""
    return f"{value:z.{digits}g}".replace("-", "−") if abs(value) < 10**digits else figure(value)


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
