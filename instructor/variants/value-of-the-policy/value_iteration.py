"""The backup goes through the policy, ties are random, and the table is a Counter."""

import random
from collections import Counter


class ValueIteration:
    def q_value(self, mdp, values, state, action):
        by_next_state = Counter()
        for p, after, reward in reversed(mdp.outcomes(state, action)):
            by_next_state[after] += p * reward + p * self.discount * values[after]
        return by_next_state.total()

    def best_action(self, mdp, values, state):
        ranked = sorted((self.q_value(mdp, values, state, a), random.random(), a) for a in mdp.actions(state))
        return ranked[-1][2] if ranked else None

    def backup(self, mdp, values, state):
        action = self.best_action(mdp, values, state)
        return 0.0 if action is None else self.q_value(mdp, values, state, action)

    def sweep(self, mdp, values):
        return Counter({state: self.backup(mdp, values, state) for state in reversed(mdp.states())})
