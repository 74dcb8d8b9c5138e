"""The quarter car from the side. Heights are magnified, and the road is squeezed together."""

from itertools import accumulate

from pacman.views.art.props import arrow, lens, measure, partway
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, between
from pacman.views.pictures import Moment, picture_of
from pacman.views.theme import GOLD, INK, PANEL, RAISED, SKY, STONE
from pacman.worlds.suspension import FORCES, ROAD_STEPS, SECONDS_A_STEP, WINNING_COST, Suspension

MAGNIFIED = 4
STRIDE = 0.09  # how far the road slides in a step
WHEEL, STRUT = 0.26, 0.62  # the wheel's radius, and the spring's length at rest
BODY = ((-1.0, 0.0), (0.85, 0.0), (0.85, 0.16), (0.72, 0.26), (0.2, 0.32), (-0.1, 0.6), (-1.0, 0.6))
WINDOW = ((-0.85, 0.33), (0.06, 0.33), (-0.15, 0.53), (-0.85, 0.53))


@picture_of(Suspension)
def draw(canvas: Canvas, area: Rect, before: Suspension, after: Suspension, moment: Moment) -> None:
    ride = partway(before.state, after.state, moment.share)
    now = between(before.steps, after.steps, moment.share)
    zoom = min(area.width / 3, area.height / 2.3)
    at = lens((area.centerx, area.bottom - 0.4 * zoom), zoom)
    heights = list(accumulate((MAGNIFIED * SECONDS_A_STEP * rise for rise in after.road), initial=0.0))
    level = sum(heights) / len(heights)

    def height(step: float) -> float:
        whole, part = divmod(step % ROAD_STEPS, 1)
        return between(heights[int(whole)], heights[int(whole) + 1], part) - level

    canvas.box(area, PANEL, 10)
    reach = int(area.width / zoom / STRIDE / 2) + 2
    road = [at((step - now) * STRIDE, height(step)) for step in range(int(now) - reach, int(now) + reach + 1)]
    canvas.polygon([*road, (road[-1][0], area.bottom), (road[0][0], area.bottom)], RAISED)
    canvas.trace(road, STONE, 3)

    axle = height(now) + WHEEL + MAGNIFIED * ride.tyre
    floor = axle + STRUT + MAGNIFIED * ride.travel
    canvas.line((area.left, at(0, WHEEL + STRUT)[1]), (area.right, at(0, WHEEL + STRUT)[1]), RAISED, 1.5)
    canvas.disc(at(0, axle), WHEEL * zoom, STONE)
    canvas.disc(at(0, axle), 0.6 * WHEEL * zoom, RAISED)
    canvas.line(at(-0.12, axle), at(0.12, axle), INK, 0.05 * zoom)
    coils = [
        at(-0.12 + (0.06 * (-1) ** n if 0 < n < 13 else 0), between(axle, floor, n / 13)) for n in range(14)
    ]
    canvas.trace(coils, INK, 2.5)
    canvas.line(at(0.12, axle), at(0.12, floor), INK, 0.025 * zoom)
    canvas.line(at(0.12, floor), at(0.12, floor - 0.26), SKY, 0.09 * zoom)
    canvas.polygon([at(x, floor + y) for x, y in BODY], GOLD)
    canvas.polygon([at(x, floor + y) for x, y in WINDOW], PANEL)
    if force := FORCES.get(moment.action, 0):
        middle, half = floor - 0.2, force / 2_500
        arrow(canvas, at(0.4, middle - half), at(0.4, middle + half), SKY, 0.03 * zoom)
        canvas.text(f"{abs(force):.0f} N", at(0.52, middle), 15, SKY)
    measure(canvas, area, "mean cost", after.cost.mean, WINNING_COST, "")
