"""The fit through the singular values, and the step through the normal equations."""

import numpy as np


def squared_error(rows, targets, weights):
    return (weights @ rows.T @ rows @ weights + targets @ targets) / 2 - targets @ rows @ weights


def gradient_step(rows, targets, weights, learning_rate):
    return (np.eye(len(weights)) - learning_rate * rows.T @ rows) @ weights + learning_rate * targets @ rows


class LeastSquares:
    def fit(self, rows, targets):
        left, sizes, right = np.linalg.svd(rows, full_matrices=False)
        keep = sizes > 1e-10 * sizes[0]
        self.weights = right[keep].T @ (
            sizes[keep] / (sizes[keep] ** 2 + self.ridge) * (targets @ left[:, keep])
        )

    def predict(self, rows):
        return self.weights @ rows.T
