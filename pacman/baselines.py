"""Agents that learn nothing: one that plays at random, and one that follows a policy."""

from collections.abc import Sequence
from random import Random
from typing import Generic

from pacman.core import A, Policy, S, Transition


class RandomAgent(Generic[S, A]):
    """Picks any legal action. This is the score to beat."""

    def __init__(self, *, seed: int = 0) -> None:
        self.rng = Random(seed)

    def act(self, state: S, actions: Sequence[A]) -> A:
        return actions[int(self.rng.random() * len(actions))]

    best_action = act

    def learn(self, transition: Transition[S, A]) -> None:
        pass

    def end_episode(self) -> None:
        pass


class PolicyAgent(Generic[S, A]):
    """Does what a fixed policy says, or plays at random without one."""

    def __init__(self, *, policy: Policy[S, A] | None = None, seed: int = 0) -> None:
        self.policy: Policy[S, A] = policy or RandomAgent[S, A](seed=seed).act

    def act(self, state: S, actions: Sequence[A]) -> A:
        return self.policy(state, actions)

    best_action = act

    def learn(self, transition: Transition[S, A]) -> None:
        pass

    def end_episode(self) -> None:
        pass
