"""Written from the handout alone, without sight of the reference agents."""

import numpy as np
from numpy.typing import NDArray

from pacman.errors import require_range
from pacman.sparse import Floats


def squared_error(rows: Floats, targets: Floats, weights: Floats) -> float:
    return 0.5 * np.sum((rows @ weights - targets) ** 2)


def gradient_step(rows: Floats, targets: Floats, weights: Floats, learning_rate: float) -> Floats:
    return weights - learning_rate * rows.T @ (rows @ weights - targets)


class LeastSquares:
    def __init__(self, *, ridge: float = 0.0) -> None:
        require_range("ridge", ridge, 0, 10**12)
        self.ridge = ridge  # the price of large weights
        self.weights: NDArray[np.floating] = np.zeros(0)

    def fit(self, rows: Floats, targets: Floats) -> None:
        lhs = rows.T @ rows + self.ridge * np.eye(rows.shape[1])
        self.weights = np.linalg.lstsq(lhs, rows.T @ targets, rcond=None)[0]

    def predict(self, rows: Floats) -> Floats:
        return rows @ self.weights
