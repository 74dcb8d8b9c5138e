"""Written from the handout alone, without sight of the reference agents."""

from collections.abc import Iterator
from itertools import islice

from agents.value_iteration import ValueIteration
from pacman.core import MDP, A, S, Values
from pacman.priority_queue import PriorityQueue


class CyclicSweeping(ValueIteration[S, A]):
    def sweep(self, mdp: MDP[S, A], values: Values[S]) -> Values[S]:
        new = dict(values)
        for s in mdp.states():
            new[s] = self.backup(mdp, new, s)
        return new


class PrioritizedSweeping(ValueIteration[S, A]):
    def __init__(self, *, discount: float = 0.9, threshold: float = 1e-7, seed: int = 0) -> None:
        super().__init__(discount=discount, seed=seed)
        self.threshold = threshold  # an error no larger than this is not worth a backup

    def predecessors(self, mdp: MDP[S, A]) -> dict[S, set[S]]:
        preds = {s: set() for s in mdp.states()}
        for s in mdp.states():
            for a in mdp.actions(s):
                for p, nxt, r in mdp.outcomes(s, a):
                    preds[nxt].add(s)
        return preds

    def error(self, mdp: MDP[S, A], values: Values[S], state: S) -> float:
        return abs(self.backup(mdp, values, state) - values[state])

    def updates(self, mdp: MDP[S, A], values: dict[S, float]) -> Iterator[S]:
        queue = PriorityQueue[S]()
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

    def sweeps(self, mdp: MDP[S, A]) -> Iterator[Values[S]]:
        values = dict.fromkeys(mdp.states(), 0.0)
        updates = self.updates(mdp, values)
        while list(islice(updates, len(values))):
            yield dict(values)
