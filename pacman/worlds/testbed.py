"""The ten-armed testbed of Sutton and Barto's section 2.3."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType
from typing import Self

from pacman.worlds.base import SimpleWorld

READY, END = "ready", "end"


class Testbed(SimpleWorld[str, int]):
    """An episode is one pull of one arm, and a win is pulling the best.

    The seed draws each arm's mean from a standard normal distribution. A pull pays that mean, plus more such noise.
    """

    name = "testbed"
    noun = "pull"
    step_limit = 1
    all_actions = tuple(range(10))
    suggested = MappingProxyType({"epsilon": 0.1})

    def __init__(self, seed: int = 0) -> None:
        rng = Random(f"arms {seed}")
        self.seed, self.means = seed, [rng.gauss() for _ in self.all_actions]
        self.pulls: tuple[tuple[int, float], ...] = ()  # the latest arms and rewards, for the picture
        super().__init__()

    @classmethod
    def for_run(cls, seed: int) -> Self:
        return cls(seed)

    def _start(self) -> str:
        return READY

    def _move(self, action: int) -> tuple[str, float]:
        reward = self.rng.gauss(self.means[action])
        self.pulls = (*self.pulls[-59:], (action, reward))
        return END, reward

    def actions(self, state: str) -> Sequence[int]:
        return self.all_actions if state == READY else ()

    def won(self) -> bool:
        return self.state == END and self.means[self.pulls[-1][0]] == max(self.means)

    def vector(self, state: str) -> list[float]:
        return [float(state == READY)]

    def layout(self) -> list[str]:
        return [f"{self.name} {self.seed}"]
