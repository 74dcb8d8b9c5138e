"""Plain loops over single numbers."""

import numpy as np

from pacman.batch import model_of
from pacman.core import Transition


def q_targets(rewards, next_q, legal, discount):
    targets = []
    for reward, values, flags in zip(rewards, next_q, legal):
        best = None
        for q, allowed in zip(values, flags):
            if allowed and (best is None or q > best):
                best = q
        targets.append(reward if best is None else reward + discount * best)
    return np.array(targets)


def sample_model(mdp, draws, rng):
    samples = []
    for _ in range(draws):
        for state in mdp.states():
            for action in mdp.actions(state):
                outcomes, luck = mdp.outcomes(state, action), rng.random()
                for outcome in outcomes:
                    luck -= outcome.probability
                    if luck < 0:
                        break
                after = outcome.next_state
                samples.append(Transition(state, action, outcome.reward, after, list(mdp.actions(after))))
    return samples


class FittedQ:
    def new_samples(self):
        samples = []
        if self.growing or len(self.batch) == 0:
            if self.draws == 0:
                samples.extend(self.recent)
            else:
                samples.extend(sample_model(model_of(self.world), self.draws, self.sample_rng))
        return samples

    def fit_round(self):
        next_q = np.array([self.predict(rows) for rows in self.batch.next_rows])
        self.fit(self.batch.rows, q_targets(self.batch.rewards, next_q, self.batch.legal, self.discount))
