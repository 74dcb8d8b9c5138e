"""Plain loops over single numbers."""

import numpy as np


def squared_error(rows, targets, weights):
    total = 0.0
    for row, target in zip(rows, targets):
        total += (sum(x * weight for x, weight in zip(row, weights)) - target) ** 2
    return 0.5 * total


def gradient_step(rows, targets, weights, learning_rate):
    predictions = [sum(x * weight for x, weight in zip(row, weights)) for row in rows]
    stepped = []
    for i, weight in enumerate(weights):
        slope = sum((predictions[j] - targets[j]) * rows[j][i] for j in range(len(rows)))
        stepped.append(weight - learning_rate * slope)
    return np.array(stepped)


class LeastSquares:
    def fit(self, rows, targets):
        columns = list(rows.T)
        left = [[np.dot(a, b) for b in columns] for a in columns]
        for i in range(len(columns)):
            left[i][i] += self.ridge
        self.weights, *_ = np.linalg.lstsq(left, [np.dot(a, targets) for a in columns], rcond=None)

    def predict(self, rows):
        return np.array([sum(x * weight for x, weight in zip(row, self.weights)) for row in rows])
