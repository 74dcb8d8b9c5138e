"""The car from above, facing right. Below it are its steering wheel, and its error on a finer scale."""

from cmath import rect
from itertools import pairwise
from math import ceil, tau

from pacman.views.art.props import lens, measure, partway
from pacman.views.canvas import Canvas
from pacman.views.geometry import Point, Rect
from pacman.views.pictures import Moment, picture_of
from pacman.views.theme import BAD, BLACK, GOLD, GREEN, INK, MUTED, PANEL, RAISED, blend
from pacman.worlds.steering import STEERING_RATIO, VERGE, WHEELBASE, WINNING_ERROR, Car, Steering

HALF_WIDTH = 0.9  # of the car, which is off the road when its side is past the edge
BODY = (3.5 + 0.6j, 3.1 + 0.9j, -0.8 + 0.9j, -0.8 - 0.9j, 3.1 - 0.9j, 3.5 - 0.6j)
WINDSCREEN = (2.3 + 0.7j, 1.6 + 0.6j, 1.6 - 0.6j, 2.3 - 0.7j)
GAUGE = 0.2  # metres to either side


@picture_of(Steering)
def draw(canvas: Canvas, area: Rect, before: Steering, after: Steering, moment: Moment) -> None:
    driven = (after.distance - before.distance) * moment.share
    car = partway(before.state, after.state, moment.share)
    road = before.state.moved(driven)._replace(offset=car.offset, heading=car.heading)
    zoom = min(area.width / 30, area.height / 16)
    view = lens((area.left + 0.28 * area.width, area.top + 0.45 * area.height), zoom)

    def at(point: complex) -> Point:
        return view(point.real, point.imag)

    canvas.box(area, blend(PANEL, GREEN, 0.1), 10)
    behind, ahead = ceil(0.3 * area.width / zoom) + 3, ceil(0.8 * area.width / zoom) + 3
    passed, beyond = divmod(before.distance + driven, 1)
    metres = [*road.road(-1, behind)[:0:-1], *road.road(1, ahead)]
    line = [here + (last - here) * beyond for last, here in pairwise(metres)]  # each at a whole metre
    across = [1j * (second - first) * (VERGE + HALF_WIDTH) for first, second in pairwise(line)]
    left, right = ([at(point + side * out) for point, out in zip(line, across)] for side in (1, -1))
    canvas.polygon([*left, *right[::-1]], RAISED)
    for edge in (left, right):
        canvas.trace(edge, MUTED, 2)
    for n in range(-int(passed) % 4, len(across), 2):
        canvas.trace([at(line[n]), at(line[n + 1])], INK, 2)
        if (n + passed) % 8 == 0:
            for side in (2, -2):
                canvas.disc(at(line[n] + side * across[n]), 0.6 * zoom, blend(PANEL, GREEN, 0.5))

    canvas.polygon([at(corner) for corner in BODY], GOLD if after.actions(after.state) else BAD)
    canvas.polygon([at(corner) for corner in WINDSCREEN], BLACK)
    for axle, angle in ((0, 0.0), (WHEELBASE, car.wheels)):
        for hub in (axle + 1j * HALF_WIDTH, axle - 1j * HALF_WIDTH):
            canvas.line(at(hub - rect(0.25, angle)), at(hub + rect(0.25, angle)), INK, 0.25 * zoom)
    _dashboard(canvas, area, car)
    measure(canvas, area, "mean error", 100 * after.error.mean, 100 * WINNING_ERROR, " cm")


def _dashboard(canvas: Canvas, area: Rect, car: Car) -> None:
    board = Rect(area.left + 10, area.bottom - 82, 330, 72)
    canvas.box(board, PANEL, 10)
    hub = lens((board.left + 40, board.centery), 27)
    canvas.disc(hub(0, 0), 29, INK, 5)
    for quarter in (0, 2, 3):
        spoke = rect(0.9, quarter * tau / 4 + car.next_wheels * STEERING_RATIO)
        canvas.line(hub(0, 0), hub(spoke.real, spoke.imag), INK, 4)
    scale = lens((board.left + 200, board.top + 26), 110)
    canvas.line(scale(-1, 0), scale(1, 0), RAISED, 6)
    canvas.line(scale(0, -0.12), scale(0, 0.12), MUTED, 2)
    canvas.disc(scale(-min(max(car.offset / GAUGE, -1), 1), 0), 7, GOLD)
    side = "left" if car.offset > 0 else "right"
    canvas.text(f"{100 * abs(car.offset):.1f} cm {side} of the line", scale(0, -0.27), 15, MUTED, "center")
