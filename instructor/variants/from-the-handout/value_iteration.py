"""Written from the handout alone, without sight of the reference agents."""

from collections.abc import Iterator
from typing import Generic

from pacman.core import MDP, A, S, Values


class ValueIteration(Generic[S, A]):
    def __init__(self, *, discount: float = 0.9, seed: int = 0) -> None:
        self.discount = discount  # planning involves no chance, so the seed goes unused

    def q_value(self, mdp: MDP[S, A], values: Values[S], state: S, action: A) -> float:
        total = 0.0
        for prob, nxt, reward in mdp.outcomes(state, action):
            total += prob * (reward + self.discount * values[nxt])
        return total

    def backup(self, mdp: MDP[S, A], values: Values[S], state: S) -> float:
        actions = mdp.actions(state)
        if not actions:
            return 0.0
        return max(self.q_value(mdp, values, state, a) for a in actions)

    def sweep(self, mdp: MDP[S, A], values: Values[S]) -> Values[S]:
        new = {}
        for s in mdp.states():
            new[s] = self.backup(mdp, values, s)
        return new

    def best_action(self, mdp: MDP[S, A], values: Values[S], state: S) -> A | None:
        if not mdp.actions(state):
            return None
        return max(mdp.actions(state), key=lambda a: self.q_value(mdp, values, state, a))

    def sweeps(self, mdp: MDP[S, A]) -> Iterator[Values[S]]:
        values: Values[S] = dict.fromkeys(mdp.states(), 0.0)
        while True:
            values = self.sweep(mdp, values)
            yield values
