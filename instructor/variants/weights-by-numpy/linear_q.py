"""Dot products by numpy."""

import numpy as np


class LinearQ:
    def vectors(self, state, action):
        features = self.features(state, action)
        return (
            list(features),
            np.array([self.weights[name] for name in features]),
            np.array([*features.values()]),
        )

    def q_value(self, state, action):
        _, w, f = self.vectors(state, action)
        return w @ f

    def learn(self, transition):
        names, w, f = self.vectors(transition.state, transition.action)
        target = transition.reward + self.discount * self.best_value(*transition[3:])
        self.weights.update(zip(names, w - self.learning_rate * (w @ f - target) * f))
