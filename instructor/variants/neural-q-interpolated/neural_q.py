"""Scaling by interpolation, and True and False for switches."""

import numpy as np


def value_range(rewards, terminal, discount):
    worths = [*rewards[terminal], *(rewards[~terminal] * (1 - discount) ** -1)]
    return min(worths), max(worths)


class NeuralQ:
    def rows(self, state, actions):
        return [
            list(self.world.vector(state)) + [a == action for a in self.world.all_actions]
            for action in actions
        ]

    def to_outputs(self, targets):
        return np.interp(targets, [self.low, self.high], [-1, 1]) * (self.low < self.high)

    def to_values(self, outputs):
        return np.interp(outputs, [-1, 1], [self.low, self.high])
