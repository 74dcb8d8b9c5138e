"""The slot car from above. Each bend shows its safe speed, and the dial shows the car's."""

from cmath import rect
from functools import cache
from math import inf, pi

from pacman.views.art.props import lens, measure
from pacman.views.canvas import Canvas
from pacman.views.geometry import Point, Rect, between
from pacman.views.pictures import Moment, picture_of
from pacman.views.theme import BAD, BLACK, GOLD, INK, MUTED, PANEL, RAISED, STONE, VERMILION
from pacman.worlds.slot_car import (
    LAP,
    SECONDS_A_STEP,
    SIDES,
    STARTS,
    TOP_SPEED,
    TRACK,
    WINNING_LAP,
    Car,
    SlotCar,
    on_table,
)

MIDDLE = complex(*SIDES[:2]) / 2
HALF_WIDTH = 0.11  # of the track
BODY = (0.13 + 0.03j, 0.05 + 0.055j, -0.11 + 0.055j, -0.11 - 0.055j, 0.05 - 0.055j, 0.13 - 0.03j)
WINDSCREEN = (0.05 + 0.035j, 0.04j, -0.04j, 0.05 - 0.035j)


@cache
def _marks(start: float, length: float, count: int) -> list[tuple[complex, complex]]:
    return [on_table(start + length * n / count) for n in range(count + 1)]


@picture_of(SlotCar)
def draw(canvas: Canvas, area: Rect, before: SlotCar, after: SlotCar, moment: Moment) -> None:
    zoom = min(area.width / 3.6, area.height / 2.2)
    view = lens(area.center, zoom)

    def at(point: complex) -> Point:
        return view((point - MIDDLE).real, (point - MIDDLE).imag)

    canvas.box(area, PANEL, 10)
    lap = _marks(0, LAP, 160)
    canvas.polygon([at(point - 1j * HALF_WIDTH * facing) for point, facing in lap], RAISED)
    canvas.polygon([at(point + 1j * HALF_WIDTH * facing) for point, facing in lap], PANEL)
    canvas.trace([at(point) for point, _ in lap], STONE, 2)
    for start, piece in zip(STARTS, TRACK):
        if piece.radius < inf:
            marks = _marks(start, piece.length, 2 * round(piece.length / 0.12))
            kerb = [at(point - 1j * HALF_WIDTH * facing) for point, facing in marks]
            for n in range(len(kerb) - 1):
                canvas.line(kerb[n], kerb[n + 1], INK if n % 2 else VERMILION, 0.025 * zoom)
            point, facing = marks[len(marks) // 2]
            canvas.text(f"{piece.safe_speed:.1f} m/s", at(point + 0.36j * facing), 15, MUTED, "center")

    metres = (after.state.place - before.state.place) % LAP
    speed = between(before.state.speed, after.state.speed, moment.share)
    car = Car((before.state.place + metres * moment.share) % LAP, speed)
    _dial(canvas, at(MIDDLE - 0.12j), 0.4 * zoom, car)
    point, facing = on_table(car.place)
    if after.state.crashed:  # it slides straight on, and spins
        slide = min(max(moment.phase - 1, 0) * SECONDS_A_STEP, 0.08) + 0.03 * moment.share
        point, facing = point + facing * car.speed * slide, facing * rect(1, 20 * slide)
    canvas.polygon([at(point + facing * corner) for corner in BODY], BAD if after.state.crashed else GOLD)
    canvas.polygon([at(point + facing * corner) for corner in WINDSCREEN], BLACK)
    measure(canvas, area, "mean lap", after.lap_time.mean, WINNING_LAP, " s")


def _dial(canvas: Canvas, centre: Point, radius: float, car: Car) -> None:
    """A speedometer. The speeds at which the car would fly off here are orange."""

    def at(speed: float, reach: float) -> Point:
        point = rect(reach * radius, pi * speed / TOP_SPEED)
        return centre[0] - point.real, centre[1] - point.imag

    for speed in (TOP_SPEED * n / 20 for n in range(21)):
        canvas.line(at(speed, 0.85), at(speed, 1), BAD if car._replace(speed=speed).crashed else STONE, 3)
    canvas.line(centre, at(car.speed, 0.78), INK, 3)
    canvas.text(f"{car.speed:.1f} m/s", (centre[0], centre[1] + 20), 17, INK, "center")
