"""Written from the handout alone, without sight of the reference agents."""

from collections import defaultdict
from collections.abc import Sequence

from pacman.baselines import PolicyAgent
from pacman.core import A, Policy, S, Transition


def returns(rewards: Sequence[float], discount: float) -> list[float]:
    out = []
    g = 0.0
    for r in reversed(rewards):
        g = r + discount * g
        out.append(g)
    return out[::-1]


class DirectEvaluation(PolicyAgent[S, A]):
    def __init__(self, *, discount: float = 0.9, policy: Policy[S, A] | None = None, seed: int = 0) -> None:
        super().__init__(policy=policy, seed=seed)
        self.discount = discount
        self.episode: list[Transition[S, A]] = []  # the one in progress
        self.totals: dict[S, float] = defaultdict(float)  # the sum of the returns from each state
        self.visits: dict[S, int] = defaultdict(int)

    def learn(self, transition: Transition[S, A]) -> None:
        self.episode.append(transition)

    def end_episode(self) -> None:
        gs = returns([t.reward for t in self.episode], self.discount)
        for t, g in zip(self.episode, gs):
            self.totals[t.state] += g
            self.visits[t.state] += 1
        self.episode = []

    def state_value(self, state: S) -> float:
        if self.visits[state] == 0:
            return 0.0
        return self.totals[state] / self.visits[state]
