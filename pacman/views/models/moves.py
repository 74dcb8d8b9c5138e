"""One step of a game, with the agent's reasons for it."""

from collections.abc import Mapping, Sequence
from copy import copy
from typing import Any, NamedTuple

from pacman.student_code.sanity_checks import finite
from pacman.worlds.robot import Robot

MOVE_NAMES = {"N": "↑ north", "S": "↓ south", "E": "→ east", "W": "← west", "-": "• stay"}


class Shot(NamedTuple):
    """A world at one moment. It can still be drawn after the world has moved on."""

    world: Any
    state: Any
    image: Any = None  # an RGB array, from a world that draws itself


class Term(NamedTuple):
    name: str
    feature: float
    weight: float


class Move(NamedTuple):
    before: Shot
    after: Shot
    action: Any
    actions: Sequence[Any]  # the legal ones
    reward: float
    q: Mapping[Any, float]  # as they stood when the agent chose
    terms: Mapping[Any, Sequence[Term]]  # for each action, if the agent is linear
    learning: bool
    game: int  # from 1, counting training games and scored games apart
    round: int
    score: float  # after the move
    ending: str  # "won", "lost" or "stopped", if the move was the game's last
    trail: Sequence[Any]  # for each round of the game, what is needed to play it again


def shot_of(world: Any, state: Any) -> Shot:
    if isinstance(world, Robot):
        twin = copy(world)
        twin.state = state
        return Shot(twin, state)
    return Shot(world, state, world.render() if hasattr(world, "render") else None)


def terms_of(agent: Any, state: Any, actions: Sequence[Any]) -> dict[Any, list[Term]]:
    """A linear agent's features for each action, each beside its weight."""
    weights = getattr(agent, "weights", None)
    if not (isinstance(weights, Mapping) and callable(getattr(agent, "features", None))):
        return {}
    return {
        action: [
            Term(str(name), finite(value, f"The feature {name!r}"), finite(weights.get(name, 0), "A weight"))
            for name, value in agent.features(state, action).items()
        ]
        for action in actions
    }


def action_name(action: Any) -> str:
    return MOVE_NAMES.get(action, str(action))
