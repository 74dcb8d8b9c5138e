"""Train and score any agent in any world."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from pacman.core import A, Agent, Environment, S, build, episode
from pacman.student_code.sanity_checks import check_weights, diagnose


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
            check_weights(agent)
        except Exception as error:
            diagnose(error, world, agent, learning=learning)
            raise
        yield build(Result, (sum(rewards), len(rewards), won()))


def episode_seeds(seed: int, *, learning: bool) -> Iterator[int]:
    """A seed for each episode of a run. Scored episodes are never the ones that were trained on."""
    rng = Random(f"{'training' if learning else 'scoring'} {seed}")
    while True:
        yield rng.getrandbits(31)


def win_rate(games: Sequence[Result]) -> float:
    return sum(game.won for game in games) / len(games)


def mean_score(games: Sequence[Result]) -> float:
    return sum(game.score for game in games) / len(games)
