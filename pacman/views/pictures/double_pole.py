"""The double pole from the side. A pole turns orange as it nears the angle at which it has fallen."""

from math import cos, sin

from pacman.views.art.props import cart, partway, push, rails
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect
from pacman.views.pictures import Moment, picture_of
from pacman.views.theme import GOLD, GREEN, INK, ORANGE, RAISED, blend
from pacman.worlds.double_pole import FALLEN, FORCES, LOWER_LENGTH, UPPER_LENGTH, DoublePole


@picture_of(DoublePole)
def draw(canvas: Canvas, area: Rect, before: DoublePole, after: DoublePole, moment: Moment) -> None:
    state = partway(before.state, after.state, moment.share)
    at, zoom = rails(canvas, area, 2.3)
    x, y = state.position, 0.0
    canvas.line(at(x, 0), at(x, LOWER_LENGTH + UPPER_LENGTH + 0.08), RAISED, 2)
    cart(canvas, at, x, zoom)
    push(canvas, at, x, zoom, FORCES.get(moment.action, 0))
    for length, angle, colour in (
        (LOWER_LENGTH, state.lower_angle, GREEN),
        (UPPER_LENGTH, state.upper_angle, GOLD),
    ):
        hinge = at(x, y)
        x, y = x + length * sin(angle), y + length * cos(angle)
        canvas.line(
            hinge, at(x, y), blend(colour, ORANGE, round(min(abs(angle) / FALLEN, 1), 1)), 0.06 * zoom
        )
        canvas.disc(hinge, 0.05 * zoom, INK)
