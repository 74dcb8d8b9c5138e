"""Written from the handout alone, without sight of the reference agents."""

from collections.abc import Sequence

from pacman.baselines import PolicyAgent
from pacman.core import A, Policy, S, Transition


def moving_average(samples: Sequence[float], learning_rate: float, start: float = 0.0) -> float:
    avg = start
    for x in samples:
        avg = (1 - learning_rate) * avg + learning_rate * x
    return avg


class TDLearning(PolicyAgent[S, A]):
    def __init__(
        self,
        *,
        discount: float = 0.9,
        learning_rate: float = 0.05,
        policy: Policy[S, A] | None = None,
        seed: int = 0,
    ) -> None:
        super().__init__(policy=policy, seed=seed)
        self.discount = discount
        self.learning_rate = learning_rate
        self.values: dict[S, float] = {}

    def state_value(self, state: S) -> float:
        return self.values.get(state, 0.0)

    def learn(self, transition: Transition[S, A]) -> None:
        s, a, r, s2, acts = transition
        future = self.state_value(s2) if acts else 0.0
        self.values[s] = moving_average([r + self.discount * future], self.learning_rate, self.state_value(s))
