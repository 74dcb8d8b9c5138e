"""Other algebra, numpy scalars, and draws from a numpy generator."""

import numpy as np


def value_range(rewards, terminal, discount):
    worth = np.sort(rewards / (1 - discount * ~terminal))
    return worth[0], worth[-1]


class NeuralQ:
    def rows(self, state, actions):
        return [
            np.r_[self.world.vector(state), np.array(self.world.all_actions) == action] for action in actions
        ]

    def to_outputs(self, targets):
        width = self.high - self.low
        return (2 * targets - self.low - self.high) / width if width else 0 * targets

    def to_values(self, outputs):
        return (((1 - outputs) * self.low + (1 + outputs) * self.high) / 2).clip(self.low, self.high)
