"""Pictures for Jupyter. States, gridworlds and plans draw themselves, and `value_table` draws any values."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from pygame import Surface

from pacman.game.rules import State
from pacman.planning import Plan
from pacman.student_code.sanity_checks import check_sweep
from pacman.views.art.canvas import Canvas
from pacman.views.art.grid import draw_grid
from pacman.views.frames import picture, png
from pacman.views.models.sheet import Sheet, learner_sheet, plan_sheet
from pacman.views.models.values import planned_values
from pacman.views.theme import NIGHT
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


def value_table(world: Gridworld, source: Any, *, wedges: bool = False) -> Picture:
    """The values of a plan, of a learner, or in a mapping from cells. `wedges` shows Q-values instead."""
    if isinstance(source, Mapping):
        values = {END: 0.0, **source}
        check_sweep(None, world.states(), values)
        sheet = Sheet(world.grid, np.array(planned_values(world, values)[:-1]))
    else:
        sheet = plan_sheet(world, source) if isinstance(source, Plan) else learner_sheet(world, source)
    return _drawn(sheet, wedges)


def _drawn(sheet: Sheet, wedges: bool = False) -> Picture:
    grid = sheet.grid
    cell = min(CELL, LARGEST[0] / grid.width, LARGEST[1] / grid.height)
    canvas = Canvas(Surface((grid.width * cell + 8, grid.height * cell + 8)))
    canvas.surface.fill(NIGHT)
    draw_grid(canvas, canvas.area.inflate(-8, -8), sheet, wedges=wedges)
    return Picture(png(canvas.surface))


def png_of(thing: State | Gridworld | Plan[Any, Any]) -> bytes | None:
    """What their `_repr_png_` returns. With None, Jupyter shows text."""
    if isinstance(thing, State):
        cell = max(min(32, LARGEST[0] // thing.maze.width, LARGEST[1] // thing.maze.height), 1)
        return png(picture(None, thing, (thing.maze.width * cell, thing.maze.height * cell)))
    if isinstance(thing, Gridworld):
        return _drawn(Sheet(thing.grid)).data
    return value_table(thing.mdp, thing).data if isinstance(thing.mdp, Gridworld) else None
