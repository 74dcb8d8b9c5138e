"""Train and score any agent in any world."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from pacman.core import A, Agent, Environment, S, build, episode
from pacman.errors import Diverged

DIVERGED = 1e12  # no sound weight comes near this


class Result(NamedTuple):
    """How one episode went."""

    score: float
    rounds: int
    won: bool


def train(world: Environment[S, A], agent: Agent[S, A], episodes: int, seed: int = 0) -> list[Result]:
    """Let the agent explore and learn."""
    return list(islice(results(world, agent, seed, learning=True), episodes))


def evaluate(world: Environment[S, A], agent: Agent[S, A], episodes: int, seed: int = 0) -> list[Result]:
    """Score the agent's best actions, with learning off."""
    return list(islice(results(world, agent, seed, learning=False), episodes))


def results(world: Environment[S, A], agent: Agent[S, A], seed: int, *, learning: bool) -> Iterator[Result]:
    """Play one episode after another, for as long as the caller asks."""
    won = getattr(world, "won", bool)  # a bare Environment has no idea of winning
    for episode_seed in episode_seeds(seed, learning=learning):
        try:
            rewards = [step.reward for step in episode(world, agent, episode_seed, learning=learning)]
        finally:  # weights that overflow often crash the agent first, and they are the better explanation
            check_weights(agent)
        yield build(Result, (sum(rewards), len(rewards), won()))


def episode_seeds(seed: int, *, learning: bool) -> Iterator[int]:
    """A seed for each episode of a run. Scored episodes are never the ones that were trained on."""
    rng = Random(f"{'training' if learning else 'scoring'} {seed}")
    while True:
        yield rng.getrandbits(31)


def check_weights(agent: object) -> None:
    """Raise Diverged if the agent has `weights` and one of them has run away."""
    weights = getattr(agent, "weights", None)
    if weights is not None and isinstance(weights, Mapping):
        for name, weight in weights.items():
            if not abs(weight) < DIVERGED:
                raise Diverged(
                    f"The weights are diverging: {name!r} has reached {weight:.3g}. Try a lower learning_rate "
                    "or discount, or scale each feature to lie between -1 and 1."
                ) from None


def win_rate(games: Sequence[Result]) -> float:
    return sum(game.won for game in games) / len(games)


def mean_score(games: Sequence[Result]) -> float:
    return sum(game.score for game in games) / len(games)
