"""The cart-pole from the side. The wedge holds the angles at which the pole has not fallen."""

from math import cos, sin

from pacman.views.art.props import cart, partway, push, rails
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect
from pacman.views.pictures import Moment, picture_of
from pacman.views.theme import INK, ORANGE, RAISED, YELLOW
from pacman.worlds import cart_pole
from pacman.worlds.cart_pole import CartPole


@picture_of(CartPole)
def draw(canvas: Canvas, area: Rect, before: CartPole, after: CartPole, moment: Moment) -> None:
    state = partway(before.state, after.state, moment.share)
    (at, zoom), x = rails(canvas, area, 1.9), state.position
    reach = 1.15 * cart_pole.POLE_LENGTH
    safe = [
        at(x + reach * sin(cart_pole.FALLEN * n / 4), reach * cos(cart_pole.FALLEN * n / 4))
        for n in range(-4, 5)
    ]
    canvas.polygon([at(x, 0), *safe], RAISED)
    cart(canvas, at, x, zoom)
    colour = YELLOW if abs(state.angle) <= cart_pole.FALLEN else ORANGE
    canvas.line(at(x, 0), at(*state.pole_top), colour, 0.06 * zoom)
    canvas.disc(at(x, 0), 0.05 * zoom, INK)
    push(canvas, at, x, zoom, cart_pole.FORCES.get(moment.action, 0))
