"""Loops over the arrays, many times slower, with minus infinity for illegal actions."""

import numpy as np


class QValueIteration:
    def state_values(self, form, q):
        return np.array([max(row[legal], default=0) for row, legal in zip(q, form.legal)])

    def sweep(self, form, q):
        values, new = self.state_values(form, q), np.full(q.shape, -np.inf)
        for s, a in zip(*np.nonzero(form.legal)):
            outcomes = zip(form.probability[s, a], form.reward[s, a], form.next_state[s, a])
            new[s, a] = sum(p * (reward + self.discount * values[after]) for p, reward, after in outcomes)
        return new
