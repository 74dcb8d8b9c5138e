"""The values that a learner should come to, and how far it is from them."""

from collections.abc import Sequence
from math import dist, sqrt
from typing import Any

import numpy as np

from pacman._internal.solver import Solution
from pacman.activities.values import learned_value, shown_values
from pacman.baselines import RandomAgent
from pacman.core import MDP
from pacman.errors import InputError
from pacman.planning import Plan
from pacman.sparse import SparseMDP, sparse_form
from pacman.worlds.gridworld import Gridworld

MOST_STATES_SOLVED = 20_000


def has_true_values(agent: Any) -> bool:
    """A learner of Q-values aims at the values of the best play. One that plays at random aims at its own."""
    plays_at_random = isinstance(getattr(getattr(agent, "policy", None), "__self__", None), RandomAgent)
    return hasattr(agent, "q_value") or plays_at_random


def true_values(mdp: MDP[Any, Any], agent: Any, discount: float) -> list[float] | None:
    """What a learner is trying to find, for each state but the terminal ones, or None if that cannot be worked out."""
    if len(mdp.states()) > MOST_STATES_SOLVED or not has_true_values(agent):
        return None
    rules: Any = mdp if hasattr(agent, "q_value") else _NoChoice(mdp)
    try:
        values = Solution(rules, discount).values
    except InputError:  # they grow without end
        return None
    return [values[state] for state in _live_states(mdp)]


def value_error(mdp: MDP[Any, Any], agent: Any, truth: Sequence[float]) -> float:
    """The root mean square of the errors in an agent's values."""
    if isinstance(agent, Plan):
        values = [agent.values[state] for state in _live_states(mdp)]
    elif isinstance(mdp, Gridworld):
        values = shown_values(mdp, agent)
    else:
        values = [learned_value(agent, state, mdp.actions(state)) for state in _live_states(mdp)]
    return dist(values, truth) / sqrt(len(truth))


def _live_states(mdp: MDP[Any, Any]) -> list[Any]:
    return [state for state in mdp.states() if mdp.actions(state)]


class _NoChoice:
    """An MDP, as far as the solver needs one. The one action of each state is a fair draw from the real ones."""

    def __init__(self, mdp: MDP[Any, Any]) -> None:
        self.mdp, self.states = mdp, mdp.states

    def sparse(self) -> SparseMDP:
        form = sparse_form(self.mdp)
        choices = np.maximum(form.legal.sum(axis=1), 1)[:, np.newaxis, np.newaxis]
        shape = len(choices), 1, -1
        odds, ends, rewards = form.probability / choices, form.next_state, form.reward
        return SparseMDP(odds.reshape(shape), ends.reshape(shape), rewards.reshape(shape), form.legal[:, :1])
