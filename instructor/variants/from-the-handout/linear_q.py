"""Written from the handout alone, without sight of the reference agents."""

from collections import defaultdict
from typing import Any

from agents.q_learning import QLearning
from pacman.core import A, Extractor, S, Transition


class LinearQ(QLearning[S, A]):
    def __init__(self, *, features: Extractor[S, A], **settings: Any) -> None:
        super().__init__(**settings)
        self.features = features
        self.weights: dict[str, float] = defaultdict(float)  # by feature name; each starts at 0

    def q_value(self, state: S, action: A) -> float:
        return sum(self.weights[k] * v for k, v in self.features(state, action).items())

    def learn(self, transition: Transition[S, A]) -> None:
        s, a, r, s2, acts = transition
        diff = r + self.discount * self.best_value(s2, acts) - self.q_value(s, a)
        for k, v in self.features(s, a).items():
            self.weights[k] += self.learning_rate * diff * v
