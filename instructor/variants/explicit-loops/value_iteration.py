"""Explicit loops, a copied table, the integer 0, and ties that go to the last action."""

from typing import Generic

from pacman.core import A, S


class ValueIteration(Generic[S, A]):
    def __init__(self, *, discount=0.9, seed=0):
        self.discount = discount

    def q_value(self, mdp, values, state, action):
        now = later = 0
        for outcome in mdp.outcomes(state, action):
            now += outcome.probability * outcome.reward
            later += outcome.probability * values[outcome.next_state]
        return now + later * self.discount

    def backup(self, mdp, values, state):
        if len(mdp.actions(state)) == 0:
            return 0
        best = float("-inf")
        for action in mdp.actions(state):
            best = max(best, self.q_value(mdp, values, state, action))
        return best

    def sweep(self, mdp, values):
        new = values.copy()
        for state in mdp.states():
            new[state] = self.backup(mdp, values, state)
        return new

    def best_action(self, mdp, values, state):
        choice, best = None, float("-inf")
        for action in mdp.actions(state):
            q = self.q_value(mdp, values, state, action)
            if q >= best:
                choice, best = action, q
        return choice

    def sweeps(self, mdp):
        values = dict.fromkeys(mdp.states(), 0)
        while True:
            values = self.sweep(mdp, values)
            yield values
