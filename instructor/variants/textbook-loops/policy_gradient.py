def softmax(preferences):
    top = sorted(preferences.values())[-1]
    log_total = top + math.log(sum(math.exp(h - top) for h in preferences.values()))
    odds = {}
    for action in preferences:
        odds[action] = math.exp(preferences[action] - log_total)
    return odds


class PolicyGradient:
    def log_gradient(self, state, actions, action):
        odds, slopes = self.probabilities(state, actions), {}
        for other in actions:
            for name, value in self.features(state, other).items():
                slopes[name] = slopes.get(name, 0) + ((other == action) - odds[other]) * value
        return {name: slope for name, slope in slopes.items() if slope != 0}

    def update(self, state, actions, action, earned, t):
        slopes, expected = self.log_gradient(state, actions, action), self.baselines[state]
        size = self.learning_rate * (earned - expected) * self.discount**t
        for name in slopes:
            self.weights[name] = self.weights[name] + size * slopes[name]
        self.baselines[state] = (1 - self.baseline_rate) * expected + self.baseline_rate * earned

    def reinforce(self, steps):
        for t in range(len(steps)):
            earned = sum(self.discount**k * step[3] for k, step in enumerate(steps[t:]))
            self.update(*steps[t][:3], earned=earned, t=t)
