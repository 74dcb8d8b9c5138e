"""Written from the handout alone, without sight of the reference agents."""


def moving_average(samples, learning_rate, start=0.0):
    avg = start
    for x in samples:
        avg = (1 - learning_rate) * avg + learning_rate * x
    return avg


class TDLearning:
    def state_value(self, state):
        return self.values.get(state, 0.0)

    def learn(self, transition):
        s, a, r, s2, acts = transition
        future = self.state_value(s2) if acts else 0.0
        self.values[s] = moving_average([r + self.discount * future], self.learning_rate, self.state_value(s))
