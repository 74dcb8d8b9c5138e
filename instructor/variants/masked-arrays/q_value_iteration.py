"""Masked arrays, and einsum."""

import numpy as np

from pacman.sparse import sparse_form


class QValueIteration:
    def __init__(self, *, discount=0.9, seed=0):
        self.discount = discount

    def state_values(self, form, q):
        return np.ma.array(q, mask=~form.legal).max(axis=-1).filled(0)

    def sweep(self, form, q):
        ahead = np.take(self.state_values(form, q), form.next_state)
        now = np.einsum("sak,sak->sa", form.probability, form.reward)
        return now + self.discount * np.einsum("sak,sak->sa", form.probability, ahead)

    def sweeps(self, mdp):
        form = sparse_form(mdp)
        q = np.zeros(form.legal.shape)
        while True:
            q = self.sweep(form, q)
            yield dict(zip(mdp.states(), self.state_values(form, q)))
