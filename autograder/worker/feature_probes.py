"""What the question `features` runs inside the worker."""

from collections.abc import Iterable
from random import Random
from typing import Any

from pacman import training
from pacman.core import Agent
from pacman.game.rules import State
from pacman.game.world import Pacman


def suggested(extractor: object) -> Any:
    return getattr(extractor, "suggested", {})


def train_in_turn(worlds: Iterable[Pacman], agent: Agent[State, str], seed: int) -> None:
    """One training game in each world."""
    rng = Random(seed)
    for world in worlds:
        training.train(world, agent, 1, rng.getrandbits(31))
