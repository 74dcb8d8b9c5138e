"""numpy scalars, and a helper module."""

import numpy as np

from .bellman import expectation


class ValueIteration:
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
