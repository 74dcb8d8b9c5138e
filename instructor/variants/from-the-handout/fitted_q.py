"""Written from the handout alone, without sight of the reference agents."""

from collections.abc import Sequence
from random import Random

import numpy as np

from agents.least_squares import LeastSquares
from agents.q_learning import QLearning
from pacman.batch import Batch, Columns, Flags, Regressor, Rows, model_of
from pacman.core import MDP, A, Extractor, S, Transition
from pacman.errors import require_range
from pacman.sparse import Floats


def q_targets(rewards: Floats, next_q: Floats, legal: Flags, discount: float) -> Floats:
    best = np.where(legal, next_q, -np.inf).max(axis=1)
    return rewards + discount * np.where(legal.any(axis=1), best, 0.0)


def sample_model(mdp: MDP[S, A], draws: int, rng: Random) -> list[Transition[S, A]]:
    out = []
    for s in mdp.states():
        for a in mdp.actions(s):
            outs = mdp.outcomes(s, a)
            for p, s2, r in rng.choices(outs, weights=[o[0] for o in outs], k=draws):
                out.append(Transition(s, a, r, s2, mdp.actions(s2)))
    return out


class FittedQ(QLearning[S, A]):
    def __init__(
        self,
        *,
        features: Extractor[S, A],
        world: object = None,  # only to ask for its model
        regressor: Regressor | None = None,  # such as one of scikit-learn's, in place of LeastSquares(ridge)
        ridge: float = 1.0,
        growing: bool = True,  # or else the batch is fixed
        draws: int = 0,  # from the model, for each state and action; 0 learns from experience
        random_episodes: int = 1,
        rounds: int = 10,  # in each refit
        discount: float = 0.8,
        epsilon: float = 0.2,
        seed: int = 0,
    ) -> None:
        require_range("draws", draws, 0, 10_000)
        super().__init__(discount=discount, epsilon=epsilon, seed=seed)
        self.features, self.columns = features, Columns()
        self.regressor = LeastSquares(ridge=ridge) if regressor is None else regressor
        self.growing, self.draws, self.random_episodes, self.rounds = growing, draws, random_episodes, rounds
        self.world, self.batch = world, Batch()
        self.sample_rng = Random(f"samples {seed}")
        self.recent: list[Transition[S, A]] = []  # the experience since the last refit
        self.width = 0  # how many columns the regressor was last fitted to

    def new_samples(self) -> list[Transition[S, A]]:
        if not self.growing and len(self.batch) > 0:
            return []
        if self.draws == 0:
            return self.recent
        return sample_model(model_of(self.world), self.draws, self.sample_rng)

    def fit_round(self) -> None:
        b = self.batch
        self.fit(b.rows, q_targets(b.rewards, b.next_q(self.predict), b.legal, self.discount))

    # The rest is written for you.

    def learn(self, transition: Transition[S, A]) -> None:
        self.recent.append(transition)

    def end_episode(self) -> None:
        super().end_episode()
        # Waiting for a fiftieth of the batch in new steps keeps a long run from slowing down.
        if self.episodes >= self.random_episodes and 50 * len(self.recent) >= len(self.batch):
            self.refit()

    def refit(self) -> None:
        self.batch.add(self.new_samples(), self.rows)
        self.recent = []
        for _ in range(self.rounds if self.batch else 0):
            self.fit_round()

    def rows(self, state: S, actions: Sequence[A]) -> Rows:
        return self.columns.rows([self.features(state, action) for action in actions])

    def fit(self, rows: Floats, targets: Floats) -> None:
        self.batch.check(targets)
        self.regressor.fit(rows, targets)
        self.width = rows.shape[1]

    def predict(self, rows: Floats) -> Floats:
        if not self.width:
            return np.zeros(len(rows))
        return np.asarray(self.regressor.predict(rows[:, : self.width]), float)

    def q_value(self, state: S, action: A) -> float:
        return float(self.predict(np.array(self.rows(state, [action])))[0])

    def best_action(self, state: S, actions: Sequence[A]) -> A:
        if not self.width:
            return self.sample_rng.choice(actions)
        rows = np.array(self.rows(state, actions))[:, : self.width]
        return actions[int(self.regressor.predict(rows).argmax())]

    @property
    def weights(self) -> dict[str, float]:
        return dict(zip(self.columns.names, map(float, getattr(self.regressor, "weights", ()))))
