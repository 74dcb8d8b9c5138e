def argmax(scores, rng):
    order = list(scores)
    rng.shuffle(order)
    best = order[0]
    for action in order:
        if scores[action] > scores[best]:
            best = action
    return best


class Bandit:
    def q_value(self, state, action):
        if action in self.estimates:
            return self.estimates[action]
        return self.first_estimate

    def learn(self, transition):
        arm = transition.action
        before, n = self.q_value(None, arm), self.counts[arm]
        if self.learning_rate == 0:
            self.estimates[arm] = (before * n + transition.reward) / (n + 1)
        else:
            self.estimates[arm] = (1 - self.learning_rate) * before + self.learning_rate * transition.reward
        self.counts[arm] = n + 1

    def act(self, state, actions):
        greedy, anything = self.best_action(state, actions), actions[self.rng.randrange(len(actions))]
        return greedy if self.rng.random() >= self.epsilon else anything


class UCB:
    def upper_bound(self, state, action):
        pulls = 0
        for count in self.counts.values():
            pulls += count
        if action not in self.estimates:
            return float("inf")
        return self.estimates[action] + self.confidence * (math.log(pulls + 1) / self.counts[action]) ** 0.5
