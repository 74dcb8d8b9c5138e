"""A running mean, and returns as a numpy array."""

from collections import Counter

import numpy as np


def returns(rewards, discount):
    delay = np.arange(len(rewards)) - np.arange(len(rewards))[:, None]
    return np.triu(float(discount) ** delay) @ np.array(rewards, dtype=float)


class DirectEvaluation:
    def __init__(self):
        self.means, self.counts = Counter(), Counter()

    def end_episode(self):
        for value in returns([step[2] for step in self.episode], self.discount)[::-1]:
            state = self.episode.pop().state
            self.counts[state] += 1
            self.means[state] += (value - self.means[state]) / self.counts[state]

    def state_value(self, state):
        return self.means[state]
