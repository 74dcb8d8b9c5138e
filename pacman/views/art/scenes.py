"""The picture of any world, part of the way through a step."""

from functools import lru_cache
from typing import Any

import pygame
from pygame import FRect

from pacman.compass import STAY
from pacman.game.rules import State
from pacman.views.art import robots
from pacman.views.art.canvas import Canvas
from pacman.views.art.grid import draw_grid, draw_walker
from pacman.views.art.maze import draw_maze
from pacman.views.models.moves import Shot
from pacman.views.models.sheet import Sheet
from pacman.worlds.cart_pole import CartPole
from pacman.worlds.crawler import Crawler
from pacman.worlds.dribbling import Dribbling
from pacman.worlds.gridworld import Gridworld


def draw_scene(
    canvas: Canvas,
    area: FRect,
    before: Shot,
    after: Shot,
    phase: float = 1,
    action: Any = STAY,
    clock: float = 0,
) -> None:
    world, share = after.world, min(phase, 1.0)
    with canvas.clipped(area):
        if isinstance(after.state, State):
            draw_maze(canvas, area, before.state, after.state, phase, action, clock)
        elif isinstance(world, Gridworld):
            placing = draw_grid(canvas, area, _bare_sheet(world))
            draw_walker(canvas, placing, before.state, after.state, share, action)
        elif isinstance(world, Crawler):
            robots.draw_crawler(canvas, area, before.world, world, share)
        elif isinstance(world, CartPole):
            robots.draw_cart_pole(canvas, area, before.state, after.state, share, action)
        elif isinstance(world, Dribbling):
            robots.draw_dribbling(canvas, area, before.world.pitch(), world.pitch(), share)
        else:
            _draw_stranger(canvas, area, after if share > 0.5 else before)


@lru_cache(maxsize=1)
def _bare_sheet(world: Gridworld) -> Sheet:
    return Sheet(world.grid)


def _draw_stranger(canvas: Canvas, area: FRect, shot: Shot) -> None:
    """A world that is not ours: its own picture if it has one, and otherwise its state in words."""
    if shot.image is None:
        canvas.text(f"State: {shot.state!r}", area.center, 26, anchor="center", room=area.width)
    else:
        picture = pygame.image.frombytes(shot.image.tobytes(), shot.image.shape[1::-1], "RGB")
        size = picture.get_rect().fit(canvas.pixels(area)).size
        canvas.stamp(pygame.transform.smoothscale(picture, size), area.center)
