"""A plain dictionary of weights that is replaced at each update, with a stray key in it."""


class LinearQ:
    def __init__(self):
        self.weights = {}

    def q_value(self, state, action):
        features = self.features(state, action)
        return sum(weight * features.get(name, 0) for name, weight in self.weights.items())

    def learn(self, t):
        ahead = max([self.q_value(t.next_state, action) for action in t.next_actions] or [0])
        step = self.learning_rate * (t.reward + self.discount * ahead - self.q_value(t.state, t.action))
        moved = {
            name: self.weights.get(name, 0) + step * x for name, x in self.features(t.state, t.action).items()
        }
        self.weights = {"unused": 0, **self.weights, **moved}

    def end_episode(self):
        super().end_episode()
        print(self.weights)
