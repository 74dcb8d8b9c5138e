"""Boolean masks, copies changed in place, and a pseudo-inverse."""

import numpy as np


def value_range(rewards, terminal, discount):
    worth = rewards.copy()
    worth[~terminal] /= 1 - discount
    return worth.min(), worth.max()


class NeuralQ:
    def rows(self, state, actions):
        known = list(self.world.all_actions)
        switches = np.eye(len(known))[[known.index(action) for action in actions]]
        return np.hstack([np.tile(self.world.vector(state), (len(actions), 1)), switches])

    def to_outputs(self, targets):
        outputs = np.zeros_like(targets)
        if self.high != self.low:
            outputs += (targets - (self.low + self.high) / 2) / ((self.high - self.low) / 2)
        return outputs

    def to_values(self, outputs):
        values = (self.low + self.high) / 2 + outputs * (self.high - self.low) / 2
        values[outputs > 1] = self.high
        values[outputs < -1] = self.low
        return values
