"""Reading a planner's or a learner's values for the cells of a grid."""

from collections.abc import Iterable, Mapping, Sequence
from math import isfinite
from typing import Any

from pacman.errors import AgentError
from pacman.worlds.grid import WALL, Grid
from pacman.worlds.gridworld import Gridworld

Rows = list[list[float | None]]  # top row first, with None for a wall


def number(value: Any, source: str) -> float:
    """What an agent returned, if it is a number that can be shown."""
    try:
        if isfinite(value):
            return float(value)
    except (TypeError, OverflowError):
        pass
    raise AgentError(f"{source} should be a finite number, but it is {value!r:.60}.")


def planned_values(world: Gridworld, values: Any) -> list[float]:
    """A sweep's value for each state, in the world's own order."""
    states = world.states()
    if not isinstance(values, Mapping):
        raise AgentError(f"A sweep should give a dictionary of values, but it gave {values!r:.60}.")
    if hasattr(values, "array"):
        return _numbers(states, values.array.tolist())
    try:
        return _numbers(states, [values[state] for state in states])
    except KeyError as error:
        raise AgentError(f"A sweep should give every state a value, but {error} has none.") from None


def _numbers(states: Sequence[Any], found: list[Any]) -> list[float]:
    if set(map(type, found)) == {float} and isfinite(sum(found)):
        return found
    return [number(value, f"The value of {state}") for state, value in zip(states, found)]


def has_values(agent: object) -> bool:
    return hasattr(agent, "q_value") or hasattr(agent, "state_value")


def q_values(agent: Any, state: Any, actions: Iterable[Any]) -> dict[Any, float]:
    """The agent's Q-value for each action, or nothing if it has none."""
    if not hasattr(agent, "q_value"):
        return {}
    return {action: number(agent.q_value(state, action), "A Q-value") for action in actions}


def learned_value(agent: Any, state: Any, actions: Sequence[Any]) -> float:
    """What a learner thinks a state is worth: its own estimate, or else the highest of its Q-values."""
    if actions and hasattr(agent, "state_value"):
        return number(agent.state_value(state), "A state's value")
    return max(q_values(agent, state, actions).values(), default=0.0)


def learned_values(world: Gridworld, agent: Any) -> list[float]:
    """A learner's value for each state, in the world's own order."""
    return [learned_value(agent, state, world.actions(state)) for state in world.states()]


def as_rows(grid: Grid, values: Iterable[float]) -> Rows:
    """Values in the world's own order, laid out as the grid is."""
    following = iter(values).__next__
    return [[None if tile == WALL else following() for tile in row] for row in grid.rows]
