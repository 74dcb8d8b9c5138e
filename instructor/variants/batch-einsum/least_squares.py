"""Other algebra, numpy scalars, and draws from a numpy generator."""

import numpy as np


def squared_error(rows, targets, weights):
    return np.linalg.norm(targets - np.einsum("ji,i", rows, weights)) ** 2 / 2


def gradient_step(rows, targets, weights, learning_rate):
    return weights + learning_rate * np.einsum("j,ji", targets - np.einsum("ji,i", rows, weights), rows)


class LeastSquares:
    def fit(self, rows, targets):
        count = rows.shape[1]
        stacked = np.vstack([rows, self.ridge**0.5 * np.eye(count)])
        self.weights = np.linalg.lstsq(stacked, np.r_[targets, np.zeros(count)], rcond=None)[0]

    def predict(self, rows):
        return np.einsum("ji,i", rows, self.weights)
