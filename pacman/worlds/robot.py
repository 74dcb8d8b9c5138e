"""What the crawler, the cart-pole and the dribbling robot share: the bookkeeping of an episode."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Generic, TypeVar

from pacman.core import Step, build
from pacman.errors import IllegalAction

RobotState = TypeVar("RobotState", bound=tuple[float, ...])
Point = tuple[float, float]


class Robot(ABC, Generic[RobotState]):
    """A world whose state is a named tuple of numbers. Only its start is left to chance."""

    name: str
    step_limit: int
    all_actions: Sequence[str]
    suggested: Mapping[str, Any]
    state: RobotState

    def __init__(self) -> None:
        self.reset(0)

    @abstractmethod
    def _start(self, rng: Random) -> RobotState:
        """Set the scene for an episode."""

    @abstractmethod
    def _move(self, action: str) -> tuple[RobotState, float]:
        """Carry out a legal action, and return the next state and the reward."""

    @abstractmethod
    def actions(self, state: RobotState) -> Sequence[str]:
        """The legal actions. A terminal state has none."""

    def reset(self, seed: int) -> Step[RobotState, str]:
        self.state, self.steps = self._start(Random(seed)), 0
        self._actions = self.actions(self.state)
        return Step(self.state, self._actions, 0.0, False)

    def step(self, action: str) -> Step[RobotState, str]:
        if action not in self._actions:
            raise IllegalAction(action, self._actions)
        self.state, reward = self._move(action)
        self.steps += 1
        self._actions = self.actions(self.state)
        truncated = self.steps >= self.step_limit and bool(self._actions)
        return build(Step, (self.state, self._actions, reward, truncated))

    def to_json(self, state: RobotState) -> Any:
        return list(state)

    def from_json(self, data: Any) -> RobotState:
        return type(self.state)(*data)
