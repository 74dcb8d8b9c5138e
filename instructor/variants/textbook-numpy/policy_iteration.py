import numpy as np


class PolicyIteration:
    def evaluate(self, mdp, policy, values):
        states = mdp.states()
        now = np.array([values[state] for state in states])
        for _ in range(MOST_SWEEPS):
            table = dict(zip(states, now))
            before, now = now, np.array([self.backup(mdp, policy, table, state) for state in states])
            if np.abs(now - before).max() < SETTLED:
                break
        return dict(zip(states, now))

    def improve(self, mdp, policy, values):
        def choice(state):
            q = np.array([self.q_value(mdp, values, state, action) for action in mdp.actions(state)])
            if q.size and q.max() - values[state] > MARGIN:
                return {mdp.actions(state)[q.argmax()]: 1}
            return policy[state]

        return {state: choice(state) for state in mdp.states()}
