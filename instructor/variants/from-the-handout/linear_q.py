"""Written from the handout alone, without sight of the reference agents."""


class LinearQ:
    def q_value(self, state, action):
        return sum(self.weights[k] * v for k, v in self.features(state, action).items())

    def learn(self, transition):
        s, a, r, s2, acts = transition
        diff = r + self.discount * self.best_value(s2, acts) - self.q_value(s, a)
        for k, v in self.features(s, a).items():
            self.weights[k] += self.learning_rate * diff * v
