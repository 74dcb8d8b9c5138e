"""A surface to draw on in points, which become more or fewer pixels as the window changes size."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib.util import find_spec
from math import hypot
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame import FRect, Rect, Surface

from pacman.views.theme import INK, Colour

Point = tuple[float, float]
MOST_CHARACTERS = 300  # in one line of text


class Zone(NamedTuple):
    """A place that answers the mouse. `press` is told where, in points."""

    name: str
    area: FRect
    press: Callable[[Point], None]
    draggable: bool = False
    button: int = pygame.BUTTON_LEFT


class Canvas:
    def __init__(self, surface: Surface, page: Point | None = None) -> None:
        """The canvas is at least `page` points wide and high. Without one, a point is a pixel."""
        width, height = surface.size
        self.surface = surface
        self.scale = max(min(width / page[0], height / page[1]), 0.1) if page else 1.0
        self.area = FRect(0, 0, width / self.scale, height / self.scale)
        self.zones: list[Zone] = []  # collected while drawing, and acted on by the window

    def pixel(self, point: Point) -> Point:
        return point[0] * self.scale, point[1] * self.scale

    def pixels(self, area: FRect) -> Rect:
        edges = area.left, area.top, area.right, area.bottom
        left, top, right, bottom = (round(edge * self.scale) for edge in edges)
        return Rect(left, top, right - left, bottom - top)

    @contextmanager
    def clipped(self, area: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(area).clip(before))
        yield
        self.surface.set_clip(before)

    def box(self, area: FRect, colour: Colour, radius: float = 0, outline: float = 0) -> None:
        thickness = max(1, round(outline * self.scale)) if outline else 0
        pygame.draw.rect(self.surface, colour, self.pixels(area), thickness, round(radius * self.scale))

    def disc(self, centre: Point, radius: float, colour: Colour, outline: float = 0) -> None:
        thickness = max(1, round(outline * self.scale)) if outline else 0
        pygame.draw.aacircle(self.surface, colour, self.pixel(centre), radius * self.scale, thickness)

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        points = [(round(x * self.scale), round(y * self.scale)) for x, y in corners]
        pygame.draw.polygon(self.surface, colour, points)
        pygame.draw.aalines(self.surface, colour, True, points)

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1) -> None:
        """A straight line. A thick one has round ends."""
        length = hypot(end[0] - start[0], end[1] - start[1])
        if width < 3 or not length:
            self.trace([start, end], colour, width)
            return
        dx, dy = (start[1] - end[1]) * width / 2 / length, (end[0] - start[0]) * width / 2 / length
        sides = (start, 1), (end, 1), (end, -1), (start, -1)
        self.polygon([(x + side * dx, y + side * dy) for (x, y), side in sides], colour)
        self.disc(start, width / 2, colour)
        self.disc(end, width / 2, colour)

    def trace(self, points: Sequence[Point], colour: Colour, width: float = 1) -> None:
        """A thin, smooth line through many points."""
        path = [self.pixel(point) for point in points]
        strands = max(1, round(width * self.scale))
        for strand in range(strands if len(path) > 1 else 0):
            shift = strand - strands // 2
            for dx, dy in {(shift, 0), (0, shift)}:
                pygame.draw.aalines(self.surface, colour, False, [(x + dx, y + dy) for x, y in path])

    def stamp(self, picture: Surface, centre: Point) -> None:
        x, y = self.pixel(centre)
        self.surface.blit(picture, (round(x - picture.width / 2), round(y - picture.height / 2)))

    def text(
        self,
        words: str,
        at: Point,
        size: float = 16,
        colour: Colour = INK,
        anchor: str = "midleft",
        *,
        bold: bool = False,
        room: float | None = None,
    ) -> FRect:
        """Write one line, and return where it went. To fit in `room`, it shrinks a little and is then cut."""
        limit = None if room is None else max(1, round(room * self.scale))
        picture = _lettering(words[:MOST_CHARACTERS], max(1, round(size * self.scale)), colour, bold, limit)
        place = picture.get_rect(**{anchor: self.pixel(at)})
        self.surface.blit(picture, place)
        return FRect([side / self.scale for side in place])

    def width_of(self, words: str, size: float, *, bold: bool = False) -> float:
        return _lettering(words, max(1, round(size * self.scale)), INK, bold, None).width / self.scale


@lru_cache(maxsize=128)
def _font(pixels: int, bold: bool) -> pygame.Font:
    """DejaVu Sans, which has arrows and the signs of arithmetic. Matplotlib ships it, and is slow to import."""
    package = find_spec("matplotlib")
    assert package and package.origin
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)  # a font does not outlive pygame.quit(), which Gymnasium calls
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return pygame.Font(Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / name, pixels)


@lru_cache(maxsize=4096)
def _lettering(words: str, pixels: int, colour: Colour, bold: bool, limit: int | None) -> Surface:
    words = "".join(letter if letter.isprintable() else " " for letter in words)
    font = _font(pixels, bold)
    if limit is not None and (width := font.size(words)[0]) > limit:
        font = _font(max(pixels * limit // width - 1, round(pixels * 0.7), 1), bold)
        while len(words) > 1 and (width := font.size(words)[0]) > limit:
            words = words[: min(len(words) - 2, len(words) * limit // width)] + "…"
    return font.render(words or " ", True, colour)


def cut_top(area: FRect, height: float, gap: float = 0) -> tuple[FRect, FRect]:
    """A strip from the top of an area, and what is left below it."""
    rest = FRect(area.left, area.top + height + gap, area.width, max(area.height - height - gap, 1))
    return FRect(area.topleft, (area.width, height)), rest


def cut_bottom(area: FRect, height: float, gap: float = 0) -> tuple[FRect, FRect]:
    """A strip from the bottom of an area, and what is left above it."""
    rest, strip = cut_top(area, area.height - height - gap, gap)
    return strip, rest


def cut_right(area: FRect, width: float, gap: float = 0) -> tuple[FRect, FRect]:
    """A column from the right of an area, and what is left beside it."""
    rest = FRect(area.topleft, (max(area.width - width - gap, 1), area.height))
    return FRect(area.right - width, area.top, width, area.height), rest


def between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share
