import numpy as np


class ExpectedSarsa:
    def expected_value(self, state, actions):
        if len(actions) == 0:
            return 0
        q = np.array([self.q_value(state, action) for action in actions])
        odds = np.full(len(q), self.epsilon / len(q))
        odds[q.argmax()] += 1 - self.epsilon
        return odds @ q
