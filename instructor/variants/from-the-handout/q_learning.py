"""Written from the handout alone, without sight of the reference agents."""

from collections.abc import Sequence
from random import Random
from typing import Generic

from pacman.core import A, S, Transition


class QLearning(Generic[S, A]):
    def __init__(
        self,
        *,
        discount: float = 0.8,
        learning_rate: float = 0.2,
        epsilon: float = 0.05,
        decay: float = 0.0,
        seed: int = 0,
    ) -> None:
        self.discount = discount
        self.learning_rate = self.first_learning_rate = learning_rate
        self.epsilon = epsilon
        self.decay = decay
        self.episodes = 0  # how many have ended
        self.rng = Random(seed)  # draw all your random numbers from this, so that a seed repeats a run
        self.table: dict[tuple[S, A], float] = {}

    def q_value(self, state: S, action: A) -> float:
        return self.table.get((state, action), 0.0)

    def best_value(self, state: S, actions: Sequence[A]) -> float:
        return max((self.q_value(state, a) for a in actions), default=0.0)

    def best_action(self, state: S, actions: Sequence[A]) -> A:
        best = self.best_value(state, actions)
        return self.rng.choice([a for a in actions if self.q_value(state, a) == best])

    def learn(self, transition: Transition[S, A]) -> None:
        s, a, r, s2, acts = transition
        sample = r + self.discount * self.best_value(s2, acts)
        self.table[s, a] = (1 - self.learning_rate) * self.q_value(s, a) + self.learning_rate * sample

    def act(self, state: S, actions: Sequence[A]) -> A:
        if self.rng.random() < self.epsilon:
            return self.rng.choice(actions)
        return self.best_action(state, actions)

    def decayed_learning_rate(self) -> float:
        return self.first_learning_rate / (1 + self.decay * self.episodes)

    def end_episode(self) -> None:
        self.episodes += 1
        if self.decay:
            self.learning_rate = self.decayed_learning_rate()
