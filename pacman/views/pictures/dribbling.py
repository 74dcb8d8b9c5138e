"""Dribbling from above, with the camera on the robot. The green wedge is the heading to turn to."""

from cmath import rect
from math import ceil, pi, remainder

from pacman.views.art.props import arrow, lens
from pacman.views.canvas import Canvas
from pacman.views.geometry import Point, Rect
from pacman.views.pictures import Moment, picture_of
from pacman.views.theme import CREAM, GOLD, GREEN, INK, ORANGE, PANEL, STONE, YELLOW, blend
from pacman.worlds import dribbling
from pacman.worlds.dribbling import Dribbling


@picture_of(Dribbling)
def draw(canvas: Canvas, area: Rect, before: Dribbling, after: Dribbling, moment: Moment) -> None:
    start, end = before.pitch(), after.pitch()
    robot, ball = (
        complex(*old) + (complex(*new) - complex(*old)) * moment.share
        for old, new in ((start.robot, end.robot), (start.ball, end.ball))
    )
    facing = rect(1, start.heading + remainder(end.heading - start.heading, 2 * pi) * moment.share)
    zoom = min(area.width, area.height) / 2.6
    view = lens(area.center, zoom)

    def at(offset: complex) -> Point:
        return view(offset.real, offset.imag)

    turf = blend(PANEL, GREEN, 0.1)
    canvas.box(area, turf, 10)
    reach = ceil(max(area.size) / zoom) + 1
    for n in range(-reach, reach + 1):
        x, y = at(complex(n / 2 - robot.real % 0.5, n / 2 - robot.imag % 0.5))
        canvas.box(Rect(x, area.top, 1.5, area.height), blend(turf, INK, 0.1))
        canvas.box(Rect(area.left, y, area.width, 1.5), blend(turf, INK, 0.1))
    wedge = [at(rect(1.15, dribbling.ON_TARGET * n / 3)) for n in range(-3, 4)]
    canvas.polygon([at(0), *wedge], blend(turf, GREEN, 0.45))
    canvas.text("target", at(1.2), 18, GREEN, bold=True)
    canvas.disc(at(facing * dribbling.POCKET), (dribbling.LOST + dribbling.BALL_RADIUS) * zoom, STONE, 1.5)
    arrow(canvas, at(facing * 0.72), at(facing * 1.05), YELLOW, 0.025 * zoom)
    for finger in dribbling.FINGERS:
        canvas.line(at(facing * (finger - 0.1)), at(facing * finger), INK, 2 * dribbling.FINGER_RADIUS * zoom)
    canvas.disc(at(0), dribbling.ROBOT_RADIUS * zoom, GOLD)
    canvas.disc(at(0), dribbling.ROBOT_RADIUS * zoom * 0.7, PANEL)
    canvas.polygon([at(facing * corner) for corner in (0.12, -0.08 + 0.09j, -0.03, -0.08 - 0.09j)], GOLD)
    canvas.disc(at(ball - robot), dribbling.BALL_RADIUS * zoom, CREAM)
    canvas.disc(at(ball - robot + rect(0.05, 5 * (ball.real + ball.imag))), 0.035 * zoom, ORANGE)
