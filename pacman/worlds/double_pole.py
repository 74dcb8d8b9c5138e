"""The double pole: one pole is hinged on a cart, a second is hinged on top of the first, and both must stay up.

The poles are uniform rods, and nothing has friction. Units are metres, kilograms, seconds and radians.
"""

from collections.abc import Sequence
from math import cos, sin
from types import MappingProxyType
from typing import NamedTuple

from pacman.worlds.cart_pole import GRAVITY, TRACK_END
from pacman.worlds.robot import Robot, nearest, runge_kutta

CART_MASS, LOWER_MASS, UPPER_MASS = 1.5, 0.5, 0.75
LOWER_LENGTH, UPPER_LENGTH = 0.5, 0.75
FORCES = {"hard left": -40.0, "left": -10.0, "coast": 0.0, "right": 10.0, "hard right": 40.0}
SECONDS_A_STEP = 0.02
FALLEN = 0.5
# A linear-quadratic regulator's gain for each number of the state.
GAINS = (0.7, 2.4, -209.8, -10.7, 217.9, 30.0)

# The constants in Lagrange's equations.
MASS = CART_MASS + LOWER_MASS + UPPER_MASS
LOWER_MOMENT, UPPER_MOMENT = (LOWER_MASS / 2 + UPPER_MASS) * LOWER_LENGTH, UPPER_MASS / 2 * UPPER_LENGTH
LOWER_INERTIA = (LOWER_MASS / 3 + UPPER_MASS) * LOWER_LENGTH**2
UPPER_INERTIA = UPPER_MASS / 3 * UPPER_LENGTH**2
COUPLING = UPPER_MOMENT * LOWER_LENGTH


class Poles(NamedTuple):
    """Right is positive, and each angle is from the vertical."""

    position: float
    velocity: float
    lower_angle: float
    lower_spin: float
    upper_angle: float
    upper_spin: float

    @property
    def failed(self) -> bool:
        return abs(self.position) > TRACK_END or max(abs(self.lower_angle), abs(self.upper_angle)) > FALLEN


class DoublePole(Robot[Poles]):
    """A step pays up to 1, for upright poles in the middle of the track. A fall or the track's end pays 0."""

    name = "double-pole"
    step_limit = 1_000
    steps_a_second = 1 / SECONDS_A_STEP
    all_actions = tuple(FORCES)
    suggested = MappingProxyType({"discount": 0.97})
    controls = MappingProxyType({"Q": "hard left", "←": "left", "→": "right", "E": "hard right"})
    idle = ("coast",)

    def _start(self) -> Poles:
        uniform = self.rng.uniform
        return Poles(uniform(-0.2, 0.2), 0.0, uniform(-0.1, 0.1), 0.0, uniform(-0.1, 0.1), 0.0)

    def _move(self, action: str) -> tuple[Poles, float]:
        poles = Poles(*runge_kutta(rates, self.state, FORCES[action], SECONDS_A_STEP))
        error = poles.position**2 + (poles.lower_angle / 0.3) ** 2 + (poles.upper_angle / 0.1) ** 2
        return poles, 0.0 if poles.failed else 1 / (1 + error)

    def actions(self, state: Poles) -> Sequence[str]:
        return () if state.failed else self.all_actions

    def won(self) -> bool:
        return self.lasted

    def vector(self, state: Poles) -> list[float]:
        position, velocity, lower_angle, lower_spin, upper_angle, upper_spin = state
        return [position, velocity / 1.5, lower_angle / 0.3, lower_spin / 3, upper_angle / 0.15, upper_spin]

    def classical_action(self, state: Poles) -> str:
        """A linear-quadratic regulator."""
        return nearest(FORCES, -sum(gain * number for gain, number in zip(GAINS, state)))


def rates(state: Sequence[float], force: float) -> Sequence[float]:
    """How fast each number of the state changes, by Lagrange's equations: masses * accelerations = pushes."""
    _, velocity, lower, lower_spin, upper, upper_spin = state
    lower_lever, upper_lever = LOWER_MOMENT * sin(lower), UPPER_MOMENT * sin(upper)
    bend = COUPLING * sin(lower - upper)
    on_cart = force + lower_lever * lower_spin**2 + upper_lever * upper_spin**2
    on_lower = GRAVITY * lower_lever - bend * upper_spin**2
    on_upper = GRAVITY * upper_lever + bend * lower_spin**2

    # The cart's equation gives its acceleration from those of the poles. That leaves two equations to solve.
    lower_pull, upper_pull = LOWER_MOMENT * cos(lower) / MASS, UPPER_MOMENT * cos(upper) / MASS
    a, c = LOWER_INERTIA - MASS * lower_pull**2, UPPER_INERTIA - MASS * upper_pull**2
    b = COUPLING * cos(lower - upper) - MASS * lower_pull * upper_pull
    on_lower, on_upper = on_lower - lower_pull * on_cart, on_upper - upper_pull * on_cart
    lower_rate = (c * on_lower - b * on_upper) / (a * c - b * b)
    upper_rate = (on_upper - b * lower_rate) / c
    acceleration = on_cart / MASS - lower_pull * lower_rate - upper_pull * upper_rate
    return velocity, acceleration, lower_spin, lower_rate, upper_spin, upper_rate
