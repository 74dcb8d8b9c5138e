"""The cart-pole from the side. The wedge holds the angles at which the pole has not fallen."""

from math import cos, sin

from pacman.views.art.props import arrow, cart, ground, lens
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, between
from pacman.views.pictures import Moment, picture_of
from pacman.views.theme import INK, MUTED, ORANGE, RAISED, YELLOW, brief
from pacman.worlds import cart_pole
from pacman.worlds.cart_pole import CartPole


@picture_of(CartPole)
def draw(canvas: Canvas, area: Rect, before: CartPole, after: CartPole, moment: Moment) -> None:
    state = cart_pole.Balance(
        *(between(old, new, moment.share) for old, new in zip(before.state, after.state))
    )
    zoom, level = (
        min(area.width / (2 * cart_pole.TRACK_END + 0.9), area.height / 1.9),
        area.top + area.height * 0.72,
    )
    at, x = lens((area.centerx, level - 0.3 * zoom), zoom), state.position
    ground(canvas, area, level)
    for metre in range(-2, 3):
        canvas.box(Rect(*at(metre, -0.3), 2, 16), MUTED)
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
    cart(canvas, at, x, zoom)
    colour = YELLOW if abs(state.angle) <= cart_pole.FALLEN else ORANGE
    canvas.line(at(x, 0), at(*state.pole_top), colour, 0.06 * zoom)
    canvas.disc(at(x, 0), 0.05 * zoom, INK)
    if moment.action in cart_pole.FORCES:
        side = 1 if cart_pole.FORCES[moment.action] > 0 else -1
        arrow(canvas, at(x - side * 0.7, -0.1), at(x - side * 0.36, -0.1), MUTED, 0.04 * zoom)
