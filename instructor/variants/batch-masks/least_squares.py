"""Boolean masks, copies changed in place, and a pseudo-inverse."""

import numpy as np


def squared_error(rows, targets, weights):
    return 0.5 * np.sum(np.square((rows * weights).sum(axis=1) - targets))


def gradient_step(rows, targets, weights, learning_rate):
    stepped = weights.copy()
    stepped += learning_rate * ((targets - rows.dot(weights))[:, None] * rows).sum(axis=0)
    return stepped


class LeastSquares:
    def fit(self, rows, targets):
        left = rows.T.dot(rows)
        left[np.diag_indices_from(left)] += self.ridge
        self.weights = np.linalg.pinv(left).dot(rows.T).dot(targets)

    def predict(self, rows):
        return (rows * self.weights).sum(axis=1)
