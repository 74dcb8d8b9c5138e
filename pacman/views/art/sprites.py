"""Pacman, the ghosts and the walls. Each is drawn large and then shrunk, which smooths its edges."""

from functools import lru_cache
from math import atan2, cos, pi, sin

from pacman.compass import VECTORS
from pacman.views.canvas import Canvas, Medium, Surface
from pacman.views.geometry import Point, Rect
from pacman.views.theme import BACKGROUND, BLACK, CREAM, GOLD, SCARED, WALL_EDGE, WALL_FILL, WHITE, Colour

OVERSIZE = 4
GAPES = 16  # steps from a shut mouth to no Pacman at all
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # clockwise from the top


def _square(medium: Medium, pixels: int, colour: Colour, *, clear: bool) -> Canvas:
    """A canvas one point wide. A clear one takes the sprite's colour, so that shrinking leaves no dark fringe."""
    side = pixels * OVERSIZE
    return medium.layer((side, side), side, colour, clear=clear)


def _shrunk(canvas: Canvas) -> Surface:
    side = canvas.surface.size[0] // OVERSIZE
    return canvas.surface.resized((side, side), smooth=True)


@lru_cache(maxsize=256)
def pacman_sprite(medium: Medium, pixels: int, heading: str, gape: int) -> Surface:
    canvas = _square(medium, pixels, GOLD, clear=True)
    dx, dy = VECTORS[heading]
    facing, jaw = atan2(-dy, dx), pi * gape / GAPES

    def at(angle: float, reach: float) -> Point:
        return 0.5 + reach * cos(angle), 0.5 + reach * sin(angle)

    if gape < GAPES:
        rim = [at(facing + jaw + (2 * pi - 2 * jaw) * n / 48, 0.48) for n in range(49)]
        canvas.polygon([at(facing, -0.08), *rim], GOLD)
    if gape < GAPES / 3:
        canvas.disc(at(facing + (1.45 if dx < 0 else -1.45), 0.27), 0.06, BLACK)
    return _shrunk(canvas)


@lru_cache(maxsize=512)
def ghost_sprite(
    medium: Medium, pixels: int, colour: Colour, heading: str, ripple: int, scared: bool
) -> Surface:
    """A ghost with a visor and a rippling hem. A scared one has an outline and a wobbly mouth instead."""
    canvas = _square(medium, pixels, colour, clear=True)
    dome = [(0.5 - 0.42 * cos(pi * n / 20), 0.46 - 0.42 * sin(pi * n / 20)) for n in range(21)]
    hem = [(0.92 - 0.84 * n / 30, 0.88 + 0.06 * sin(n * pi / 5 + ripple * pi / 2)) for n in range(31)]
    canvas.polygon(dome + hem, colour)
    dx, dy = VECTORS[heading]
    trim = SCARED if colour == WHITE else WHITE
    if scared:
        canvas.trace([*dome, *hem, dome[0]], trim, 0.04)
        canvas.trace([(0.28 + 0.088 * n, 0.62 + 0.06 * (n % 2)) for n in range(6)], trim, 0.05)
    else:
        canvas.box(Rect(0.2 + 0.05 * dx, 0.28 - 0.05 * dy, 0.6, 0.28), BLACK, 0.14)
    for x in (0.38, 0.62):
        canvas.disc((x + 0.09 * dx, 0.42 - 0.08 * dy), 0.065, trim)
    return _shrunk(canvas)


@lru_cache(maxsize=32)
def dot_sprite(medium: Medium, pixels: int) -> Surface:
    """A whole cell of floor with a dot on it."""
    canvas = _square(medium, pixels, BACKGROUND, clear=False)
    canvas.disc((0.5, 0.5), max(0.1, min(0.3, 1 / pixels)) - 0.2 / pixels, CREAM)
    return _shrunk(canvas)


@lru_cache(maxsize=512)
def wall_sprite(medium: Medium, pixels: int, joins: tuple[bool, ...]) -> Surface:
    """A cell of wall, which reaches toward those of the cells AROUND it that are walls too."""
    canvas = _square(medium, pixels, BACKGROUND, clear=False)
    for inset, colour in ((0.2, WALL_EDGE), (0.27, WALL_FILL)):
        width = 1 - 2 * inset
        canvas.box(Rect.around((0.5, 0.5), width, width), colour, width / 2)
        for n, (dx, dy) in enumerate(AROUND):
            if joins[n] and (n % 2 == 0 or (joins[n - 1] and joins[(n + 1) % 8])):
                middle = 0.5 + dx / 2, 0.5 + dy / 2
                canvas.box(Rect.around(middle, 1 if dx else width, 1 if dy else width), colour)
    return _shrunk(canvas)
