"""Plain loops over single numbers."""

import numpy as np


def value_range(rewards, terminal, discount):
    low, high = float("inf"), float("-inf")
    for worth, last in zip(rewards, terminal):
        if not last:
            worth = worth / (1 - discount)
        low, high = min(low, worth), max(high, worth)
    return low, high


class NeuralQ:
    def rows(self, state, actions):
        rows = []
        for action in actions:
            row = list(self.world.vector(state))
            for other in self.world.all_actions:
                row.append(1 if other == action else 0)
            rows.append(row)
        return rows

    def to_outputs(self, targets):
        outputs = []
        for target in targets:
            outputs.append(
                2 * (target - self.low) / (self.high - self.low) - 1 if self.high > self.low else 0
            )
        return np.array(outputs)

    def to_values(self, outputs):
        held = [min(max(output, -1), 1) for output in outputs]
        return np.array([self.low + (each + 1) / 2 * (self.high - self.low) for each in held])
