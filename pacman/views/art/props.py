"""What the pictures of several worlds share."""

from collections.abc import Callable
from math import copysign, cos, isfinite, sin

from pacman.views.canvas import Canvas
from pacman.views.geometry import Point, Rect, between
from pacman.views.theme import BAD, GOOD, INK, MUTED, ORANGE, PANEL, RAISED, SKY, STONE, Colour, brief
from pacman.worlds.cart_pole import TRACK_END
from pacman.worlds.robot import RobotState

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


def rails(canvas: Canvas, area: Rect, height: float) -> tuple[Lens, float]:
    """The track of a cart, in a scene so many metres high. Return the lens and its zoom, as `cart` takes them."""
    zoom = min(area.width / (2 * TRACK_END + 0.9), area.height / height)
    level = area.top + area.height * 0.72
    at = lens((area.centerx, level - 0.3 * zoom), zoom)
    ground(canvas, area, level)
    for metre in range(-2, 3):
        canvas.box(Rect(*at(metre, -0.3), 2, 16), MUTED)
        canvas.text(f"{brief(metre)} m", (at(metre, 0)[0], level + 34), 16, MUTED, "center")
    for post in (-TRACK_END - 0.33, TRACK_END + 0.33):
        canvas.line(at(post, -0.28), at(post, 0.05), ORANGE, 0.05 * zoom)
    return at, zoom


def push(canvas: Canvas, at: Lens, x: float, zoom: float, force: float) -> None:
    """An arrow behind the cart at x, which is longer for a greater force."""
    if force:
        side, length = copysign(1, force), 0.34 * (abs(force) / 10) ** 0.5
        arrow(canvas, at(x - side * (0.36 + length), -0.1), at(x - side * 0.36, -0.1), MUTED, 0.04 * zoom)


def measure(
    canvas: Canvas, area: Rect, label: str, value: float, goal: float, unit: str, line: int = 0
) -> None:
    """A measure of the episode so far, in the bottom right corner, beside the goal that it must stay under."""
    words = f"{label} {value:.2f}{unit}" if isfinite(value) else f"{label} not yet measured"
    colour = MUTED if not isfinite(value) else GOOD if value < goal else BAD
    right, y = area.right - 14, area.bottom - 20 - 22 * line
    used = canvas.text(f"goal: under {goal:g}", (right, y), 15, MUTED, "midright")
    canvas.text(words, (used.left - 10, y), 17, colour, "midright", bold=True)


def partway(before: RobotState, after: RobotState, share: float) -> RobotState:
    """The state of a machine, part of the way through a step."""
    kind: Callable[..., RobotState] = type(after)
    return kind(*(between(old, new, share) for old, new in zip(before, after)))
