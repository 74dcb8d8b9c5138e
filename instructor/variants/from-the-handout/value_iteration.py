"""Written from the handout alone, without sight of the reference agents."""


class ValueIteration:
    def q_value(self, mdp, values, state, action):
        total = 0.0
        for prob, nxt, reward in mdp.outcomes(state, action):
            total += prob * (reward + self.discount * values[nxt])
        return total

    def backup(self, mdp, values, state):
        actions = mdp.actions(state)
        if not actions:
            return 0.0
        return max(self.q_value(mdp, values, state, a) for a in actions)

    def sweep(self, mdp, values):
        new = {}
        for s in mdp.states():
            new[s] = self.backup(mdp, values, s)
        return new

    def best_action(self, mdp, values, state):
        if not mdp.actions(state):
            return None
        return max(mdp.actions(state), key=lambda a: self.q_value(mdp, values, state, a))
