"""The average in closed form, and the update as a step along the TD error."""

from collections import defaultdict

from pacman.baselines import PolicyAgent


def moving_average(samples, learning_rate, start=0.0):
    keep = 1 - learning_rate
    recent = sum(x * keep**age for age, x in enumerate(samples[::-1]))
    return keep ** len(samples) * start + learning_rate * recent


class TDLearning(PolicyAgent):
    def __init__(self, *, discount=0.9, learning_rate=0.05, policy=None, seed=0):
        super().__init__(policy=policy, seed=seed)
        self.discount, self.learning_rate, self.v = discount, learning_rate, defaultdict(int)

    def state_value(self, state):
        return self.v[state]

    def learn(self, t):
        error = t.reward - self.v[t.state]
        if len(t.next_actions) > 0:
            error += self.discount * self.v[t.next_state]
        self.v[t.state] += self.learning_rate * error
