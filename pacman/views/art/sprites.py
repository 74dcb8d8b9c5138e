"""Pacman, the ghosts and the walls. Each is drawn large and then shrunk, which smooths its edges."""

from functools import lru_cache
from math import atan2, cos, pi, sin

import pygame
from pygame import FRect, Surface

from pacman.compass import VECTORS
from pacman.views.theme import CREAM, INK, NIGHT, WALL_EDGE, WALL_FILL, YELLOW, Colour

OVERSIZE = 4
GAPES = 16  # steps from a shut mouth to no Pacman at all
SCARED = (52, 66, 150)
AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))  # clockwise from the top


def _sheet(pixels: int, colour: Colour) -> tuple[Surface, int]:
    """A clear sheet. Its hidden colour is the sprite's own, so that shrinking leaves no dark fringe."""
    sheet = Surface((pixels * OVERSIZE, pixels * OVERSIZE), pygame.SRCALPHA)
    sheet.fill((*colour, 0))
    return sheet, sheet.width


def _shrunk(sheet: Surface) -> Surface:
    return pygame.transform.smoothscale(sheet, (sheet.width // OVERSIZE, sheet.height // OVERSIZE))


@lru_cache(maxsize=256)
def pacman_sprite(pixels: int, heading: str, gape: int) -> Surface:
    sheet, size = _sheet(pixels, YELLOW)
    dx, dy = VECTORS[heading]
    facing, jaw = atan2(-dy, dx), pi * gape / GAPES

    def at(angle: float, reach: float) -> tuple[float, float]:
        return size * (0.5 + reach * cos(angle)), size * (0.5 + reach * sin(angle))

    if gape < GAPES:
        rim = [at(facing + jaw + (2 * pi - 2 * jaw) * n / 48, 0.48) for n in range(49)]
        pygame.draw.polygon(sheet, YELLOW, [at(facing, -0.08), *rim])
    if gape < GAPES / 3:
        pygame.draw.circle(sheet, NIGHT, at(facing + (1.45 if dx < 0 else -1.45), 0.27), size * 0.065)
    return _shrunk(sheet)


@lru_cache(maxsize=512)
def ghost_sprite(pixels: int, colour: Colour, heading: str, ripple: int, scared: bool) -> Surface:
    """A ghost with a visor and a rippling hem. A scared one has an outline and a wobbly mouth instead."""
    sheet, size = _sheet(pixels, colour)
    dome = [(0.5 - 0.42 * cos(pi * n / 20), 0.46 - 0.42 * sin(pi * n / 20)) for n in range(21)]
    hem = [(0.92 - 0.84 * n / 30, 0.88 + 0.06 * sin(n * pi / 5 + ripple * pi / 2)) for n in range(31)]
    body = [(x * size, y * size) for x, y in dome + hem]
    pygame.draw.polygon(sheet, colour, body)
    dx, dy = VECTORS[heading]
    if scared:
        trim = SCARED if colour == INK else INK
        pygame.draw.lines(sheet, trim, True, body, max(1, size // 22))
        mouth = [(size * (0.28 + 0.088 * n), size * (0.62 + 0.06 * (n % 2))) for n in range(6)]
        pygame.draw.lines(sheet, trim, False, mouth, max(1, size // 18))
    else:
        trim = INK
        visor = FRect(size * (0.2 + 0.05 * dx), size * (0.28 - 0.05 * dy), size * 0.6, size * 0.28)
        pygame.draw.rect(sheet, NIGHT, visor, border_radius=size)
    for x in (0.38, 0.62):
        pygame.draw.circle(sheet, trim, (size * (x + 0.09 * dx), size * (0.42 - 0.08 * dy)), size * 0.07)
    return _shrunk(sheet)


@lru_cache(maxsize=32)
def dot_sprite(pixels: int) -> Surface:
    """A whole cell of floor with a dot on it."""
    sheet, size = _sheet(pixels, NIGHT)
    sheet.fill(NIGHT)
    pygame.draw.circle(sheet, CREAM, (size / 2, size / 2), max(size * 0.1, min(size * 0.3, OVERSIZE)))
    return _shrunk(sheet)


@lru_cache(maxsize=512)
def wall_sprite(pixels: int, joins: tuple[bool, ...]) -> Surface:
    """A cell of wall, which reaches toward those of the cells AROUND it that are walls too."""
    sheet, size = _sheet(pixels, NIGHT)
    sheet.fill(NIGHT)
    for inset, colour in ((0.2, WALL_EDGE), (0.27, WALL_FILL)):
        core = FRect(0, 0, size, size).inflate(-2 * round(inset * size), -2 * round(inset * size))
        pygame.draw.rect(sheet, colour, core, border_radius=round(core.width / 2))
        for n, (dx, dy) in enumerate(AROUND):
            if joins[n] and (n % 2 == 0 or (joins[n - 1] and joins[(n + 1) % 8])):
                arm = core.inflate(abs(dx) * (size - core.width), abs(dy) * (size - core.width))
                pygame.draw.rect(sheet, colour, arm.move(dx * size / 2, dy * size / 2))
    return _shrunk(sheet)
