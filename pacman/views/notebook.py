"""Pictures for Jupyter. States, gridworlds and plans draw themselves, and `value_table` draws any values."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from pacman.activities.sheet import Sheet, learner_sheet, plan_sheet
from pacman.activities.values import planned_values
from pacman.game.rules import State
from pacman.game.world import Pacman
from pacman.planning import Plan
from pacman.student_code.sanity_checks import check_sweep
from pacman.views.art.grid import AXIS_ROOM, draw_grid
from pacman.views.canvas import Medium, Size
from pacman.views.desktop.surface import PygameSurface, png
from pacman.views.pictures import STILL_SIZE, draw_still
from pacman.worlds.gridworld import END, Gridworld

LARGEST = 760, 520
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


def _still(world: Any, state: Any, size: Size) -> bytes:
    surface = Medium(PygameSurface).layer(size).surface
    draw_still(surface, world, state)
    return png(surface)


def png_of(thing: Any) -> bytes | None:
    """What `_repr_png_` returns for a state of Pacman, a plan or a world. With None, Jupyter shows text."""
    if isinstance(thing, State):
        maze = thing.maze
        cell = max(min(32, LARGEST[0] // maze.width, LARGEST[1] // maze.height), 1)
        return _still(Pacman(maze), thing, (maze.width * cell, maze.height * cell))
    if isinstance(thing, Plan):
        return value_table(thing.mdp, thing).data if isinstance(thing.mdp, Gridworld) else None
    if isinstance(thing, Gridworld):
        return _drawn(Sheet(thing.grid)).data
    return _still(thing, thing.state, STILL_SIZE)
