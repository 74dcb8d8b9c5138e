"""Live line charts."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil, floor, log10
from typing import NamedTuple

from pacman.activities.curve import Points, smoothed
from pacman.views.canvas import Canvas, Medium, Size, Surface
from pacman.views.geometry import Point, Rect
from pacman.views.theme import MUTED, PANEL, RAISED, Colour, blend, brief

LEGEND_ROW = 20


class Series(NamedTuple):
    points: Points
    colour: Colour
    label: str = ""
    noisy: bool = False  # drawn faintly, under its running mean


def chart(
    canvas: Canvas, area: Rect, series: Sequence[Series], across: str, *, from_zero: bool = False
) -> None:
    _, _, width, height = map(int, canvas.pixels(area))
    if width > 0 and height > 0:
        canvas.stamp(
            _picture(canvas.medium, (width, height), canvas.scale, tuple(series), across, from_zero),
            area.center,
        )


@lru_cache(maxsize=4)
def _picture(
    medium: Medium, size: Size, scale: float, series: tuple[Series, ...], across: str, from_zero: bool
) -> Surface:
    canvas = medium.layer(size, scale, PANEL)
    area = canvas.area
    named = [line for line in series if line.label]
    for n, line in enumerate(named):
        middle = area.bottom - LEGEND_ROW * (len(named) - n - 0.5)
        _marker(canvas, (8, middle), series.index(line), line.colour)
        canvas.text(line.label, (22, middle), 14, line.colour, room=area.width - 22)
    plot = Rect(50, 8, area.width - 58, max(area.height - 30 - LEGEND_ROW * len(named), 1))
    points = [point for line in series for point in line.points]
    if not points:
        canvas.text("Nothing to plot yet", (area.centerx, plot.centery), 15, MUTED, "center")
        return canvas.surface

    heights = [y for _, y in points] + ([0.0] if from_zero else [])
    marks, last = _round_marks(min(heights), max(heights)), max(max(x for x, _ in points), 1)

    def at(x: float, y: float) -> Point:
        up = (y - marks[0]) / (marks[-1] - marks[0])
        return plot.left + plot.width * x / last, plot.bottom - plot.height * up

    for mark in marks:
        canvas.box(Rect(*at(0, mark), plot.width, 1), RAISED)
        canvas.text(brief(mark), (plot.left - 6, at(0, mark)[1]), 12, MUTED, "midright", room=44)
    for words, x, anchor in (
        ("0", 0, "topleft"),
        (across, last / 2, "midtop"),
        (f"{last:,.0f}", last, "topright"),
    ):
        canvas.text(words, (at(x, 0)[0], plot.bottom + 5), 12, MUTED, anchor)
    for n, line in enumerate(series):
        if line.noisy:
            canvas.trace([at(*point) for point in line.points], blend(PANEL, line.colour, 0.3))
        if path := [at(*point) for point in (smoothed(line.points) if line.noisy else line.points)]:
            canvas.trace(path, line.colour, 2)
            _marker(canvas, path[-1], n, line.colour)
    return canvas.surface


def _marker(canvas: Canvas, at: Point, kind: int, colour: Colour) -> None:
    """Each line ends in its own shape, so that colour is not the only way to tell them apart."""
    x, y = at
    if kind % 4 == 0:
        canvas.disc(at, 5, colour)
    elif kind % 4 == 1:
        canvas.box(Rect(x - 4.5, y - 4.5, 9, 9), colour)
    else:
        tip = 6 if kind % 4 == 2 else -6
        canvas.polygon([(x, y - tip), (x + 6, y + tip * 0.7), (x - 6, y + tip * 0.7)], colour)


def _round_marks(low: float, high: float) -> list[float]:
    """A few round numbers, the first at or below `low` and the last at or above `high`."""
    if high - low <= 1e-9 * max(abs(high), 1):
        high = low + max(abs(low), 1)
    rough = (high - low) / 4
    step = next(size for digit in (1, 2, 5, 10) if (size := digit * 10.0 ** floor(log10(rough))) >= rough)
    return [n * step for n in range(floor(low / step), ceil(high / step) + 1)]
