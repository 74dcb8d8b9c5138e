"""numpy scalars, and a helper module."""

from typing import Generic

import numpy as np

from pacman.core import A, S

from .bellman import expectation


class ValueIteration(Generic[S, A]):
    def __init__(self, *, discount=0.9, seed=0):
        self.discount = np.float64(discount)

    def q_value(self, mdp, values, state, action):
        return expectation(mdp.outcomes(state, action), values, self.discount)

    def all_q_values(self, mdp, values, state):
        return np.array([self.q_value(mdp, values, state, action) for action in mdp.actions(state)])

    def backup(self, mdp, values, state):
        q = self.all_q_values(mdp, values, state)
        return q.max() if q.size else np.int64(0)

    def sweep(self, mdp, values):
        return dict(zip(mdp.states(), np.array([self.backup(mdp, values, s) for s in mdp.states()])))

    def best_action(self, mdp, values, state):
        q = self.all_q_values(mdp, values, state)
        return np.array(mdp.actions(state))[q.argmax()] if q.size else None

    def sweeps(self, mdp):
        values = dict.fromkeys(mdp.states(), 0)
        while True:
            values = self.sweep(mdp, values)
            yield values
