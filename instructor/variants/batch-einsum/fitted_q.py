"""Other algebra, numpy scalars, and draws from a numpy generator."""

from random import Random

import numpy as np

from pacman.batch import model_of
from pacman.core import Transition


def q_targets(rewards, next_q, legal, discount):
    best = next_q.max(axis=1, where=legal, initial=-np.inf)
    return rewards + discount * np.nan_to_num(best, neginf=0.0)


def sample_model(mdp, draws, rng):
    generator, samples = np.random.default_rng(rng.getrandbits(64)), []
    for state in mdp.states():
        for action in mdp.actions(state):
            outcomes = mdp.outcomes(state, action)
            counts = generator.multinomial(draws, [outcome.probability for outcome in outcomes])
            for (_, after, reward), count in zip(outcomes, counts):
                samples += [Transition(state, action, np.float64(reward), after, mdp.actions(after))] * count
    return samples


class FittedQ:
    def new_samples(self):
        if not (self.growing or not self.batch):
            return []
        return (
            sample_model(model_of(self.world), self.draws, Random(self.sample_rng.random()))
            if self.draws
            else self.recent
        )

    def fit_round(self):
        batch = self.batch
        self.fit(batch.rows, q_targets(batch.rewards, batch.next_q(self.predict), batch.legal, self.discount))
