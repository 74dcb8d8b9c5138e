"""Training ends with the best network that it has seen, which is seldom the last.

Each change to a network changes its policy everywhere, and can wreck a good one. So now and then the agent plays
a trial, on starts that are used neither for training nor for scoring, and the networks that did best are kept.
"""

from copy import deepcopy
from random import Random
from typing import Any

from pacman._internal.history import history_of
from pacman.core import Agent, Environment, episode

STARTS = 40
FEWEST_STARTS = 3  # after so many, a trial stops as soon as it is behind the best
CHANGES_A_TRIAL = 5  # at least; in a long run the trials are further apart
PROVEN = 20  # a network that has won so many training episodes with no change needs no trial


class BaseNetwork:
    """Training keeps the best of those attributes of an agent that are of this class. The agent need do nothing."""

    parameters: Any  # an array, or a list of arrays, that changes when it learns


class Keeper:
    """Call `after_episode` after each episode of training, and `end` before scoring or saving."""

    def __init__(self, world: Environment[Any, Any], seed: int) -> None:
        self.world, rng = world, Random(f"trials {seed}")
        # For the seed of each start: whether the best networks won from it, and their score.
        self.marks = dict.fromkeys((rng.getrandbits(31) for _ in range(STARTS)), (False, 0.0))
        self.best: dict[str, BaseNetwork] = {}
        self.latest: dict[str, BaseNetwork] = {}  # set aside while the agent has the best
        self.changes = self.untried = 0  # to the weights: in all, and since the last trial
        self.wins = 0  # in training, since the last change
        self.weights = b""  # as they were last seen

    def begin(self, agent: Agent[Any, Any], *, trained: bool) -> None:
        """Carry on from the latest networks. Any that were trained elsewhere are the ones to beat."""
        if self.latest and _weights(agent) == self.weights:
            vars(agent).update(self.latest)
        elif trained and _weights(agent) != self.weights:
            self.best = {}
            self._trial(agent)
        self.latest, self.weights = {}, _weights(agent)

    def after_episode(self, agent: Agent[Any, Any], *, won: bool) -> None:
        weights = _weights(agent)
        if weights != self.weights:
            self.weights, self.wins = weights, 0
            self.changes, self.untried = self.changes + 1, self.untried + 1
            if self.untried >= max(CHANGES_A_TRIAL, self.changes / 50):
                self._trial(agent)
        elif won:  # it is being left alone, so training itself is its trial
            self.wins, self.untried = self.wins + 1, min(self.untried, 1)

    def end(self, agent: Agent[Any, Any]) -> None:
        """Give the agent the best networks."""
        if self.best and self.wins < PROVEN:
            if self.untried:
                self._trial(agent)
            self.latest = _networks(agent)
            vars(agent).update(deepcopy(self.best))
            self.weights = _weights(agent)

    def _trial(self, agent: Agent[Any, Any]) -> None:
        """More wins are better, and then a higher score. The starts that the best lost come first."""
        self.untried, marks, lead = 0, {}, (0, 0.0)
        for seed, (best_won, best_score) in sorted(self.marks.items(), key=lambda item: item[1][0]):
            score = sum(step.reward for step in episode(self.world, agent, seed, learning=False))
            won = hasattr(self.world, "won") and self.world.won()
            marks[seed], lead = (won, score), (lead[0] + won - best_won, lead[1] + score - best_score)
            if self.best and len(marks) >= FEWEST_STARTS and lead <= (0, 0):
                return
        self.marks, self.best = marks, deepcopy(_networks(agent))


def begin_keeping(world: Environment[Any, Any], agent: Agent[Any, Any], seed: int) -> Keeper | None:
    """The keeper for a run of training, if the agent has a network. It remembers earlier runs in this world."""
    if not _networks(agent):
        return None
    history = history_of(agent)
    keeper: Keeper = (
        history.keeper if history.keeper and history.keeper.world is world else Keeper(world, seed)
    )
    history.keeper = keeper
    keeper.begin(agent, trained=history.trained > 0)
    return keeper


def _networks(agent: object) -> dict[str, BaseNetwork]:
    return {
        name: part for name, part in getattr(agent, "__dict__", {}).items() if isinstance(part, BaseNetwork)
    }


def _weights(agent: object) -> bytes:
    arrays = [network.parameters for network in _networks(agent).values()]
    return b"".join(array.tobytes() for each in arrays for array in (each if type(each) is list else [each]))
