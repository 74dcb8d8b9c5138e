"""numpy throughout: its scalars, its strings, and one weighted draw for the whole policy."""

import numpy as np


class QLearning:
    def __init__(self):
        self.generator = np.random.default_rng(self.rng.getrandbits(32))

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
