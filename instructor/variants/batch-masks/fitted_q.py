"""Boolean masks, copies changed in place, and a pseudo-inverse."""

import numpy as np

from pacman.batch import model_of
from pacman.core import Transition


def q_targets(rewards, next_q, legal, discount):
    targets = rewards.copy()
    targets += discount * np.ma.masked_array(next_q, ~legal).max(axis=1).filled(0)
    return targets


def sample_model(mdp, draws, rng):
    pairs = [(state, action) for state in mdp.states() for action in mdp.actions(state)] * draws
    drawn = [rng.choices(each := mdp.outcomes(*pair), [p for p, _, _ in each])[0] for pair in pairs]
    return [Transition(*pair, r, after, mdp.actions(after)) for pair, (_, after, r) in zip(pairs, drawn)]


class FittedQ:
    def new_samples(self):
        if self.batch and not self.growing:
            return []
        if self.draws > 0:
            return sample_model(model_of(self.world), self.draws, self.sample_rng)
        return self.recent[:]

    def fit_round(self):
        batch = self.batch
        next_q = np.full(batch.legal.shape, np.nan)
        if batch.legal.any():
            next_q[batch.legal] = self.predict(batch.next_rows[batch.legal])
        self.fit(batch.rows.copy(), q_targets(batch.rewards, next_q, batch.legal, self.discount))
