"""What the pictures of several worlds share."""

from collections.abc import Callable
from math import cos, sin

from pacman.views.canvas import Canvas
from pacman.views.geometry import Point, Rect
from pacman.views.theme import INK, PANEL, RAISED, SKY, STONE, Colour

Lens = Callable[[float, float], Point]  # from the world's own units, with y upward, to points


def lens(origin: Point, zoom: float) -> Lens:
    return lambda x, y: (origin[0] + x * zoom, origin[1] - y * zoom)


def ground(canvas: Canvas, area: Rect, level: float) -> None:
    canvas.box(area, PANEL, 10)
    canvas.box(Rect(area.left, level, area.width, area.bottom - level), RAISED, 10)
    canvas.box(Rect(area.left, level, area.width, 12), RAISED)
    canvas.box(Rect(area.left, level, area.width, 3), STONE)


def arrow(canvas: Canvas, start: Point, end: Point, colour: Colour, width: float) -> None:
    tail, tip = complex(*start), complex(*end)
    ahead = (tip - tail) / abs(tip - tail) * width * 3
    neck = tip - ahead
    canvas.line(start, (neck.real, neck.imag), colour, width)
    canvas.polygon([(z.real, z.imag) for z in (tip, neck + 0.6j * ahead, neck - 0.6j * ahead)], colour)


def cart(canvas: Canvas, at: Lens, x: float, zoom: float) -> None:
    """A cart 0.6 long and 0.3 high, with the middle of its top at (x, 0)."""
    canvas.box(Rect(*at(x - 0.3, 0), 0.6 * zoom, 0.22 * zoom), SKY, 0.05 * zoom)
    for wheel in (x - 0.18, x + 0.18):
        canvas.disc(at(wheel, -0.22), 0.08 * zoom, INK)
        canvas.disc(at(wheel + 0.045 * sin(x / 0.08), 0.045 * cos(x / 0.08) - 0.22), 0.018 * zoom, PANEL)
