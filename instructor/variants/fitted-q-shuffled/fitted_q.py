"""Samples in a shuffled order, rows fitted backwards, and a helper module."""

import numpy as np
from agents.simulator import simulate

from pacman.batch import model_of


def q_targets(rewards, next_q, legal, discount):
    return rewards + discount * np.array([max(q[allowed], default=0) for q, allowed in zip(next_q, legal)])


def sample_model(mdp, draws, rng):
    pairs = [(state, action) for state in mdp.states() for action in mdp.actions(state) for _ in range(draws)]
    rng.shuffle(pairs)
    return [simulate(mdp, state, action, rng) for state, action in pairs]


class FittedQ:
    def new_samples(self):
        wanted = self.growing or len(self.batch) < 1
        if wanted and self.draws:
            return sample_model(model_of(self.world), self.draws, self.sample_rng)
        return self.recent[::-1] if wanted else []

    def fit_round(self):
        targets = q_targets(
            self.batch.rewards, self.batch.next_q(self.predict), self.batch.legal, self.discount
        )
        self.fit(self.batch.rows[::-1], targets[::-1])
