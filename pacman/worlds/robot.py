"""What the machines share, from the crawler to the cart-pole."""

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple, TypeVar, get_args

from pacman._internal import notebook
from pacman.worlds.base import SimpleWorld

RobotState = TypeVar("RobotState", bound=tuple[float, ...])
Input = TypeVar("Input")
Point = tuple[float, float]


class Robot(SimpleWorld[RobotState, str]):
    """A world whose state is a named tuple of numbers."""

    def __init_subclass__(cls) -> None:
        """In a notebook, a state of `Robot[Arm]` draws itself as a new robot that stands at it."""
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            for kind in get_args(base):
                kind._repr_png_ = lambda state: notebook.draw(cls().at(state))

    def from_json(self, data: Any) -> RobotState:
        return type(self.state)(*data)


class Mean(NamedTuple):
    """The mean of an error or a cost in the episode. It never changes, so a copy of the world keeps its own."""

    total: float = 0.0
    samples: int = 0

    def plus(self, sample: float) -> "Mean":
        return Mean(self.total + sample, self.samples + 1)

    @property
    def mean(self) -> float:
        return self.total / self.samples if self.samples else inf


def nearest(levels: Mapping[str, float], wanted: float) -> str:
    """The action whose level is nearest to what a controller asks for."""
    return min(levels, key=lambda action: abs(levels[action] - wanted))


def runge_kutta(
    rates: Callable[[Sequence[float], Input], Sequence[float]],
    state: Sequence[float],
    held: Input,
    seconds: float,
) -> list[float]:
    """The state after one fourth-order Runge-Kutta step, for an input that is held all the while."""
    half = seconds / 2
    first = rates(state, held)
    second = rates([x + half * rate for x, rate in zip(state, first)], held)
    third = rates([x + half * rate for x, rate in zip(state, second)], held)
    fourth = rates([x + seconds * rate for x, rate in zip(state, third)], held)
    return [
        x + seconds / 6 * (a + 2 * (b + c) + d) for x, a, b, c, d in zip(state, first, second, third, fourth)
    ]
