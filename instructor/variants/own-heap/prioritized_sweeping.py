"""A heap of its own, which skips stale entries and never queues an error below the threshold."""

import heapq
import itertools


class CyclicSweeping:
    def sweep(self, mdp, values):
        values = {**values}
        for state in mdp.states():
            if mdp.actions(state):
                values.update({state: max(self.q_value(mdp, values, state, a) for a in mdp.actions(state))})
        return values


class PrioritizedSweeping:
    def predecessors(self, mdp):
        leads_to = {s: {o[1] for a in mdp.actions(s) for o in mdp.outcomes(s, a)} for s in mdp.states()}
        return {later: [s for s in mdp.states() if later in leads_to[s]] for later in mdp.states()}

    def error(self, mdp, values, state):
        gap = values[state] - self.backup(mdp, values, state)
        return max(gap, -gap)

    def updates(self, mdp, values):
        heap, latest, clock, before = [], {}, itertools.count(0, -1), self.predecessors(mdp)

        def push(states):
            for state in states:
                latest[state] = next(clock)
                if (error := self.error(mdp, values, state)) > self.threshold:
                    heapq.heappush(heap, (-error, latest[state], state))

        push(mdp.states())
        while heap:
            _, stamp, state = heapq.heappop(heap)
            if stamp == latest[state]:
                values[state] = self.backup(mdp, values, state)
                push(before[state])
                yield state
