"""Breaks ties in one pass, by reservoir sampling, and keeps its table in a Counter."""

import math
import random
from collections import Counter
from typing import Generic

from pacman.core import A, S


class QLearning(Generic[S, A]):
    def __init__(self, *, discount=0.8, learning_rate=0.2, epsilon=0.05, decay=0.0, seed=0):
        self.discount, self.epsilon, self.decay, self.episodes = discount, epsilon, decay, 0
        self.learning_rate = self.first_learning_rate = learning_rate
        self.rng, self.estimates = random.Random(seed), Counter()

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

    def end_episode(self):
        self.episodes += 1
        if self.decay:
            self.learning_rate = self.decayed_learning_rate()
