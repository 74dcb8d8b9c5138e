"""Flat counters, sets for collections, and the last of any tie."""

from collections import Counter

from pacman.core import Outcome


class Model:
    def __init__(self):
        self.n, self.paid = Counter(), Counter()

    def observe(self, t):
        self.n[t.state, t.action, t.next_state] += 1
        self.paid[t.state, t.action, t.next_state] += t.reward

    def states(self):
        return {state for s, _, after in self.n for state in (s, after)}

    def actions(self, state):
        return {a for s, a, _ in self.n if s == state}

    def outcomes(self, state, action):
        keys = [key for key in self.n if key[:2] == (state, action)]
        total = sum(self.n[key] for key in keys)
        return [Outcome(self.n[key] / total, key[2], self.paid[key] / self.n[key]) for key in keys]


class ModelBased:
    def plan(self):
        for _ in range(self.planning_sweeps):
            self.values.update(self.planner.sweep(self.model, self.values))

    def best_action(self, state, actions):
        tried = self.model.actions(state) & set(actions)
        return sorted(tried, key=lambda action: self.q_value(state, action))[-1] if tried else actions[0]
