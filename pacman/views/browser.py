"""The back end for a web page. Drawing becomes a list of strokes, which the page paints on its canvas."""

import wave
from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import cache
from io import BytesIO
from itertools import count
from typing import Any, ClassVar, NoReturn, Self

from pacman.errors import InputError
from pacman.views.canvas import Size
from pacman.views.geometry import Point, Rect
from pacman.views.screens.base import Screen
from pacman.views.sounds import SAMPLE_RATE
from pacman.views.theme import RGB
from pacman.views.viewer import Key, Viewer, save_as_new

ON_SHOW = 0  # the number of the page's own canvas
ASCENT, LINE_HEIGHT = 0.93, 1.17  # for each pixel of a font's size

_strokes: list[tuple[object, ...]] = []
_numbers = count(ON_SHOW + 1)


class ListSurface:
    """Each stroke is a surface's number, the name of a method, and its arguments."""

    width_of: ClassVar[Callable[[str, int, bool], float]]  # the page supplies this

    def __init__(self, size: Size, number: int | None = None) -> None:
        self.size, self.number = size, next(_numbers) if number is None else number

    def __del__(self) -> None:
        if self.number != ON_SHOW:
            _strokes.append((ON_SHOW, "forget", self.number))

    @classmethod
    def new(cls, size: Size, colour: RGB, clear: bool) -> Self:
        return cls(size)._made(ON_SHOW, "new", None if clear else _css(colour))

    @classmethod
    def from_rgb(cls, size: Size, pixels: bytes) -> Self:
        return cls(size)._made(ON_SHOW, "from_rgb", b64encode(pixels).decode())

    def resized(self, size: Size, smooth: bool) -> Self:
        return type(self)(size)._made(self.number, "resized", smooth)

    def _made(self, source: int, method: str, argument: object) -> Self:
        _strokes.append((source, method, self.number, self.size, argument))
        return self

    @staticmethod
    def measure(words: str, size: int, bold: bool) -> Size:
        return round(ListSurface.width_of(words, size, bold)), round(size * LINE_HEIGHT)

    def clip(self, area: Rect | None) -> None:
        _strokes.append((self.number, "clip", area))

    def box(self, area: Rect, colour: RGB, radius: int, outline: int) -> None:
        _strokes.append((self.number, "box", area, _css(colour), radius, outline))

    def disc(self, centre: Point, radius: float, colour: RGB, outline: int) -> None:
        _strokes.append((self.number, "disc", centre, radius, _css(colour), outline))

    def polygon(self, corners: Sequence[Point], colour: RGB) -> None:
        _strokes.append((self.number, "polygon", corners, _css(colour)))

    def trace(self, points: Sequence[Point], colour: RGB, width: int) -> None:
        _strokes.append((self.number, "trace", points, _css(colour), width))

    def text(self, words: str, top_left: Point, size: int, colour: RGB, bold: bool) -> None:
        baseline = top_left[0], top_left[1] + round(size * ASCENT)
        _strokes.append((self.number, "text", words, baseline, size, _css(colour), bold))

    def paste(self, other: Self, top_left: Point) -> None:
        _strokes.append((self.number, "paste", other.number, top_left))


@cache
def _css(colour: RGB) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


class Shown(BaseException):
    """A page cannot wait for a screen to close. So this ends the command, and the page then asks it for frames."""

    def __init__(self, screen: Screen[Any]) -> None:
        self.viewer = Viewer(screen, save_as_new, lambda samples: self._sounds.append(_wav(samples)))
        self._sounds: list[str] = []
        self._light: bool | None = None

    def frame(
        self, seconds: float, size: Size, inputs: Sequence[Sequence[Any]], light: bool
    ) -> dict[str, Any]:
        """Each input names a method of the viewer, and gives its arguments."""
        viewer = self.viewer
        if light != self._light:  # follow the page's theme only when it changes, so that the L key works too
            self._light, viewer.screen.preferences = light, viewer.screen.preferences._replace(light=light)
        for method, *arguments in inputs:
            getattr(viewer, method)(*([Key(*arguments)] if method.startswith("key") else arguments))
        viewer.update(seconds)
        viewer.activity.jobs.work()
        viewer.draw(ListSurface(size, ON_SHOW))
        strokes, _strokes[:] = _strokes[:], []
        sounds, self._sounds = self._sounds, []
        return {"strokes": strokes, "sounds": sounds, "closed": viewer.closed}


@cache
def _wav(samples: bytes) -> str:
    with wave.open(file := BytesIO(), "wb") as sound:
        sound.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        sound.writeframes(samples)
    return b64encode(file.getvalue()).decode()


def leave_to_page(screen: Screen[Any]) -> NoReturn:
    jobs = screen.activity.jobs
    jobs.work()  # a misspelt name or setting is refused before anything is shown
    if isinstance(jobs.fault, InputError):
        raise jobs.fault
    raise Shown(screen)
