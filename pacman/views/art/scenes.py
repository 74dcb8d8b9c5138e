"""The picture of any world, part of the way through a step."""

from functools import lru_cache
from typing import Any

from pygame import FRect

from pacman.compass import STAY
from pacman.game.rules import State
from pacman.views.art.canvas import Canvas
from pacman.views.art.grid import draw_grid, draw_walker
from pacman.views.art.maze import draw_maze
from pacman.views.models.sheet import Sheet
from pacman.worlds.gridworld import Gridworld


def draw_scene(
    canvas: Canvas, area: FRect, world: Any, before: Any, after: Any, phase: float = 1.0, heading: Any = STAY
) -> None:
    if isinstance(after, State):
        draw_maze(canvas, area, before, after, phase, heading)
    elif isinstance(world, Gridworld):
        draw_walker(canvas, draw_grid(canvas, area, _bare_sheet(world)), before, after, phase, heading)
    else:
        canvas.text(repr(after), area.center, anchor="center", room=area.width)


@lru_cache(maxsize=1)
def _bare_sheet(world: Gridworld) -> Sheet:
    return Sheet(world.grid)
