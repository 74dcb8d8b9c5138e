"""Mountain car: the engine is too weak to climb to the flag, so the car must first back up the other slope.

The equations and constants are those of Sutton and Barto's example 10.1. A step is the unit of time.
"""

from collections.abc import Sequence
from math import cos
from types import MappingProxyType
from typing import NamedTuple

from pacman.worlds.robot import Robot

THROTTLES = {"left": -1, "coast": 0, "right": 1}
ENGINE, GRAVITY = 0.001, 0.0025
WALL, FLAG = -1.2, 0.5
TOP_SPEED = 0.07


class Car(NamedTuple):
    """Right is positive. The road's height is in proportion to sin(3 * position)."""

    position: float
    velocity: float


class MountainCar(Robot[Car]):
    """Each step pays -1. A win is reaching the flag."""

    name = "mountain-car"
    step_limit = 2_000
    steps_a_second = 40
    all_actions = tuple(THROTTLES)
    controls = MappingProxyType({"←": "left", "→": "right"})
    idle = ("coast",)
    # Values start at 0, far above the truth, so even a greedy agent explores.
    suggested = MappingProxyType({"discount": 1.0, "epsilon": 0.0, "learning_rate": 0.5})

    def _start(self) -> Car:
        return Car(self.rng.uniform(-0.6, -0.4), 0.0)

    def _move(self, action: str) -> tuple[Car, float]:
        position, velocity = self.state
        velocity += ENGINE * THROTTLES[action] - GRAVITY * cos(3 * position)
        velocity = max(-TOP_SPEED, min(velocity, TOP_SPEED))
        position = min(position + velocity, FLAG)
        return Car(position, velocity) if position > WALL else Car(WALL, 0.0), -1.0

    def actions(self, state: Car) -> Sequence[str]:
        return self.all_actions if state.position < FLAG else ()

    def won(self) -> bool:
        return self.state.position >= FLAG

    def vector(self, state: Car) -> list[float]:
        return [2 * (state.position - WALL) / (FLAG - WALL) - 1, state.velocity / TOP_SPEED]
