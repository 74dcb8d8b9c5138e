"""Pictures for Jupyter: how things draw themselves, `value_table` for any values, and `show_game`."""

from collections.abc import Iterator, Mapping
from copy import copy
from itertools import accumulate, chain, count
from typing import Any, NamedTuple

from pacman.activities.moves import snapshot
from pacman.activities.sheet import Sheet, learner_sheet, plan_sheet
from pacman.activities.values import planned_values
from pacman.core import episode
from pacman.game.exact import PacmanMDP
from pacman.game.maze import Maze
from pacman.game.replay import Replay
from pacman.game.rules import State
from pacman.game.world import Pacman
from pacman.planning import Plan, is_planner, mdp_of, plan
from pacman.student_code.sanity_checks import check_sweep
from pacman.training import episode_seeds
from pacman.views.art.grid import AXIS_ROOM, draw_grid
from pacman.views.canvas import Medium, Size
from pacman.views.desktop.surface import PygameSurface, png
from pacman.views.film import Shot, film
from pacman.views.pictures import STILL_SIZE, draw_still
from pacman.worlds.grid import Grid
from pacman.worlds.gridworld import END, Gridworld

LARGEST = 760, 520
NARROWEST = 220  # which leaves room for a film's caption
CELL = 110


class Picture(NamedTuple):
    """Jupyter shows it when it is a cell's result."""

    data: bytes

    def _repr_png_(self) -> bytes:
        return self.data

    def __repr__(self) -> str:
        return f"<a picture of {len(self.data):,} bytes>"


def value_table(world: Gridworld, source: Any, *, wedges: bool = False, light: bool = False) -> Picture:
    """The values of a plan, of a learner, or in a mapping from cells. `wedges` shows Q-values instead."""
    if isinstance(source, Mapping):
        values = {END: 0.0, **source}
        check_sweep(None, world.states(), values)
        sheet = Sheet(world.grid, planned_values(world, values)[:-1])
    else:
        sheet = plan_sheet(world, source) if isinstance(source, Plan) else learner_sheet(world, source)
    return _drawn(sheet, wedges, light)


def _drawn(sheet: Sheet, wedges: bool = False, light: bool = False) -> Picture:
    grid = sheet.grid
    cell = min(CELL, LARGEST[0] / grid.width, LARGEST[1] / grid.height)
    canvas = Medium(PygameSurface, light).layer(
        (int(grid.width * cell + 8 + AXIS_ROOM), int(grid.height * cell + 2 + AXIS_ROOM))
    )
    draw_grid(canvas, canvas.area.inflate(-8, -8), sheet, wedges=wedges, axes=True)
    return Picture(png(canvas.surface))


def show_game(world: Any, agent: Any, seed: int = 0, *, light: bool = False) -> Picture:
    """A film of one game, played by the agent's best actions. The agent learns nothing from it."""
    player = plan(agent, mdp_of(world)) if is_planner(agent) else agent

    def shots() -> Iterator[Shot]:
        first, score = next(episode_seeds(seed, learning=False)), 0.0
        yield Shot(snapshot(world, world.reset(first).state))
        for steps, step in enumerate(episode(world, player, first, learning=False), start=1):
            score += step.reward
            yield Shot(snapshot(world, step.next_state), step.action, steps, score)

    return Picture(film(shots(), _size(world), getattr(world, "steps_a_second", 7), light))


def png_of(thing: Any) -> bytes | None:
    """What `_repr_png_` returns. With None, Jupyter shows text."""
    match thing:
        case Maze():
            return png_of(Pacman(thing))
        case State():
            return png_of(Pacman(thing.maze).at(thing))
        case Grid():
            return _drawn(Sheet(thing)).data
        case Replay():
            return _replayed(thing)
        case Plan(mdp=Gridworld() as world):
            return value_table(world, thing).data
        case Plan(mdp=PacmanMDP() as rules):
            return show_game(Pacman(rules.maze, rules.ghost_kind), thing).data
        case Plan():
            return show_game(copy(thing.mdp), thing).data if hasattr(thing.mdp, "reset") else None
    surface = Medium(PygameSurface).layer(_size(thing)).surface
    draw_still(surface, thing, thing.state)
    return png(surface)


def _replayed(replay: Replay) -> bytes:
    world = Pacman(replay.maze)
    scores = accumulate(each.reward for each in replay.rounds)
    shots = (
        Shot(world.at(each.state), each.move, steps, score)
        for steps, each, score in zip(count(1), replay.rounds, scores)
    )
    return film(chain([Shot(world)], shots), _size(world), world.steps_a_second)


def _size(world: Any) -> Size:
    if not isinstance(world, Pacman):
        return STILL_SIZE
    maze = world.maze
    cell = max(min(32, LARGEST[0] // maze.width, LARGEST[1] // maze.height), 1)
    return max(maze.width * cell, NARROWEST), maze.height * cell
