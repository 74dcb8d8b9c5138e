"""Explicit loops, a copied table, the integer 0, and ties that go to the last action."""


class ValueIteration:
    def q_value(self, mdp, values, state, action):
        now = later = 0
        for outcome in mdp.outcomes(state, action):
            now += outcome.probability * outcome.reward
            later += outcome.probability * values[outcome.next_state]
        return now + later * self.discount

    def backup(self, mdp, values, state):
        if len(mdp.actions(state)) == 0:
            return 0
        best = float("-inf")
        for action in mdp.actions(state):
            best = max(best, self.q_value(mdp, values, state, action))
        return best

    def sweep(self, mdp, values):
        new = values.copy()
        for state in mdp.states():
            new[state] = self.backup(mdp, values, state)
        return new

    def best_action(self, mdp, values, state):
        choice, best = None, float("-inf")
        for action in mdp.actions(state):
            q = self.q_value(mdp, values, state, action)
            if q >= best:
                choice, best = action, q
        return choice
