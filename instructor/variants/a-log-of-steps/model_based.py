"""Keeps every step, and works the model out when asked, as a generator."""

from statistics import mean

from pacman.core import Outcome


class Model:
    def __init__(self):
        self.log = []

    def observe(self, transition):
        self.log.insert(0, transition)

    def states(self):
        return tuple(dict.fromkeys([t.next_state for t in self.log] + [t.state for t in self.log]))

    def actions(self, state):
        return tuple(dict.fromkeys(t.action for t in self.log if t.state == state))

    def outcomes(self, state, action):
        tries = [t for t in self.log if (t.state, t.action) == (state, action)]
        for after in dict.fromkeys(t.next_state for t in tries):
            rewards = [t.reward for t in tries if t.next_state == after]
            yield Outcome(len(rewards) / len(tries), after, mean(rewards))


class ModelBased:
    def plan(self):
        values, planner = self.values, self.planner
        for _ in range(self.planning_sweeps):
            values = {state: planner.backup(self.model, values, state) for state in self.model.states()}
        self.values = values

    def best_action(self, state, actions):
        return max(
            actions, key=lambda a: self.q_value(state, a) if a in self.model.actions(state) else -1e999
        )
