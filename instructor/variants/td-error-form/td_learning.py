"""The average in closed form, and the update as a step along the TD error."""

from collections import defaultdict


def moving_average(samples, learning_rate, start=0.0):
    keep = 1 - learning_rate
    recent = sum(x * keep**age for age, x in enumerate(samples[::-1]))
    return keep ** len(samples) * start + learning_rate * recent


class TDLearning:
    def __init__(self):
        self.v = defaultdict(int)

    def state_value(self, state):
        return self.v[state]

    def learn(self, t):
        error = t.reward - self.v[t.state]
        if len(t.next_actions) > 0:
            error += self.discount * self.v[t.next_state]
        self.v[t.state] += self.learning_rate * error
