"""The magnet and the ball in slow motion, with the gap magnified. Behind the ball runs a chart of its gap."""

from pacman.views.art.props import lens, measure, partway
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect
from pacman.views.pictures import Moment, picture_of
from pacman.views.theme import (
    BAD,
    GOLD,
    GREEN,
    MUTED,
    ORANGE,
    PANEL,
    RAISED,
    SKY,
    STONE,
    WHITE,
    YELLOW,
    blend,
)
from pacman.worlds.levitation import (
    FLOOR,
    MILLIMETRE,
    STEPS_A_TARGET,
    VOLTAGES,
    WINNING_ERROR,
    WINNING_SETTLED_ERROR,
    Levitation,
)

RADIUS = 3  # of the ball, on the scale of the gap's millimetres
BRIGHTEST = 2.5  # amperes


@picture_of(Levitation)
def draw(canvas: Canvas, area: Rect, before: Levitation, after: Levitation, moment: Moment) -> None:
    ball = partway(before.state, after.state, moment.share)
    zoom = min(area.width / 42, area.height / 35)
    at = lens((area.right - 11 * zoom, area.centery - 8.5 * zoom), zoom)
    gap, floor, left = ball.gap / MILLIMETRE, FLOOR / MILLIMETRE, area.left + 70
    canvas.box(area, PANEL, 10)

    def level(metres: float) -> float:
        return at(0, -metres / MILLIMETRE)[1]

    for millimetres in range(0, 13, 3):
        y = level(millimetres * MILLIMETRE)
        canvas.line((left, y), (at(7, 0)[0], y), RAISED)
        canvas.text(f"{millimetres} mm", (left - 8, y), 14, MUTED, "midright")
    trail, right = [*before.trail, ball], at(0, 0)[0]
    xs = [right - (right - left) * age / (2 * STEPS_A_TARGET + 1) for age in reversed(range(len(trail)))]
    aim = level(before.state.target)
    canvas.trace(
        [*((x, level(old.target)) for x, old in zip(xs, before.trail)), (right, aim), (at(7, 0)[0], aim)],
        GREEN,
        2,
    )
    canvas.text("target", (at(7.3, 0)[0], aim), 14, GREEN, room=3.5 * zoom)
    canvas.trace([(x, level(old.gap)) for x, old in zip(xs, trail)], YELLOW, 2)

    glow = round(min(ball.current / BRIGHTEST, 1), 1)
    for side in (-2, -1, 0, 1, 2):
        canvas.line(at(side * 0.9, 0), at(side * 0.6, -gap - 0.4), blend(PANEL, SKY, glow), 1.5)
    canvas.box(Rect(*at(-2.2, 8), 4.4 * zoom, 8 * zoom), STONE, 0.3 * zoom)
    for turn in range(7):
        canvas.line(
            at(-3.2, 1.3 + turn * 0.9), at(3.2, 1.6 + turn * 0.9), blend(RAISED, ORANGE, glow), 0.7 * zoom
        )
    canvas.text(f"{ball.current:.2f} A", at(4.4, 5.2), 16, ORANGE)
    if moment.action in VOLTAGES:
        canvas.text(moment.action, at(4.4, 3.2), 16, MUTED)
    canvas.box(Rect(*at(-6, -floor - 2 * RADIUS), 12 * zoom, 0.6 * zoom), STONE, 0.2 * zoom)
    canvas.disc(at(0, -gap - RADIUS), RADIUS * zoom, GOLD if after.actions(after.state) else BAD)
    canvas.disc(at(-1, -gap - RADIUS + 1.1), 0.6 * zoom, WHITE)
    errors = (
        ("mean error", after.error, WINNING_ERROR),
        ("settled", after.settled_error, WINNING_SETTLED_ERROR),
    )
    for line, (label, error, goal) in enumerate(errors):
        measure(canvas, area, label, error.mean / MILLIMETRE, goal / MILLIMETRE, " mm", line)
