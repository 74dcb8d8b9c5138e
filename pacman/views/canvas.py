"""What every picture is drawn on. A `Canvas` counts in points, and paints on a back end's `Surface` in pixels."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from math import hypot
from typing import NamedTuple, Protocol, Self

from pacman.views.geometry import Point, Rect
from pacman.views.theme import BACKGROUND, INK, RGB, Colour

Size = tuple[int, int]  # in pixels
MOST_CHARACTERS = 300  # in one line of text
ANCHORS = {  # which point of a line of text is placed: how far across it, and how far down
    "topleft": (0, 0),
    "midtop": (0.5, 0),
    "topright": (1, 0),
    "midleft": (0, 0.5),
    "center": (0.5, 0.5),
    "midright": (1, 0.5),
    "bottomleft": (0, 1),
    "midbottom": (0.5, 1),
    "bottomright": (1, 1),
}


class Surface(Protocol):
    """All the drawing that a back end supplies. Nothing is ever read back, so calls can be sent on as a list.

    Lengths are in pixels. An `outline` lies inside its shape, and with 0 the shape is filled.
    """

    @property
    def size(self) -> Size: ...

    @classmethod
    def new(cls, size: Size, colour: RGB, clear: bool) -> Self:
        """One that is not on show, filled with a colour. If `clear`, that colour is wholly transparent."""

    @classmethod
    def from_rgb(cls, size: Size, pixels: bytes) -> Self:
        """Three bytes a pixel, in reading order."""

    @staticmethod
    def measure(words: str, size: int, bold: bool) -> Size: ...

    def resized(self, size: Size, smooth: bool) -> Self: ...

    def clip(self, area: Rect | None) -> None: ...

    def box(self, area: Rect, colour: RGB, radius: int, outline: int) -> None: ...

    def disc(self, centre: Point, radius: float, colour: RGB, outline: int) -> None: ...

    def polygon(self, corners: Sequence[Point], colour: RGB) -> None: ...

    def trace(self, points: Sequence[Point], colour: RGB, width: int) -> None: ...

    def text(self, words: str, top_left: Point, size: int, colour: RGB, bold: bool) -> None: ...

    def paste(self, other: Self, top_left: Point) -> None: ...


class Medium(NamedTuple):
    """A back end and a theme. A picture that is drawn once and kept has this in its key."""

    kind: type[Surface]
    light: bool = False

    def layer(
        self, size: Size, scale: float = 1, ground: Colour = BACKGROUND, *, clear: bool = False
    ) -> "Canvas":
        """A canvas of its own, to be stamped on others."""
        return Canvas(self.kind.new(size, ground[self.light], clear), scale, self.light)


class Zone(NamedTuple):
    """A place that answers a click or a touch. `press` is told where, in points."""

    name: str
    area: Rect
    press: Callable[[Point], object]
    draggable: bool = False
    secondary: bool = False  # it answers the right button
    release: Callable[[], object] | None = None
    scroll: Callable[[int], object] | None = None  # it is told how many notches the wheel has turned


def scale_for(size: Size, page: Point) -> float:
    """The pixels to a point at which a page just fits."""
    return max(min(size[0] / page[0], size[1] / page[1]), 0.1)


class Canvas:
    def __init__(self, surface: Surface, scale: float = 1, light: bool = False) -> None:
        self.surface, self.scale, self.light = surface, scale, light
        self.medium = Medium(type(surface), light)
        self.area = Rect(0, 0, surface.size[0] / scale, surface.size[1] / scale)
        self.zones: list[Zone] = []  # collected while drawing, and acted on by the viewer
        self.players: list[Rect] = []  # where Pacman has been drawn, for banners to keep clear of
        self._clip: Rect | None = None

    def pixel(self, point: Point) -> Point:
        return point[0] * self.scale, point[1] * self.scale

    def pixels(self, area: Rect) -> Rect:
        left, top = round(area.left * self.scale), round(area.top * self.scale)
        return Rect(left, top, round(area.right * self.scale) - left, round(area.bottom * self.scale) - top)

    def _whole(self, length: float) -> int:
        """A length in whole pixels. One that is not 0 never vanishes."""
        return max(1, round(length * self.scale)) if length else 0

    @contextmanager
    def clipped(self, area: Rect) -> Iterator[None]:
        """Draw only inside an area, in place of any that was set before."""
        before, self._clip = self._clip, self.pixels(area)
        self.surface.clip(self._clip)
        yield
        self._clip = before
        self.surface.clip(before)

    def box(self, area: Rect, colour: Colour, radius: float = 0, outline: float = 0) -> None:
        rounding = round(radius * self.scale)
        self.surface.box(self.pixels(area), colour[self.light], rounding, self._whole(outline))

    def disc(self, centre: Point, radius: float, colour: Colour, outline: float = 0) -> None:
        self.surface.disc(self.pixel(centre), radius * self.scale, colour[self.light], self._whole(outline))

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        points = [(round(x * self.scale), round(y * self.scale)) for x, y in corners]
        self.surface.polygon(points, colour[self.light])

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
        if len(points) > 1:
            path = [self.pixel(point) for point in points]
            self.surface.trace(path, colour[self.light], self._whole(width))

    def stamp(self, picture: Surface, centre: Point) -> None:
        (x, y), (width, height) = self.pixel(centre), picture.size
        self.surface.paste(picture, (round(x - width / 2), round(y - height / 2)))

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
    ) -> Rect:
        """Write one line, and return where it went. To fit in `room`, it shrinks a little and is then cut."""
        limit = None if room is None else max(1, round(room * self.scale))
        line = _fitted(self.medium, words[:MOST_CHARACTERS], self._whole(size), bold, limit)
        (x, y), (across, down) = self.pixel(at), ANCHORS[anchor]
        left, top = int(x) - int(line.width * across), int(y) - int(line.height * down)
        self.surface.text(line.words, (left, top), line.size, colour[self.light], bold)
        return Rect(*(side / self.scale for side in (left, top, line.width, line.height)))

    def width_of(self, words: str, size: float, *, bold: bool = False) -> float:
        return _fitted(self.medium, words[:MOST_CHARACTERS], self._whole(size), bold, None).width / self.scale


class _Line(NamedTuple):
    words: str
    size: int
    width: int
    height: int


@lru_cache(maxsize=4096)
def _fitted(medium: Medium, words: str, size: int, bold: bool, limit: int | None) -> _Line:
    measure = medium.kind.measure
    words = "".join(letter if letter.isprintable() else " " for letter in words) or " "
    if limit is not None and (width := measure(words, size, bold)[0]) > limit:
        size = max(size * limit // width - 1, round(size * 0.7), 1)
        while len(words) > 1 and (width := measure(words, size, bold)[0]) > limit:
            words = words[: min(len(words) - 2, len(words) * limit // width)] + "…"
    return _Line(words, size, *measure(words, size, bold))
