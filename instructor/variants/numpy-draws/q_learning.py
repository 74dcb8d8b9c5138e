"""numpy throughout: its scalars, its strings, and one weighted draw for the whole policy."""

from typing import Generic

import numpy as np

from pacman.core import A, S


class QLearning(Generic[S, A]):
    def __init__(self, *, discount=0.8, learning_rate=0.2, epsilon=0.05, decay=0.0, seed=0):
        self.discount, self.epsilon, self.decay, self.episodes = discount, epsilon, decay, 0
        self.learning_rate = self.first_learning_rate = learning_rate
        self.generator, self.table = np.random.default_rng(seed), {}

    def q_value(self, state, action):
        return self.table.get((state, action), np.float64(0))

    def row(self, state, actions):
        return np.array([self.q_value(state, action) for action in actions])

    def best_value(self, state, actions):
        return self.row(state, actions).max() if len(actions) else np.float32(0)

    def best_action(self, state, actions):
        row = self.row(state, actions)
        return self.generator.choice(np.array(actions)[row == row.max()])

    def learn(self, transition):
        state, action, reward, next_state, next_actions = transition
        ends = [
            self.q_value(state, action),
            reward + self.discount * self.best_value(next_state, next_actions),
        ]
        self.table[state, action] = np.dot([1 - self.learning_rate, self.learning_rate], ends)

    def act(self, state, actions):
        row = self.row(state, actions)
        best = row == row.max()
        return self.generator.choice(
            actions, p=self.epsilon / len(row) + (1 - self.epsilon) * best / best.sum()
        )

    def decayed_learning_rate(self):
        return np.divide(self.first_learning_rate, 1 + self.decay * self.episodes)

    def end_episode(self):
        self.episodes += 1
        if self.decay:
            self.learning_rate = self.decayed_learning_rate()
