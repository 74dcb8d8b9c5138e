"""Recursion, and exact fractions for the average."""

from fractions import Fraction

from pacman.baselines import PolicyAgent


def moving_average(samples, learning_rate, start=0.0):
    if not samples:
        return Fraction(start)
    before = moving_average(samples[:-1], learning_rate, start)
    return before + Fraction(learning_rate) * (Fraction(samples[-1]) - before)


class TDLearning(PolicyAgent):
    def __init__(self, *, discount=0.9, learning_rate=0.05, policy=None, seed=0):
        super().__init__(policy=policy, seed=seed)
        self.discount, self.learning_rate, self.values = discount, learning_rate, {}

    def state_value(self, state):
        return self.values.setdefault(state, 0)

    def learn(self, transition):
        alive = bool(transition.next_actions)
        target = transition.reward + alive * self.discount * self.state_value(transition.next_state)
        old = self.state_value(transition.state)
        self.values[transition.state] = float(moving_average([target], self.learning_rate, old))
