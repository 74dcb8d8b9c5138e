"""Written from the handout alone, without sight of the reference agents."""

from collections.abc import Iterator
from typing import Generic

import numpy as np

from pacman.core import MDP, A, S, Values
from pacman.sparse import ArrayValues, Floats, SparseMDP, sparse_form


class QValueIteration(Generic[S, A]):
    def __init__(self, *, discount: float = 0.9, seed: int = 0) -> None:
        self.discount = discount  # planning involves no chance, so the seed goes unused

    def state_values(self, form: SparseMDP, q: Floats) -> Floats:
        best = np.where(form.legal, q, -np.inf).max(axis=1)
        return np.where(form.legal.any(axis=1), best, 0.0)

    def sweep(self, form: SparseMDP, q: Floats) -> Floats:
        v = self.state_values(form, q)
        return (form.probability * (form.reward + self.discount * v[form.next_state])).sum(axis=2)

    def sweeps(self, mdp: MDP[S, A]) -> Iterator[Values[S]]:
        form = sparse_form(mdp)
        q = np.zeros_like(form.legal, dtype=float)
        while True:
            q = self.sweep(form, q)
            yield ArrayValues(mdp.states(), self.state_values(form, q))
