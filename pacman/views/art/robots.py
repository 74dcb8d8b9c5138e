"""The crawler, the cart-pole and the dribbling robot. Each takes its world before and after a step."""

from cmath import rect
from collections.abc import Callable
from math import ceil, cos, floor, pi, remainder, sin

from pygame import FRect

from pacman.views.art.canvas import Canvas, Point, between
from pacman.views.theme import (
    CREAM,
    GREEN,
    INK,
    MUTED,
    NIGHT,
    ORANGE,
    PANEL,
    RAISED,
    SKY,
    STONE,
    YELLOW,
    blend,
    brief,
)
from pacman.worlds import cart_pole, crawler, dribbling

Lens = Callable[[float, float], Point]  # from the world's own units, with y upward, to points


def _lens(origin: Point, zoom: float) -> Lens:
    return lambda x, y: (origin[0] + x * zoom, origin[1] - y * zoom)


def _ground(canvas: Canvas, area: FRect, level: float) -> None:
    canvas.box(area, PANEL, 10)
    canvas.box(FRect(area.left, level, area.width, area.bottom - level), RAISED, 10)
    canvas.box(FRect(area.left, level, area.width, 12), RAISED)
    canvas.box(FRect(area.left, level, area.width, 3), STONE)


def _arrow(canvas: Canvas, start: Point, end: Point, colour: tuple[int, int, int], width: float) -> None:
    tail, tip = complex(*start), complex(*end)
    ahead = (tip - tail) / abs(tip - tail) * width * 3
    neck = tip - ahead
    canvas.line(start, (neck.real, neck.imag), colour, width)
    canvas.polygon([(z.real, z.imag) for z in (tip, neck + 0.6j * ahead, neck - 0.6j * ahead)], colour)


def draw_crawler(
    canvas: Canvas, area: FRect, before: crawler.Crawler, after: crawler.Crawler, share: float
) -> None:
    """The camera follows the crawler, so the ground and the hills slide by."""
    zoom, level = min(area.width / 190, area.height / 105), area.top + area.height * 0.76
    walked = between(before.distance, after.distance, share)
    at = _lens((area.centerx - 42 * zoom, level), zoom)
    _ground(canvas, area, level)
    reach = area.width / zoom
    for depth, tint in ((0.15, 0.22), (0.4, 0.45)):
        xs = [area.left + area.width * n / 60 for n in range(61)]
        waves = [(x / zoom + walked * depth) * (0.03 + 0.04 * depth) for x in xs]
        crest = [
            (x, level - zoom * (34 - 50 * depth + 7 * sin(w) + 3 * sin(2.3 * w))) for x, w in zip(xs, waves)
        ]
        canvas.polygon([*crest, (area.right, level - 1), (area.left, level - 1)], blend(PANEL, RAISED, tint))
    for mark in range(10 * floor((walked - reach) / 10), 10 * ceil((walked + reach) / 10), 10):
        x, _ = at(mark - walked, 0)
        if area.left < x < area.right:
            canvas.box(
                FRect(x - 1, level, 2, 24 if mark % 50 == 0 else 12), MUTED if mark % 50 == 0 else STONE
            )
            if mark % 50 == 0:
                canvas.text(f"{brief(mark)} cm", (x, level + 40), 16, MUTED, "center")

    pose = crawler.pose(*(between(old, new, share) for old, new in zip(before.state, after.state)))
    canvas.polygon([at(*corner) for corner in pose.body], YELLOW)
    rear, front, _, top = (complex(*corner) for corner in pose.body)
    eye = rear + (front - rear) * 0.74 + (top - rear) * 0.62
    canvas.disc(at(eye.real, eye.imag), 3.6 * zoom, INK)
    canvas.disc(at(eye.real + 1, eye.imag), 2 * zoom, NIGHT)
    canvas.line(at(*pose.shoulder), at(*pose.elbow), SKY, 4.5 * zoom)
    canvas.line(at(*pose.elbow), at(*pose.tip), SKY, 3 * zoom)
    for joint in (pose.shoulder, pose.elbow):
        canvas.disc(at(*joint), 3.2 * zoom, INK)
        canvas.disc(at(*joint), 1.3 * zoom, PANEL)
    canvas.disc(at(*pose.tip), (2.6 if pose.gripping else 1.8) * zoom, ORANGE if pose.gripping else INK)


