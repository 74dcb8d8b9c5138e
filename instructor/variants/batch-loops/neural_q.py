"""Plain loops over single numbers."""

from collections.abc import Sequence

import numpy as np

from agents.fitted_q import FittedQ
from pacman.batch import Batch, Flags, Regressor, Rows
from pacman.coach import Coach
from pacman.core import A, S, Transition, World
from pacman.errors import InputError, require_range
from pacman.network import Network
from pacman.sparse import Floats


def value_range(rewards: Floats, terminal: Flags, discount: float) -> tuple[float, float]:
    low, high = float("inf"), float("-inf")
    for worth, last in zip(rewards, terminal):
        if not last:
            worth = worth / (1 - discount)
        low, high = min(low, worth), max(high, worth)
    return low, high


class NeuralQ(FittedQ[S, A]):
    world: World[S, A]

    def __init__(
        self,
        *,
        world: World[S, A],
        regressor: Regressor | None = None,
        hidden: int = 20,
        epochs: int = 30,
        rounds: int = 2,
        random_episodes: int = 30,
        capacity: int = 3_000,
        patience: int = 0,
        discount: float = 0.97,
        epsilon: float = 0.03,
        seed: int = 0,
    ) -> None:
        require_range("hidden", hidden, 1, 1_000)
        require_range("patience", patience, 0, 1_000_000)
        super().__init__(
            features=None,  # type: ignore[arg-type]
            world=world,
            regressor=Network(hidden=(hidden, hidden), epochs=epochs, seed=seed)
            if regressor is None
            else regressor,
            rounds=rounds,
            random_episodes=random_episodes,
            discount=discount,
            epsilon=epsilon,
            seed=seed,
        )
        self.batch, self.coach = Batch(capacity, favour_endings=True), Coach(patience)
        self.low = self.high = 0.0
        self.score = 0.0

    def rows(self, state: S, actions: Sequence[A]) -> Rows:
        rows = []
        for action in actions:
            row = list(self.world.vector(state))
            for other in self.world.all_actions:
                row.append(1 if other == action else 0)
            rows.append(row)
        return rows

    def to_outputs(self, targets: Floats) -> Floats:
        outputs = []
        for target in targets:
            outputs.append(
                2 * (target - self.low) / (self.high - self.low) - 1 if self.high > self.low else 0
            )
        return np.array(outputs)

    def to_values(self, outputs: Floats) -> Floats:
        held = [min(max(output, -1), 1) for output in outputs]
        return np.array([self.low + (each + 1) / 2 * (self.high - self.low) for each in held])

    def fit_round(self) -> None:
        if self.discount >= 1:
            raise InputError("neural-q needs a discount below 1, or its values have no range. Try 0.97.")
        self.low, self.high = value_range(self.batch.rewards, self.batch.terminal, self.discount)
        super().fit_round()

    def fit(self, rows: Floats, targets: Floats) -> None:
        super().fit(rows, self.to_outputs(targets))

    def predict(self, rows: Floats) -> Floats:
        return self.to_values(super().predict(rows))

    def learn(self, transition: Transition[S, A]) -> None:
        super().learn(transition)
        self.score += transition.reward

    def end_episode(self) -> None:
        self.coach.note(self.score)
        self.score = 0.0
        super().end_episode()

    def refit(self) -> None:
        if self.width and self.coach.content:
            del self.recent[: -self.batch.capacity // 2]
            return
        if self.width and self.coach.giving_up:
            self.batch.rewind()
            self.recent, self.width = [], 0
            if isinstance(self.regressor, Network):
                self.regressor.forget()
        self.coach.refitted(afresh=not self.width)
        super().refit()
