"""Written from the handout alone, without sight of the reference agents."""


def returns(rewards, discount):
    out = []
    g = 0.0
    for r in reversed(rewards):
        g = r + discount * g
        out.append(g)
    return out[::-1]


class DirectEvaluation:
    def end_episode(self):
        gs = returns([t.reward for t in self.episode], self.discount)
        for t, g in zip(self.episode, gs):
            self.totals[t.state] += g
            self.visits[t.state] += 1
        self.episode = []

    def state_value(self, state):
        if self.visits[state] == 0:
            return 0.0
        return self.totals[state] / self.visits[state]
