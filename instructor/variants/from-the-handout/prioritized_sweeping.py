"""Written from the handout alone, without sight of the reference agents."""

from pacman.priority_queue import PriorityQueue


class CyclicSweeping:
    def sweep(self, mdp, values):
        new = dict(values)
        for s in mdp.states():
            new[s] = self.backup(mdp, new, s)
        return new


class PrioritizedSweeping:
    def predecessors(self, mdp):
        preds = {s: set() for s in mdp.states()}
        for s in mdp.states():
            for a in mdp.actions(s):
                for p, nxt, r in mdp.outcomes(s, a):
                    preds[nxt].add(s)
        return preds

    def error(self, mdp, values, state):
        return abs(self.backup(mdp, values, state) - values[state])

    def updates(self, mdp, values):
        queue = PriorityQueue()
        preds = self.predecessors(mdp)
        for s in mdp.states():
            queue.put(s, self.error(mdp, values, s))
        while queue:
            s, err = queue.pop()
            if err <= self.threshold:
                return
            values[s] = self.backup(mdp, values, s)
            yield s
            for p in preds[s]:
                queue.put(p, self.error(mdp, values, p))
