"""The network of deep Q-learning: a state's numbers go in, and a Q-value for each action comes out."""

from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from pacman.keeper import BaseNetwork
from pacman.network import Singles

MEAN_KEPT, SQUARE_KEPT = 0.9, 0.999  # the share of each of Adam's moving averages that outlasts a step
TINY = 1e-8


class QNetwork(BaseNetwork):
    """Two hidden layers of rectified linear units, and a linear output. It learns by Adam."""

    def __init__(self, inputs: int, outputs: int, *, hidden: int, step_size: float, seed: int) -> None:
        self.sizes, self.step_size = (inputs, hidden, hidden, outputs), step_size
        count = sum((before + 1) * units for before, units in pairwise(self.sizes))
        self.parameters = np.zeros(count, np.float32)  # in one array, so that one sum moves them all
        self.mean, self.square, self.steps = np.zeros_like(self.parameters), np.zeros_like(self.parameters), 0
        rng = np.random.default_rng(abs(seed))
        for weights, _ in self._layers(self.parameters)[:-1]:  # the last stay 0: no action starts out ahead
            weights[:] = rng.normal(0, len(weights) ** -0.5, weights.shape)

    def start_at(self, level: float) -> None:
        """Make every Q-value of a new network this."""
        self._layers(self.parameters)[-1][1][:] = level

    def predict(self, vectors: ArrayLike) -> Singles:
        """The Q-values [row, action] for the states [row, input]."""
        return self._activities(vectors)[-1]

    def descend(self, vectors: ArrayLike, slopes: ArrayLike) -> None:
        """Take one step down a loss, given its slope along each number in `predict(vectors)`.

        Adam divides a moving average of each parameter's slope by the slope's usual size. So every parameter
        moves by about `step_size` at most, however steep the loss is.
        """
        gradient = self.gradient(vectors, slopes) + TINY**2  # averages that fade to 0 make arithmetic crawl
        self.steps += 1
        self.mean += (1 - MEAN_KEPT) * (gradient - self.mean)
        self.square += (1 - SQUARE_KEPT) * (gradient * gradient - self.square)
        size = self.step_size * (1 - SQUARE_KEPT**self.steps) ** 0.5 / (1 - MEAN_KEPT**self.steps)
        self.parameters -= size * self.mean / (np.sqrt(self.square) + TINY)

    def gradient(self, vectors: ArrayLike, slopes: ArrayLike) -> Singles:
        """The loss's slope along each parameter, by backpropagation."""
        gradient: Singles = np.empty_like(self.parameters)
        blame = np.asarray(slopes, np.float32)
        layers = zip(self._activities(vectors), self._layers(self.parameters), self._layers(gradient))
        for depth, (inputs, (weights, _), (along_weights, along_biases)) in reversed(list(enumerate(layers))):
            along_weights[:], along_biases[:] = inputs.T @ blame, blame.sum(axis=0)
            if depth:
                blame = (blame @ weights.T) * (inputs > 0)
        return gradient

    def _activities(self, vectors: ArrayLike) -> list[Singles]:
        """The inputs, the values of each hidden layer, and the outputs."""
        activities = [np.asarray(vectors, np.float32)]
        *hidden, (last_weights, last_biases) = self._layers(self.parameters)
        for weights, biases in hidden:
            activities.append(np.maximum(activities[-1] @ weights + biases, 0))
        return [*activities, activities[-1] @ last_weights + last_biases]

    def _layers(self, numbers: Singles) -> list[tuple[Singles, Singles]]:
        """A number for each parameter, seen as each layer's weights [input, unit] and biases [unit]."""
        layers, start = [], 0
        for inputs, units in pairwise(self.sizes):
            middle = start + inputs * units
            layers.append((numbers[start:middle].reshape(inputs, units), numbers[middle : middle + units]))
            start = middle + units
        return layers
