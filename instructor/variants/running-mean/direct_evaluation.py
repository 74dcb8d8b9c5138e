"""A running mean, and returns as a numpy array."""

from collections import Counter

import numpy as np

from pacman.baselines import PolicyAgent


def returns(rewards, discount):
    delay = np.arange(len(rewards)) - np.arange(len(rewards))[:, None]
    return np.triu(float(discount) ** delay) @ np.array(rewards, dtype=float)


class DirectEvaluation(PolicyAgent):
    def __init__(self, *, discount=0.9, policy=None, seed=0):
        super().__init__(policy=policy, seed=seed)
        self.discount, self.trail, self.means, self.counts = discount, [], Counter(), Counter()

    def learn(self, transition):
        self.trail.append(transition)

    def end_episode(self):
        for value in returns([step[2] for step in self.trail], self.discount)[::-1]:
            state = self.trail.pop().state
            self.counts[state] += 1
            self.means[state] += (value - self.means[state]) / self.counts[state]

    def state_value(self, state):
        return self.means[state]
