"""The fit through the singular values, and the step through the normal equations."""

import numpy as np
from numpy.typing import NDArray

from pacman.errors import require_range
from pacman.sparse import Floats


def squared_error(rows: Floats, targets: Floats, weights: Floats) -> float:
    return (weights @ rows.T @ rows @ weights + targets @ targets) / 2 - targets @ rows @ weights


def gradient_step(rows: Floats, targets: Floats, weights: Floats, learning_rate: float) -> Floats:
    return (np.eye(len(weights)) - learning_rate * rows.T @ rows) @ weights + learning_rate * targets @ rows


class LeastSquares:
    def __init__(self, *, ridge: float = 0.0) -> None:
        require_range("ridge", ridge, 0, 10**12)
        self.ridge = ridge
        self.weights: NDArray[np.floating] = np.zeros(0)

    def fit(self, rows: Floats, targets: Floats) -> None:
        left, sizes, right = np.linalg.svd(rows, full_matrices=False)
        keep = sizes > 1e-10 * sizes[0]
        self.weights = right[keep].T @ (
            sizes[keep] / (sizes[keep] ** 2 + self.ridge) * (targets @ left[:, keep])
        )

    def predict(self, rows: Floats) -> Floats:
        return self.weights @ rows.T
