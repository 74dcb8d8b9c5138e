"""Recursion, and exact fractions for the average."""

from fractions import Fraction


def moving_average(samples, learning_rate, start=0.0):
    if not samples:
        return Fraction(start)
    before = moving_average(samples[:-1], learning_rate, start)
    return before + Fraction(learning_rate) * (Fraction(samples[-1]) - before)


class TDLearning:
    def state_value(self, state):
        return self.values.setdefault(state, 0)

    def learn(self, transition):
        alive = bool(transition.next_actions)
        target = transition.reward + alive * self.discount * self.state_value(transition.next_state)
        old = self.state_value(transition.state)
        self.values[transition.state] = float(moving_average([target], self.learning_rate, old))
