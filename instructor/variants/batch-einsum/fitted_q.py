"""Other algebra, numpy scalars, and draws from a numpy generator."""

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
    best = next_q.max(axis=1, where=legal, initial=-np.inf)
    return rewards + discount * np.nan_to_num(best, neginf=0.0)


def sample_model(mdp: MDP[S, A], draws: int, rng: Random) -> list[Transition[S, A]]:
    generator, samples = np.random.default_rng(rng.getrandbits(64)), []
    for state in mdp.states():
        for action in mdp.actions(state):
            outcomes = mdp.outcomes(state, action)
            counts = generator.multinomial(draws, [outcome.probability for outcome in outcomes])
            for (_, after, reward), count in zip(outcomes, counts):
                samples += [Transition(state, action, np.float64(reward), after, mdp.actions(after))] * count
    return samples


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
        if not (self.growing or not self.batch):
            return []
        return (
            sample_model(model_of(self.world), self.draws, Random(self.sample_rng.random()))
            if self.draws
            else self.recent
        )

    def fit_round(self) -> None:
        batch = self.batch
        self.fit(batch.rows, q_targets(batch.rewards, batch.next_q(self.predict), batch.legal, self.discount))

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