def draw_cart_pole(
    canvas: Canvas,
    area: FRect,
    before: cart_pole.Balance,
    after: cart_pole.Balance,
    share: float,
    action: object,
) -> None:
    state = cart_pole.Balance(*(between(old, new, share) for old, new in zip(before, after)))
    zoom, level = (
        min(area.width / (2 * cart_pole.TRACK_END + 0.9), area.height / 1.9),
        area.top + area.height * 0.72,
    )
    at, x = _lens((area.centerx, level - 0.3 * zoom), zoom), state.position
    _ground(canvas, area, level)
    for metre in range(-2, 3):
        canvas.box(FRect(at(metre, -0.3), (2, 16)), MUTED)
        canvas.text(f"{brief(metre)} m", (at(metre, 0)[0], level + 34), 16, MUTED, "center")
    reach = 1.15 * cart_pole.POLE_LENGTH
    safe = [
        at(x + reach * sin(cart_pole.FALLEN * n / 4), reach * cos(cart_pole.FALLEN * n / 4))
        for n in range(-4, 5)
    ]
    canvas.polygon([at(x, 0), *safe], RAISED)
    for side in (-1, 1):
        post = side * (cart_pole.TRACK_END + 0.33)
        canvas.line(at(post, -0.28), at(post, 0.05), ORANGE, 0.05 * zoom)
    canvas.box(FRect(at(x - 0.3, 0), (0.6 * zoom, 0.22 * zoom)), SKY, 0.05 * zoom)
    for wheel in (x - 0.18, x + 0.18):
        canvas.disc(at(wheel, -0.22), 0.08 * zoom, INK)
        canvas.disc(at(wheel + 0.045 * sin(x / 0.08), 0.045 * cos(x / 0.08) - 0.22), 0.018 * zoom, PANEL)
    colour = YELLOW if abs(state.angle) <= cart_pole.FALLEN else ORANGE
    canvas.line(at(x, 0), at(*state.pole_top), colour, 0.06 * zoom)
    canvas.disc(at(x, 0), 0.05 * zoom, INK)
    if action in cart_pole.FORCES:
        side = 1 if cart_pole.FORCES[str(action)] > 0 else -1
        _arrow(canvas, at(x - side * 0.7, -0.1), at(x - side * 0.36, -0.1), MUTED, 0.04 * zoom)


def draw_dribbling(
    canvas: Canvas, area: FRect, before: dribbling.Pitch, after: dribbling.Pitch, share: float
) -> None:
    """From above, with the camera on the robot. The green wedge is the heading to turn to."""
    robot, ball = (
        complex(*old) + (complex(*new) - complex(*old)) * share
        for old, new in ((before.robot, after.robot), (before.ball, after.ball))
    )
    facing = rect(1, before.heading + remainder(after.heading - before.heading, 2 * pi) * share)
    zoom = min(area.width, area.height) / 2.6
    lens = _lens(area.center, zoom)

    def at(offset: complex) -> Point:
        return lens(offset.real, offset.imag)

    turf = blend(PANEL, GREEN, 0.1)
    canvas.box(area, turf, 10)
    reach = ceil(max(area.size) / zoom) + 1
    for n in range(-reach, reach + 1):
        x, y = at(complex(n / 2 - robot.real % 0.5, n / 2 - robot.imag % 0.5))
        canvas.box(FRect(x, area.top, 1.5, area.height), blend(turf, INK, 0.1))
        canvas.box(FRect(area.left, y, area.width, 1.5), blend(turf, INK, 0.1))
    wedge = [at(rect(1.15, dribbling.ON_TARGET * n / 3)) for n in range(-3, 4)]
    canvas.polygon([at(0), *wedge], blend(turf, GREEN, 0.45))
    canvas.text("target", at(1.2), 18, GREEN, bold=True)
    canvas.disc(at(facing * dribbling.POCKET), (dribbling.LOST + dribbling.BALL_RADIUS) * zoom, STONE, 1.5)
    _arrow(canvas, at(facing * 0.72), at(facing * 1.05), YELLOW, 0.025 * zoom)
    for finger in dribbling.FINGERS:
        canvas.line(at(facing * (finger - 0.1)), at(facing * finger), INK, 2 * dribbling.FINGER_RADIUS * zoom)
    canvas.disc(at(0), dribbling.ROBOT_RADIUS * zoom, YELLOW)
    canvas.disc(at(0), dribbling.ROBOT_RADIUS * zoom * 0.7, PANEL)
    canvas.polygon([at(facing * corner) for corner in (0.12, -0.08 + 0.09j, -0.03, -0.08 - 0.09j)], YELLOW)
    canvas.disc(at(ball - robot), dribbling.BALL_RADIUS * zoom, CREAM)
    canvas.disc(at(ball - robot + rect(0.05, 5 * (ball.real + ball.imag))), 0.035 * zoom, ORANGE)
