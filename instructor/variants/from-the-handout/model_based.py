"""Written from the handout alone, without sight of the reference agents."""

from pacman.core import Outcome


class Model:
    def observe(self, transition):
        s, a, r, s2, _ = transition
        d = self.seen.setdefault(s, {}).setdefault(a, {})
        n, total = d.get(s2, (0, 0.0))
        d[s2] = (n + 1, total + r)
        self.seen.setdefault(s2, {})

    def states(self):
        return list(self.seen)

    def actions(self, state):
        return list(self.seen.get(state, {}))

    def outcomes(self, state, action):
        d = self.seen[state][action]
        tries = sum(n for n, _ in d.values())
        return [Outcome(n / tries, s2, total / n) for s2, (n, total) in d.items()]


class ModelBased:
    def plan(self):
        for _ in range(self.planning_sweeps):
            self.values = self.planner.sweep(self.model, self.values)

    def best_action(self, state, actions):
        known = [a for a in actions if (state, a) in self.tried]
        if not known:
            return self.rng.choice(actions)
        return max(known, key=lambda a: self.q_value(state, a))
