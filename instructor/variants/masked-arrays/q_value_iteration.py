"""Masked arrays, and einsum."""

import numpy as np


class QValueIteration:
    def state_values(self, form, q):
        return np.ma.array(q, mask=~form.legal).max(axis=-1).filled(0)

    def sweep(self, form, q):
        ahead = np.take(self.state_values(form, q), form.next_state)
        now = np.einsum("sak,sak->sa", form.probability, form.reward)
        return now + self.discount * np.einsum("sak,sak->sa", form.probability, ahead)
