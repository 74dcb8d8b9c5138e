"""Other algebra, numpy scalars, and draws from a numpy generator."""

import numpy as np
from numpy.typing import NDArray

from pacman.errors import require_range
from pacman.sparse import Floats


def squared_error(rows: Floats, targets: Floats, weights: Floats) -> float:
    return np.linalg.norm(targets - np.einsum("ji,i", rows, weights)) ** 2 / 2


def gradient_step(rows: Floats, targets: Floats, weights: Floats, learning_rate: float) -> Floats:
    return weights + learning_rate * np.einsum("j,ji", targets - np.einsum("ji,i", rows, weights), rows)


class LeastSquares:
    def __init__(self, *, ridge: float = 0.0) -> None:
        require_range("ridge", ridge, 0, 10**12)
        self.ridge = ridge
        self.weights: NDArray[np.floating] = np.zeros(0)

    def fit(self, rows: Floats, targets: Floats) -> None:
        count = rows.shape[1]
        stacked = np.vstack([rows, self.ridge**0.5 * np.eye(count)])
        self.weights = np.linalg.lstsq(stacked, np.r_[targets, np.zeros(count)], rcond=None)[0]

    def predict(self, rows: Floats) -> Floats:
        return np.einsum("ji,i", rows, self.weights)
