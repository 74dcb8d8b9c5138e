"""A learner on a grid: each of its updates, and how far its values are from the true ones."""

from collections.abc import Sequence
from copy import copy
from math import dist, inf, sqrt
from typing import Any, NamedTuple

from pacman.activities.curve import MOST_POINTS, Points
from pacman.activities.games import Games
from pacman.activities.values import has_values, learned_value, learned_values
from pacman.core import Transition
from pacman.student_code.sanity_checks import q_values
from pacman.worlds.gridworld import EXIT, GridState, Gridworld


class Update(NamedTuple):
    """What a learner believed before one step, and what it believed after."""

    transition: Transition[GridState, str]
    of_action: bool  # it is about Q(s, a), and not V(s)
    old: float
    next_value: float
    new: float
    discount: float | None
    learning_rate: float | None


class Driven:
    """A learner whose next move a person may choose, and whose updates are noted while `watched`."""

    def __init__(self, agent: Any) -> None:
        self.agent = agent
        self.forced: str | None = None
        self.watched = False
        self.update: Update | None = None
        self.best_action, self.end_episode = agent.best_action, agent.end_episode

    def act(self, state: GridState, actions: Sequence[str]) -> Any:
        forced, self.forced = self.forced, None
        if forced is None:
            return self.agent.act(state, actions)
        return forced if forced in actions else EXIT

    def learn(self, transition: Transition[GridState, str]) -> None:
        agent = self.agent
        if not (self.watched and has_values(agent)):
            agent.learn(transition)
            return
        old, ahead = self._estimate(transition), learned_value(agent, *transition[3:])
        rates = getattr(agent, "discount", None), getattr(agent, "learning_rate", None)
        agent.learn(transition)
        self.update = Update(
            transition, hasattr(agent, "q_value"), old, ahead, self._estimate(transition), *rates
        )

    def _estimate(self, transition: Transition[GridState, str]) -> float:
        state, action = transition[:2]
        q = q_values(self.agent, state, [action])
        return q[action] if q else learned_value(self.agent, state, [action])


class Trial:
    def __init__(self, name: str, world: Gridworld, agent: Any, discount: float, seed: int) -> None:
        self.name, self.agent = name, agent
        self.games = Games(world, agent, seed=seed)
        self.driven = self.games.player = Driven(agent)
        self.errors: Points = ()  # episodes, and the root mean square of the errors after them
        self._stride = 1
        self.move_to(world, discount)

    def move_to(self, world: Gridworld, discount: float) -> None:
        """Go on learning under other rules."""
        from pacman.activities.true_values import true_values  # it needs numpy, and a planner's lab does not

        self.games.abandon()
        self.world = self.games.world = copy(world)  # each learner is in its own episode
        self.driven.update = None
        if hasattr(self.agent, "discount"):
            self.agent.discount = discount
        self.truth = true_values(world, self.agent, discount)
        self.measure()

    def hurry(self, deadline: float = inf) -> bool:
        self.driven.watched, self.driven.update = False, None
        ended = self.games.hurry(deadline)
        if ended:
            self.measure()
        return ended

    def measure(self) -> None:
        """Add a point to the curve of errors, if one is due. They grow rarer as the curve grows longer."""
        episodes = self.games.trained.games
        if self.truth is not None and episodes % self._stride == 0:
            error = dist(learned_values(self.world, self.agent)[:-1], self.truth) / sqrt(len(self.truth))
            points = [point for point in self.errors if point[0] < episodes]
            points.append((episodes, error))
            if len(points) > MOST_POINTS:
                self._stride *= 2
                points = [point for point in points if point[0] % self._stride == 0]
            self.errors = tuple(points)
