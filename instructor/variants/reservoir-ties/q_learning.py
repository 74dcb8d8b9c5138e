"""Breaks ties in one pass, by reservoir sampling, and keeps its table in a Counter."""

import math
from collections import Counter


class QLearning:
    def __init__(self):
        self.estimates = Counter()

    def q_value(self, state, action):
        return self.estimates[state, action]

    def best_action(self, state, actions):
        chosen, best, tied = None, -math.inf, 0
        for action in actions:
            q = self.q_value(state, action)
            if q > best:
                best, tied = q, 0
            if q == best:
                tied += 1
                chosen = action if self.rng.randrange(tied) == 0 else chosen
        return chosen

    def best_value(self, state, actions):
        return self.q_value(state, self.best_action(state, actions)) if actions else 0

    def learn(self, transition):
        state, action, reward, next_state, next_actions = transition
        future = self.best_value(next_state, next_actions)
        self.estimates[state, action] -= self.learning_rate * (
            self.q_value(state, action) - reward - self.discount * future
        )

    def act(self, state, actions):
        (explore,) = self.rng.choices([True, False], [self.epsilon, 1 - self.epsilon])
        return self.rng.choice(actions) if explore else self.best_action(state, actions)

    def decayed_learning_rate(self):
        return 1 / (1 / self.first_learning_rate + self.decay * self.episodes / self.first_learning_rate)
