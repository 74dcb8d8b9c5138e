class PolicyIteration:
    def q_value(self, mdp, values, state, action):
        outcomes = mdp.outcomes(state, action)
        paid = sum(o.probability * o.reward for o in outcomes)
        return paid + self.discount * sum(o.probability * values[o.next_state] for o in outcomes)

    def backup(self, mdp, policy, values, state):
        total = 0
        for action in mdp.actions(state):
            total += policy[state].get(action, 0) * self.q_value(mdp, values, state, action)
        return total

    def evaluate(self, mdp, policy, values):
        values, sweeps, delta = dict(values), 0, 1
        while delta >= SETTLED and sweeps < MOST_SWEEPS:
            sweeps, delta = sweeps + 1, 0
            for state in mdp.states():  # in place, as in the book
                before = values[state]
                values[state] = self.backup(mdp, policy, values, state)
                delta = max(delta, abs(before - values[state]))
        return values

    def improve(self, mdp, policy, values):
        new = {}
        for state in mdp.states():
            new[state] = dict(policy[state])
            best = self.backup(mdp, policy, values, state) + MARGIN
            for action in reversed(mdp.actions(state)):
                if self.q_value(mdp, values, state, action) > best:
                    best = self.q_value(mdp, values, state, action)
                    new[state] = {other: int(other == action) for other in mdp.actions(state)}
        return new

    def sweeps(self, mdp):
        old, policy = None, random_policy(mdp)
        while policy != old:
            values = self.evaluate(mdp, policy, dict.fromkeys(mdp.states(), 0))
            yield values
            old, policy = policy, self.improve(mdp, policy, values)
