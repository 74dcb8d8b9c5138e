class Sarsa:
    def update(self, transition, next_action):
        target = transition.reward
        if transition.next_actions:
            target += self.discount * self.table[transition.next_state, next_action]
        key = (transition.state, transition.action)
        self.table[key] = (1 - self.learning_rate) * self.table[key] + self.learning_rate * target


class ExpectedSarsa:
    def expected_value(self, state, actions):
        total = 0
        for action in actions:
            best = [a for a in actions if all(self.table[state, a] >= self.table[state, b] for b in actions)]
            chance = self.epsilon / len(actions)
            if action in best:
                chance += (1 - self.epsilon) / len(best)
            total += chance * self.table[state, action]
        return total

    def learn(self, transition):
        s, a, r, s2, actions = transition
        keep = (1 - self.learning_rate) * self.table[s, a]
        self.table[s, a] = keep + self.learning_rate * (r + self.discount * self.expected_value(s2, actions))
