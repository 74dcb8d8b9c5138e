"""The fit by conjugate gradients from a start away from zero, which finds another of the many solutions."""

import numpy as np


def squared_error(rows, targets, weights):
    return sum((rows @ weights - targets) ** 2) * 0.5


def gradient_step(rows, targets, weights, learning_rate):
    return weights - (rows @ weights - targets) @ rows * learning_rate


class LeastSquares:
    def fit(self, rows, targets):
        left = rows.T @ rows + self.ridge * np.identity(rows.shape[1])
        weights = np.ones(rows.shape[1])
        direction = downhill = rows.T @ targets - left @ weights
        flat = 1e-22 * (downhill @ downhill)
        for _ in range(100):
            steepness = downhill @ downhill
            if steepness <= flat:
                break
            distance = steepness / (direction @ left @ direction)
            weights = weights + distance * direction
            downhill = downhill - distance * (left @ direction)
            direction = downhill + (downhill @ downhill) / steepness * direction
        self.weights = weights

    def predict(self, rows):
        return np.matmul(rows, self.weights)
