"""Keeps every step, and works the model out when asked, as a generator."""

from statistics import mean

from agents.value_iteration import ValueIteration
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
    def __init__(self, *, discount=0.9, planning_sweeps=5, seed=0):
        self.discount, self.planning_sweeps, self.model, self.values = discount, planning_sweeps, Model(), {}

    def learn(self, transition):
        self.model.observe(transition)
        self.values = {transition.state: 0, transition.next_state: 0, **self.values}

    def end_episode(self):
        done = 0
        while done < self.planning_sweeps:
            self.values, done = (
                ValueIteration(discount=self.discount).sweep(self.model, self.values),
                done + 1,
            )

    def q_value(self, state, action):
        return ValueIteration(discount=self.discount).q_value(self.model, self.values, state, action)

    def best_action(self, state, actions):
        return max(
            actions, key=lambda a: self.q_value(state, a) if a in self.model.actions(state) else -1e999
        )
