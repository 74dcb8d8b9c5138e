"""No queue: a table of errors, searched each time."""

from collections import defaultdict


class CyclicSweeping:
    def sweep(self, mdp, values):
        result = defaultdict(float, values)
        for state in list(mdp.states()):
            result[state] += self.backup(mdp, result, state) - result[state]
        return result


class PrioritizedSweeping:
    def predecessors(self, mdp):
        arrows = [(s, o.next_state) for s in mdp.states() for a in mdp.actions(s) for o in mdp.outcomes(s, a)]
        return {state: frozenset(start for start, end in arrows if end == state) for state in mdp.states()}

    def error(self, mdp, values, state):
        return abs(values[state] - self.backup(mdp, values, state))

    def updates(self, mdp, values):
        before = self.predecessors(mdp)
        errors = {state: self.error(mdp, values, state) for state in mdp.states()}
        while max(errors.values()) > self.threshold:
            worst = max(reversed(errors), key=errors.get)
            values[worst] = self.backup(mdp, values, worst)
            yield worst
            errors.update({state: self.error(mdp, values, state) for state in before[worst] | {worst}})
