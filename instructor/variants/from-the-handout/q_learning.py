"""Written from the handout alone, without sight of the reference agents."""


class QLearning:
    def q_value(self, state, action):
        return self.table.get((state, action), 0.0)

    def best_value(self, state, actions):
        return max((self.q_value(state, a) for a in actions), default=0.0)

    def best_action(self, state, actions):
        best = self.best_value(state, actions)
        return self.rng.choice([a for a in actions if self.q_value(state, a) == best])

    def learn(self, transition):
        s, a, r, s2, acts = transition
        sample = r + self.discount * self.best_value(s2, acts)
        self.table[s, a] = (1 - self.learning_rate) * self.q_value(s, a) + self.learning_rate * sample

    def act(self, state, actions):
        if self.rng.random() < self.epsilon:
            return self.rng.choice(actions)
        return self.best_action(state, actions)

    def decayed_learning_rate(self):
        return self.first_learning_rate / (1 + self.decay * self.episodes)
