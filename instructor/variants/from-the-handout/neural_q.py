"""Written from the handout alone, without sight of the reference agents."""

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
    worth = np.where(terminal, rewards, rewards / (1 - discount))
    return worth.min(), worth.max()


class NeuralQ(FittedQ[S, A]):
    world: World[S, A]

    def __init__(
        self,
        *,
        world: World[S, A],
        regressor: Regressor | None = None,  # such as one of scikit-learn's, in place of the network
        hidden: int = 20,  # units in each of the network's two hidden layers
        epochs: int = 30,  # Rprop steps in each round
        rounds: int = 2,  # in each refit
        random_episodes: int = 30,
        capacity: int = 3_000,  # of the batch
        patience: int = 0,  # start afresh after this many episodes short of the best score; 0 never does
        discount: float = 0.97,
        epsilon: float = 0.03,
        seed: int = 0,
    ) -> None:
        require_range("hidden", hidden, 1, 1_000)
        require_range("patience", patience, 0, 1_000_000)
        super().__init__(
            features=None,  # type: ignore[arg-type]  # `rows` takes their place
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
        self.low = self.high = 0.0  # the value range
        self.score = 0.0  # in this episode

    def rows(self, state: S, actions: Sequence[A]) -> Rows:
        vec = list(self.world.vector(state))
        return [vec + [1 if a == b else 0 for b in self.world.all_actions] for a in actions]

    def to_outputs(self, targets: Floats) -> Floats:
        if self.high == self.low:
            return np.zeros_like(targets)
        return 2 * (targets - self.low) / (self.high - self.low) - 1

    def to_values(self, outputs: Floats) -> Floats:
        return self.low + (np.clip(outputs, -1, 1) + 1) / 2 * (self.high - self.low)

    # The rest is written for you.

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
            del self.recent[: -self.batch.capacity // 2]  # no more than the batch would keep
            return
        if self.width and self.coach.giving_up:
            self.batch.rewind()
            self.recent, self.width = [], 0
            if isinstance(self.regressor, Network):
                self.regressor.forget()
        self.coach.refitted(afresh=not self.width)
        super().refit()
