"""The fit by conjugate gradients from a start away from zero, which finds another of the many solutions."""

import numpy as np
from numpy.typing import NDArray

from pacman.errors import require_range
from pacman.sparse import Floats


def squared_error(rows: Floats, targets: Floats, weights: Floats) -> float:
    return sum((rows @ weights - targets) ** 2) * 0.5


def gradient_step(rows: Floats, targets: Floats, weights: Floats, learning_rate: float) -> Floats:
    return weights - (rows @ weights - targets) @ rows * learning_rate


class LeastSquares:
    def __init__(self, *, ridge: float = 0.0) -> None:
        require_range("ridge", ridge, 0, 10**12)
        self.ridge = ridge
        self.weights: NDArray[np.floating] = np.zeros(0)

    def fit(self, rows: Floats, targets: Floats) -> None:
        left = rows.T @ rows + self.ridge * np.identity(rows.shape[1])
        weights = np.ones(rows.shape[1])
        direction = downhill = rows.T @ targets - left @ weights
        for _ in range(100):
            steepness = downhill @ downhill
            if steepness < 1e-18:
                break
            distance = steepness / (direction @ left @ direction)
            weights = weights + distance * direction
            downhill = downhill - distance * (left @ direction)
            direction = downhill + (downhill @ downhill) / steepness * direction
        self.weights = weights

    def predict(self, rows: Floats) -> Floats:
        return np.matmul(rows, self.weights)
