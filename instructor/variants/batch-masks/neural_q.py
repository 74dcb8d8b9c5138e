"""Boolean masks, copies changed in place, and a pseudo-inverse."""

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
    worth = rewards.copy()
    worth[~terminal] /= 1 - discount
    return worth.min(), worth.max()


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
        known = list(self.world.all_actions)
        switches = np.eye(len(known))[[known.index(action) for action in actions]]
        return np.hstack([np.tile(self.world.vector(state), (len(actions), 1)), switches])

    def to_outputs(self, targets: Floats) -> Floats:
        outputs = np.zeros_like(targets)
        if self.high != self.low:
            outputs += (targets - (self.low + self.high) / 2) / ((self.high - self.low) / 2)
        return outputs

    def to_values(self, outputs: Floats) -> Floats:
        values = (self.low + self.high) / 2 + outputs * (self.high - self.low) / 2
        values[outputs > 1] = self.high
        values[outputs < -1] = self.low
        return values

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
