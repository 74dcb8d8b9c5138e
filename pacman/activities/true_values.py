"""The values that a learner on a grid should come to."""

from typing import Any

import numpy as np

from pacman._internal.solver import Solution
from pacman.baselines import RandomAgent
from pacman.errors import InputError
from pacman.sparse import ArrayValues, SparseMDP
from pacman.worlds.gridworld import Gridworld

MOST_STATES_SOLVED = 20_000


def true_values(world: Gridworld, agent: Any, discount: float) -> list[float] | None:
    """What a learner is trying to find, for each cell, or None if that cannot be worked out.

    A learner of Q-values is after the values of the best play. One that follows a policy is after that policy's.
    """
    follows_chance = isinstance(getattr(getattr(agent, "policy", None), "__self__", None), RandomAgent)
    if len(world.states()) > MOST_STATES_SOLVED or not (hasattr(agent, "q_value") or follows_chance):
        return None
    rules = world if hasattr(agent, "q_value") else _RandomWalk(world.grid, world.noise, world.living_reward)
    try:
        values = Solution(rules, discount).values
    except InputError:  # they grow without end
        return None
    assert isinstance(values, ArrayValues)
    return list(values.array[:-1].tolist())


class _RandomWalk(Gridworld):
    """A grid in which there is no choice: the one action of each state is a fair draw from the real ones."""

    def sparse(self) -> SparseMDP:
        form = super().sparse()
        choices = np.maximum(form.legal.sum(axis=1), 1)[:, np.newaxis, np.newaxis]
        shape = len(choices), 1, -1
        odds, ends, rewards = form.probability / choices, form.next_state, form.reward
        return SparseMDP(odds.reshape(shape), ends.reshape(shape), rewards.reshape(shape), form.legal[:, :1])
