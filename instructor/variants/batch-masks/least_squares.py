"""Boolean masks, copies changed in place, and a pseudo-inverse."""

import numpy as np
from numpy.typing import NDArray

from pacman.errors import require_range
from pacman.sparse import Floats


def squared_error(rows: Floats, targets: Floats, weights: Floats) -> float:
    return 0.5 * np.sum(np.square((rows * weights).sum(axis=1) - targets))


def gradient_step(rows: Floats, targets: Floats, weights: Floats, learning_rate: float) -> Floats:
    stepped = weights.copy()
    stepped += learning_rate * ((targets - rows.dot(weights))[:, None] * rows).sum(axis=0)
    return stepped


class LeastSquares:
    def __init__(self, *, ridge: float = 0.0) -> None:
        require_range("ridge", ridge, 0, 10**12)
        self.ridge = ridge
        self.weights: NDArray[np.floating] = np.zeros(0)

    def fit(self, rows: Floats, targets: Floats) -> None:
        left = rows.T.dot(rows)
        left[np.diag_indices_from(left)] += self.ridge
        self.weights = np.linalg.pinv(left).dot(rows.T).dot(targets)

    def predict(self, rows: Floats) -> Floats:
        return (rows * self.weights).sum(axis=1)
