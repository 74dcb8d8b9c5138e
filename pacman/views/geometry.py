"""Points and rectangles. On a canvas, y grows downward."""

from typing import NamedTuple

Point = tuple[float, float]


class Rect(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @staticmethod
    def around(centre: Point, width: float, height: float) -> "Rect":
        return Rect(centre[0] - width / 2, centre[1] - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centerx(self) -> float:
        return self.left + self.width / 2

    @property
    def centery(self) -> float:
        return self.top + self.height / 2

    @property
    def center(self) -> Point:
        return self.centerx, self.centery

    @property
    def midleft(self) -> Point:
        return self.left, self.centery

    @property
    def midright(self) -> Point:
        return self.right, self.centery

    @property
    def size(self) -> Point:
        return self.width, self.height

    def inflate(self, wider: float, higher: float) -> "Rect":
        return Rect.around(self.center, self.width + wider, self.height + higher)

    def move(self, dx: float, dy: float) -> "Rect":
        return Rect(self.left + dx, self.top + dy, self.width, self.height)

    def meets(self, other: "Rect") -> bool:
        return self.inflate(*other.size).holds(other.center)

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom


def cut_top(area: Rect, height: float, gap: float = 0) -> tuple[Rect, Rect]:
    """A strip from the top of an area, and what is left below it."""
    rest = Rect(area.left, area.top + height + gap, area.width, max(area.height - height - gap, 1))
    return area._replace(height=height), rest


def cut_bottom(area: Rect, height: float, gap: float = 0) -> tuple[Rect, Rect]:
    """A strip from the bottom of an area, and what is left above it."""
    rest, strip = cut_top(area, area.height - height - gap, gap)
    return strip, rest


def cut_right(area: Rect, width: float, gap: float = 0) -> tuple[Rect, Rect]:
    """A column from the right of an area, and what is left beside it."""
    rest = area._replace(width=max(area.width - width - gap, 1))
    return area._replace(left=area.right - width, width=width), rest


def columns(area: Rect, count: int, gap: float) -> list[Rect]:
    """Equal parts of an area, side by side."""
    stride = (area.width + gap) / max(count, 1)
    return [area._replace(left=area.left + n * stride, width=stride - gap) for n in range(count)]


def rows(area: Rect, count: int, gap: float) -> list[Rect]:
    """Equal parts of an area, one above another."""
    stride = (area.height + gap) / max(count, 1)
    return [area._replace(top=area.top + n * stride, height=stride - gap) for n in range(count)]


def between(start: float, end: float, share: float) -> float:
    return start + (end - start) * share
