import numpy as np


def argmax(scores, rng):
    values = np.array(list(scores.values()))
    return list(scores)[rng.choice(np.flatnonzero(values == values.max()))]


class Bandit:
    def act(self, state, actions):
        if np.random.rand() < self.epsilon:
            return np.random.choice(actions)
        return self.best_action(state, actions)


class UCB:
    def upper_bound(self, state, action):
        if not self.counts[action]:
            return np.inf
        t = 1 + np.sum(list(self.counts.values()))
        return self.q_value(state, action) + self.confidence * np.sqrt(np.log(t) / self.counts[action])
