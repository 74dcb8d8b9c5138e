"""Reading a planner's or a learner's values for the cells of a grid."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from pacman.compass import DIRECTIONS, Cell, beside
from pacman.student_code.sanity_checks import finite, q_values
from pacman.worlds.grid import OPEN, WALL, Grid
from pacman.worlds.gridworld import Gridworld

Rows = list[list[float | None]]  # top row first, with None for a wall


def planned_values(world: Gridworld, values: Mapping[Any, float]) -> list[float]:
    """A sweep's value for each state, in the world's own order."""
    if hasattr(values, "array"):
        return list(map(float, values.array.tolist()))
    return [float(values[state]) for state in world.states()]


def has_values(agent: object) -> bool:
    return hasattr(agent, "q_value") or hasattr(agent, "state_value")


def learned_value(agent: Any, state: Any, actions: Sequence[Any]) -> float:
    """What a learner thinks a state is worth: its own estimate, or else the highest of its Q-values."""
    if actions and hasattr(agent, "state_value"):
        return finite(agent.state_value(state), "A state's value", agent.state_value)
    return max(q_values(agent, state, actions).values(), default=0.0)


def learned_values(world: Gridworld, agent: Any) -> list[float]:
    """A learner's value for each state, in the world's own order."""
    return [learned_value(agent, state, world.actions(state)) for state in world.states()]


def shown_values(world: Gridworld, agent: Any) -> list[float]:
    """A learner's value for each cell. An exit that cannot be entered, such as a cliff, shows what it pays."""
    values = learned_values(world, agent)[:-1]
    for number, reward in _closed_exits(world).items():
        values[number] = reward
    return values


@lru_cache(maxsize=8)
def _closed_exits(world: Gridworld) -> dict[int, float]:
    def is_entered(cell: Cell) -> bool:
        around = [each for way in DIRECTIONS if world.grid.tile(each := beside(cell, way)) == OPEN]
        return any(
            end == cell for each in around for way in DIRECTIONS for _, end, _ in world.outcomes(each, way)
        )

    tiles = enumerate((cell, world.grid.tile(cell)) for cell in world.grid.cells())
    return {number: tile for number, (cell, tile) in tiles if not (isinstance(tile, str) or is_entered(cell))}


def chances_of(agent: Any, state: Any, actions: Sequence[Any]) -> dict[Any, float]:
    """How likely the agent is to take each action, or nothing if it does not say."""
    if not hasattr(agent, "probabilities"):
        return {}
    found = agent.probabilities(state, actions)
    return {action: finite(p, "A probability", agent.probabilities) for action, p in found.items()}


def as_rows(grid: Grid, values: Iterable[float]) -> Rows:
    """Values in the world's own order, laid out as the grid is."""
    following = iter(values).__next__
    return [[None if tile == WALL else following() for tile in row] for row in grid.rows]
