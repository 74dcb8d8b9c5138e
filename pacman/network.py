"""A small neural network, trained by Rprop as in Riedmiller's neural fitted Q-iteration."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Singles = NDArray[np.float32]  # single precision is ample here, and several times faster

FIRST_STEP, SMALLEST_STEP, LARGEST_STEP = 0.01, 1e-6, 1.0
FASTER, SLOWER = 1.2, 0.5
SWITCH_SCALE = 0.3
CHUNK = 512  # rows at a time: few enough to stay in the processor's cache, and on one core


class Network:
    """Layers of tanh units and one linear output, with scikit-learn's `fit` and `predict`.

    The targets should lie roughly between -1 and 1. Inputs that are larger than that are scaled down.
    Each `fit` carries on from the weights that the last one left.
    """

    def __init__(self, *, hidden: Sequence[int] = (20, 20), epochs: int = 30, seed: int = 0) -> None:
        self.hidden, self.epochs, self.seed = tuple(hidden), epochs, seed
        self.input_scale: Singles = np.ones(0, np.float32)
        self.parameters: list[Singles] = []  # each layer's weights [input, unit], then its biases [unit]

    def predict(self, rows: ArrayLike) -> Singles:
        """The output for each row."""
        rows = np.asarray(rows, np.float32)
        if len(rows) > CHUNK:
            return np.concatenate([self.predict(rows[n : n + CHUNK]) for n in range(0, len(rows), CHUNK)])
        return self._layers(rows)[-1][:, 0]

    def fit(self, rows: ArrayLike, targets: ArrayLike) -> Self:
        """Lower the squared error by Rprop, with one step an epoch.

        Rprop uses only the sign of the gradient, so there is no learning rate to tune. Each weight has its own
        step, which grows while the sign stays the same. When the sign flips, the weight has jumped over a
        minimum: its step shrinks, and it waits one epoch.
        """
        rows, targets = np.asarray(rows, np.float32), np.asarray(targets, np.float32)
        if not self.parameters:
            self._start(rows)
        steps = [np.full_like(parameter, FIRST_STEP) for parameter in self.parameters]
        last_signs = [np.zeros_like(parameter) for parameter in self.parameters]
        for _ in range(self.epochs):
            gradients = self.gradients(rows, targets)
            for parameter, gradient, step, last_sign in zip(self.parameters, gradients, steps, last_signs):
                sign = np.sign(gradient)
                kept, flipped = sign * last_sign > 0, sign * last_sign < 0
                np.minimum(step * FASTER, LARGEST_STEP, out=step, where=kept)
                np.maximum(step * SLOWER, SMALLEST_STEP, out=step, where=flipped)
                last_sign[:] = sign * ~flipped
                parameter -= last_sign * step
        return self

    def forget(self) -> None:
        """Let the next `fit` start from other random weights."""
        self.parameters = []
        self.seed += 1_000_003

    def gradients(self, rows: Singles, targets: Singles) -> list[Singles]:
        """The slope of half the summed squared error along each parameter, by backpropagation."""
        gradients = [np.zeros_like(parameter) for parameter in self.parameters]
        for first in range(0, len(rows), CHUNK):
            *inputs, output = self._layers(rows[first : first + CHUNK])
            blame = output - targets[first : first + CHUNK, np.newaxis]  # [row, unit]
            each_row = np.ones(len(blame), np.float32)
            for layer in reversed(range(len(inputs))):
                gradients[2 * layer] += inputs[layer].T @ blame
                gradients[2 * layer + 1] += each_row @ blame
                if layer:
                    blame = blame.dot(self.parameters[2 * layer].T) * (1 - inputs[layer] ** 2)
        return gradients

    def _layers(self, rows: Singles) -> list[Singles]:
        """The scaled inputs, the values of each hidden layer, and the output."""
        layers, parameters = [rows * self.input_scale], self.parameters
        for n in range(0, len(parameters) - 2, 2):
            layers.append(np.tanh(layers[-1].dot(parameters[n]) + parameters[n + 1]))
        layers.append(layers[-1].dot(parameters[-2]) + parameters[-1])
        return layers

    def _start(self, rows: Singles) -> None:
        """Draw small random weights, and choose each input's scale from the first rows.

        An input is scaled to reach 1, but at most doubled: one that has barely moved so far may yet move a lot.
        A switch, which is only ever 0 or 1, is turned down, so that flipping it starts as a small change.
        """
        switch = np.isin(rows, (0, 1)).all(axis=0)
        scale = np.where(switch, SWITCH_SCALE, 1 / np.abs(rows).max(axis=0, initial=0.5))
        self.input_scale = scale.astype(np.float32)
        rng = np.random.default_rng(self.seed)
        for inputs, units in pairwise([rows.shape[1], *self.hidden, 1]):
            self.parameters.append(rng.normal(0, inputs**-0.5, (inputs, units)).astype(np.float32))
            self.parameters.append(rng.normal(0, 0.1, units).astype(np.float32))
