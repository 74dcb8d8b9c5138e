"""Any MDP as numpy arrays, for planners that work on all states at once."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pacman.core import MDP, S

Floats = NDArray[np.float64]


class SparseMDP(NamedTuple):
    """Index [s, a, k] is outcome k of action a in state s, counted in the MDP's own orders.

    Only the few outcomes that can happen are stored, and not one for every next state. Places that an
    action or an outcome does not fill have probability 0. Read the arrays, and never change them.
    """

    probability: Floats  # [s, a, k]
    next_state: NDArray[np.intp]  # [s, a, k]
    reward: Floats  # [s, a, k]
    legal: NDArray[np.bool_]  # [s, a]: whether state s has an action a. All False at a terminal state.

    @staticmethod
    def empty(states: int, actions: int, outcomes: int) -> "SparseMDP":
        # Column-major order puts the long axis innermost, which makes sums over a or k several times faster.
        shape = states, actions, outcomes
        return SparseMDP(
            probability=np.zeros(shape, order="F"),
            next_state=np.zeros(shape, dtype=np.intp, order="F"),
            reward=np.zeros(shape, order="F"),
            legal=np.zeros(shape[:2], dtype=np.bool_, order="F"),
        )


def sparse_form(mdp: MDP[Any, Any]) -> SparseMDP:
    """The MDP as arrays. An MDP with a `sparse` method builds them itself."""
    if hasattr(mdp, "sparse"):
        own: SparseMDP = mdp.sparse()
        return own
    return listed_form(mdp)


def listed_form(mdp: MDP[Any, Any]) -> SparseMDP:
    """The MDP as arrays, from one outcome at a time."""
    states = mdp.states()
    number = {state: s for s, state in enumerate(states)}
    actions = [mdp.actions(state) for state in states]
    pairs = [mdp.outcomes(state, action) for state, legal in zip(states, actions) for action in legal]
    outcomes = list(chain.from_iterable(pairs))

    has_action, has_outcome = _filled(actions), _filled(pairs)
    form = SparseMDP.empty(len(states), has_action.shape[1], has_outcome.shape[1])
    form.legal[:] = has_action
    filled = np.zeros(form.reward.shape, dtype=np.bool_)
    filled[has_action] = has_outcome
    form.probability[filled] = [outcome[0] for outcome in outcomes]
    form.next_state[filled] = [number[outcome[1]] for outcome in outcomes]
    form.reward[filled] = [outcome[2] for outcome in outcomes]
    return form


def _filled(rows: Sequence[Sequence[object]]) -> NDArray[np.bool_]:
    """Which places rows of unequal length fill in a rectangle."""
    lengths = np.fromiter(map(len, rows), dtype=np.intp, count=len(rows))
    return np.arange(lengths.max(initial=1)) < lengths[:, np.newaxis]


class ArrayValues(Mapping[S, float]):
    """An array with a value for each state, which can also be read as `values[state]`."""

    def __init__(self, states: Sequence[S], array: Floats) -> None:
        self.states, self.array = states, array
        self._by_state: dict[S, float] = {}

    def __getitem__(self, state: S) -> float:
        if not self._by_state:  # most sweeps are never read by state
            self._by_state = dict(zip(self.states, self.array.tolist()))
        return self._by_state[state]

    def __iter__(self) -> Iterator[S]:
        return iter(self.states)

    def __len__(self) -> int:
        return len(self.states)
