class DoubleQ:
    def q_value(self, state, action):
        return 0.5 * self.first.get((state, action), 0) + 0.5 * self.second.get((state, action), 0)

    def update(self, learner, judge, transition):
        target, picks, best = transition.reward, [], float("-inf")
        for action in transition.next_actions:
            q = learner[transition.next_state, action]
            if q > best:
                picks, best = [], q
            if q == best:
                picks.append(action)
        if picks:
            target += self.discount * judge.get((transition.next_state, self.rng.choice(picks)), 0)
        key = transition[:2]
        learner[key] = (1 - self.learning_rate) * learner[key] + self.learning_rate * target

    def learn(self, transition):
        tables = [self.first, self.second]
        self.rng.shuffle(tables)
        self.update(learner=tables[0], judge=tables[1], transition=transition)
