"""Agents that learn nothing: one plays at random, one follows a policy, and one is a classical controller."""

from collections.abc import Sequence
from random import Random
from typing import Generic

from pacman.core import A, Policy, S, Transition
from pacman.worlds.base import BaseWorld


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


class Classical(PolicyAgent[S, A]):
    """Follows the world's classical controller, such as a linear-quadratic regulator."""

    def __init__(self, *, world: BaseWorld[S, A]) -> None:
        self.world = world

    def act(self, state: S, actions: Sequence[A]) -> A:
        return self.world.classical_action(state)

    best_action = act
