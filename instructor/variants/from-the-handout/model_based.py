"""Written from the handout alone, without sight of the reference agents."""

from collections.abc import Sequence
from random import Random
from typing import Generic

from agents.value_iteration import ValueIteration
from pacman.core import A, Outcome, S, Transition


class Model(Generic[S, A]):
    start: S

    def __init__(self) -> None:
        # Yours to fill as you like. One way: seen[state][action][next_state] = (count, sum of the rewards)
        self.seen: dict[S, dict[A, dict[S, tuple[int, float]]]] = {}

    def observe(self, transition: Transition[S, A]) -> None:
        s, a, r, s2, _ = transition
        d = self.seen.setdefault(s, {}).setdefault(a, {})
        n, total = d.get(s2, (0, 0.0))
        d[s2] = (n + 1, total + r)
        self.seen.setdefault(s2, {})

    def states(self) -> Sequence[S]:
        return list(self.seen)

    def actions(self, state: S) -> Sequence[A]:
        return list(self.seen.get(state, {}))

    def outcomes(self, state: S, action: A) -> Sequence[Outcome[S]]:
        d = self.seen[state][action]
        tries = sum(n for n, _ in d.values())
        return [Outcome(n / tries, s2, total / n) for s2, (n, total) in d.items()]


class ModelBased(Generic[S, A]):
    def __init__(
        self, *, discount: float = 0.9, planning_sweeps: int = 5, tries: int = 10, seed: int = 0
    ) -> None:
        self.discount = discount
        self.planning_sweeps = planning_sweeps
        self.tries = tries  # how often to try each action before trusting the model about it
        self.rng = Random(seed)
        self.model = Model[S, A]()
        self.values: dict[S, float] = {}  # has an entry for every state of the model
        self.tried: dict[tuple[S, A], int] = {}
        self.steps_since_plan = 0

    @property
    def planner(self) -> ValueIteration[S, A]:
        return ValueIteration(discount=self.discount)

    def plan(self) -> None:
        for _ in range(self.planning_sweeps):
            self.values = self.planner.sweep(self.model, self.values)

    def best_action(self, state: S, actions: Sequence[A]) -> A:
        known = [a for a in actions if (state, a) in self.tried]
        if not known:
            return self.rng.choice(actions)
        return max(known, key=lambda a: self.q_value(state, a))

    def q_value(self, state: S, action: A) -> float:
        if (state, action) not in self.tried:
            return 0.0
        return self.planner.q_value(self.model, self.values, state, action)

    def act(self, state: S, actions: Sequence[A]) -> A:
        unsure = [action for action in actions if self.tried.get((state, action), 0) < self.tries]
        return self.rng.choice(unsure) if unsure else self.best_action(state, actions)

    def learn(self, transition: Transition[S, A]) -> None:
        state, action, _, next_state, _ = transition
        self.model.observe(transition)
        self.tried[state, action] = self.tried.get((state, action), 0) + 1
        self.values.setdefault(state, 0.0)
        self.values.setdefault(next_state, 0.0)
        self.steps_since_plan += 1

    def end_episode(self) -> None:
        if 10 * self.steps_since_plan >= len(self.values):
            self.plan()
            self.steps_since_plan = 0
