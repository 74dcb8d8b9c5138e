"""One step of a game, with the agent's reasons for it."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, NamedTuple

from pacman.student_code.sanity_checks import Term

MOVE_NAMES = {"N": "↑ north", "S": "↓ south", "E": "→ east", "W": "← west", "-": "• stay"}


class Rendering(NamedTuple):
    """What is kept of a world that is not ours."""

    state: Any
    image: Any  # an RGB array, if the world draws itself


class Choice(NamedTuple):
    """The reasons for a move that was made elsewhere, as in the grader. The fields are those of a Move."""

    action: Any
    q: Mapping[Any, float]
    terms: Mapping[Any, Sequence[Term]]
    learning: bool = False
    chances: Mapping[Any, float] = MappingProxyType({})


class Move(NamedTuple):
    before: Any  # a snapshot of the world
    after: Any
    action: Any
    actions: Sequence[Any]  # the legal ones
    reward: float
    q: Mapping[Any, float]  # as they stood when the agent chose
    chances: Mapping[Any, float]  # the same for a policy's probabilities
    terms: Mapping[Any, Sequence[Term]]  # for each action, if the agent is linear
    learning: bool
    game: int  # from 1, counting training games and scored games apart
    round: int
    score: float  # after the move
    ending: str  # "won", "lost" or "stopped", if the move was the game's last
    trail: Sequence[Any]  # for each round of the game, what is needed to play it again


def snapshot(world: Any, state: Any) -> Any:
    """A world at a state. It can still be drawn after the world itself has moved on."""
    if hasattr(world, "render"):
        return Rendering(state, world.render())
    return world.at(state) if hasattr(world, "at") else Rendering(state, None)


def action_name(action: Any) -> str:
    return MOVE_NAMES.get(action, str(action))
