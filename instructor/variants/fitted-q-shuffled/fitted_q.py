"""Samples in a shuffled order, rows fitted backwards, and a helper module."""

from collections.abc import Sequence
from random import Random

import numpy as np
from agents.simulator import simulate

from agents.least_squares import LeastSquares
from agents.q_learning import QLearning
from pacman.batch import Batch, Columns, Flags, Regressor, Rows, model_of
from pacman.core import MDP, A, Extractor, S, Transition
from pacman.errors import require_range
from pacman.sparse import Floats


def q_targets(rewards: Floats, next_q: Floats, legal: Flags, discount: float) -> Floats:
    return rewards + discount * np.array([max(q[allowed], default=0) for q, allowed in zip(next_q, legal)])


def sample_model(mdp: MDP[S, A], draws: int, rng: Random) -> list[Transition[S, A]]:
    pairs = [(state, action) for state in mdp.states() for action in mdp.actions(state) for _ in range(draws)]
    rng.shuffle(pairs)
    return [simulate(mdp, state, action, rng) for state, action in pairs]


class FittedQ(QLearning[S, A]):
    def __init__(
        self,
        *,
        features: Extractor[S, A],
        world: object = None,
        regressor: Regressor | None = None,
        ridge: float = 1.0,
        growing: bool = True,
        draws: int = 0,
        random_episodes: int = 1,
        rounds: int = 10,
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
        self.recent: list[Transition[S, A]] = []
        self.width = 0

    def new_samples(self) -> list[Transition[S, A]]:
        wanted = self.growing or len(self.batch) < 1
        if wanted and self.draws:
            return sample_model(model_of(self.world), self.draws, self.sample_rng)
        return self.recent[::-1] if wanted else []

    def fit_round(self) -> None:
        targets = q_targets(
            self.batch.rewards, self.batch.next_q(self.predict), self.batch.legal, self.discount
        )
        self.fit(self.batch.rows[::-1], targets[::-1])

    def learn(self, transition: Transition[S, A]) -> None:
        self.recent.append(transition)

    def end_episode(self) -> None:
        super().end_episode()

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
