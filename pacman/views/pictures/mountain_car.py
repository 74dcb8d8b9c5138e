"""The mountain car from the side."""

from math import cos, sin

from pacman.views.art.props import arrow, lens
from pacman.views.canvas import Canvas
from pacman.views.geometry import Point, Rect, between
from pacman.views.pictures import Moment, picture_of
from pacman.views.theme import GOLD, GREEN, INK, MUTED, PANEL, RAISED, STONE
from pacman.worlds.mountain_car import FLAG, THROTTLES, WALL, MountainCar

RISE = 0.3  # of the road, from its middle height to a summit


@picture_of(MountainCar)
def draw(canvas: Canvas, area: Rect, before: MountainCar, after: MountainCar, moment: Moment) -> None:
    zoom = min(area.width / 2.0, area.height / 1.05)
    at = lens((area.centerx - (WALL + FLAG) / 2 * zoom, area.centery + 0.08 * zoom), zoom)

    def by_road(x: float, ahead: float = 0, above: float = 0) -> Point:
        slope = complex(1, 3 * RISE * cos(3 * x))
        point = complex(x, RISE * sin(3 * x)) + complex(ahead, above) * slope / abs(slope)
        return at(point.real, point.imag)

    canvas.box(area, PANEL, 10)
    road = [by_road(between(WALL - 0.1, FLAG + 0.1, n / 80)) for n in range(81)]
    floor = at(0, -RISE - 0.08)[1]
    canvas.polygon([*road, (road[-1][0], floor), (road[0][0], floor)], RAISED)
    canvas.trace(road, STONE, 3)
    canvas.line(by_road(WALL - 0.08), by_road(WALL - 0.08, 0, 0.1), STONE, 0.02 * zoom)
    summit = RISE * sin(3 * FLAG)
    canvas.line(at(FLAG, summit), at(FLAG, summit + 0.2), INK, 2)
    canvas.polygon([at(FLAG, summit + 0.2), at(FLAG + 0.1, summit + 0.165), at(FLAG, summit + 0.13)], GREEN)

    x = between(before.state.position, after.state.position, moment.share)
    body = [(-7, 2), (7, 2), (7, 5), (4, 5.5), (2, 8.5), (-4, 8.5), (-5.5, 5.5), (-7, 5.5)]
    canvas.polygon([by_road(x, ahead / 100, above / 100) for ahead, above in body], GOLD)
    for wheel in (-0.04, 0.04):
        canvas.disc(by_road(x, wheel, 0.02), 0.02 * zoom, INK)
    if throttle := THROTTLES.get(moment.action, 0):
        arrow(
            canvas, by_road(x, -0.05 * throttle, 0.14), by_road(x, 0.06 * throttle, 0.14), MUTED, 0.012 * zoom
        )
