"""The canvas's `Surface`, on pygame. It needs no display."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Self

import pygame

from pacman.views.canvas import Size
from pacman.views.geometry import Point, Rect
from pacman.views.theme import RGB


class PygameSurface:
    def __init__(self, image: pygame.Surface) -> None:
        self.image = image

    @property
    def size(self) -> Size:
        return self.image.size

    @classmethod
    def new(cls, size: Size, colour: RGB, clear: bool) -> Self:
        image = pygame.Surface(size, pygame.SRCALPHA if clear else 0)
        image.fill((*colour, 0) if clear else colour)
        return cls(image)

    @classmethod
    def from_rgb(cls, size: Size, pixels: bytes) -> Self:
        image = pygame.Surface(size)
        image.blit(pygame.image.frombytes(pixels, size, "RGB"))
        return cls(image)

    @staticmethod
    def measure(words: str, size: int, bold: bool) -> Size:
        return _font(size, bold).size(words)

    def resized(self, size: Size, smooth: bool) -> Self:
        resize = pygame.transform.smoothscale if smooth else pygame.transform.scale
        return type(self)(resize(self.image, size))

    def clip(self, area: Rect | None) -> None:
        self.image.set_clip(area)

    def box(self, area: Rect, colour: RGB, radius: int, outline: int) -> None:
        pygame.draw.rect(self.image, colour, area, outline, radius)

    def disc(self, centre: Point, radius: float, colour: RGB, outline: int) -> None:
        pygame.draw.aacircle(self.image, colour, centre, radius, outline)

    def polygon(self, corners: Sequence[Point], colour: RGB) -> None:
        pygame.draw.polygon(self.image, colour, corners)
        pygame.draw.aalines(self.image, colour, True, corners)

    def trace(self, points: Sequence[Point], colour: RGB, width: int) -> None:
        """Pygame's smooth lines are one pixel wide, so a wider one is made of several."""
        for strand in range(width):
            shift = strand - width // 2
            for dx, dy in {(shift, 0), (0, shift)}:
                pygame.draw.aalines(self.image, colour, False, [(x + dx, y + dy) for x, y in points])

    def text(self, words: str, top_left: Point, size: int, colour: RGB, bold: bool) -> None:
        self.image.blit(_lettering(words, size, colour, bold), top_left)

    def paste(self, other: Self, top_left: Point) -> None:
        self.image.blit(other.image, top_left)


def image_of(surface: object) -> pygame.Surface:
    """The pixels of a surface that this back end made."""
    assert isinstance(surface, PygameSurface)
    return surface.image


def rgb(surface: object) -> bytes:
    return pygame.image.tobytes(image_of(surface), "RGB")


def png(surface: object) -> bytes:
    file = BytesIO()
    pygame.image.save(image_of(surface), file, "png")
    return file.getvalue()


@lru_cache(maxsize=128)
def _font(size: int, bold: bool) -> pygame.Font:
    """DejaVu Sans, which has arrows and the signs of arithmetic. Matplotlib ships it, and is slow to import."""
    package = find_spec("matplotlib")
    assert package and package.origin
    pygame.font.init()
    pygame.register_quit(_font.cache_clear)  # a font does not outlive pygame.quit(), which Gymnasium calls
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    return pygame.Font(Path(package.origin).parent / "mpl-data" / "fonts" / "ttf" / name, size)


@lru_cache(maxsize=4096)
def _lettering(words: str, size: int, colour: RGB, bold: bool) -> pygame.Surface:
    return _font(size, bold).render(words, True, colour)
