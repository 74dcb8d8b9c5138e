"""A nested table whose reads insert zeros, the shared generator, and a coin on the complement of epsilon."""

import random
from collections import defaultdict


class QLearning:
    def __init__(self):
        self.q = defaultdict(lambda: defaultdict(int))

    def q_value(self, state, action):
        return self.q[state][action]

    def best_value(self, state, actions):
        best = None
        for action in actions:
            if best is None or self.q_value(state, action) > best:
                best = self.q_value(state, action)
        return 0 if best is None else best

    def best_action(self, state, actions):
        best = self.best_value(state, actions)
        return random.choice([action for action in actions if self.q_value(state, action) == best])

    def learn(self, t):
        target = t.reward
        if t.next_actions:
            target += self.discount * self.best_value(t.next_state, t.next_actions)
        keep = 1 - self.learning_rate
        self.q[t.state][t.action] = keep * self.q[t.state][t.action] + self.learning_rate * target

    def act(self, state, actions):
        greedy, wild = self.best_action(state, actions), random.choice(actions)
        return greedy if random.random() < 1 - self.epsilon else wild

    def decayed_learning_rate(self):
        return self.first_learning_rate * (self.episodes * self.decay + 1) ** -1
