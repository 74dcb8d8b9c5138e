"""Single pictures of a world, with no window and no display."""

from io import BytesIO
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from pacman.game.rules import State
from pacman.views.art.canvas import Canvas
from pacman.views.art.scenes import draw_scene
from pacman.views.models.moves import shot_of
from pacman.views.theme import NIGHT

SIZE = 640, 400


def picture(world: Any, state: Any, size: tuple[int, int] = SIZE) -> Surface:
    """A state of a world. A state of Pacman knows its maze, so its world may be None."""
    if isinstance(state, State):  # every cell needs a pixel
        size = max(size[0], state.maze.width), max(size[1], state.maze.height)
    canvas = Canvas(Surface(size), SIZE)
    canvas.surface.fill(NIGHT)
    shot = shot_of(world, state)
    draw_scene(canvas, canvas.area, shot, shot)
    return canvas.surface


def frame(world: Any, state: Any, size: tuple[int, int] = SIZE) -> NDArray[np.uint8]:
    """The same picture as an RGB array, with shape (height, width, 3)."""
    surface = picture(world, state, size)
    data = bytearray(pygame.image.tobytes(surface, "RGB"))
    return np.frombuffer(data, dtype=np.uint8).reshape(surface.height, surface.width, 3)


def png(surface: Surface) -> bytes:
    file = BytesIO()
    pygame.image.save(surface, file, "png")
    return file.getvalue()
