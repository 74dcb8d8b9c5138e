"""Single pictures of a world, with no window and no display."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from pacman.game.rules import State
from pacman.views.canvas import Medium, Size
from pacman.views.desktop.surface import PygameSurface, rgb
from pacman.views.pictures import STILL_SIZE, draw_still


def frame(world: Any, state: Any, size: Size = STILL_SIZE, *, light: bool = False) -> NDArray[np.uint8]:
    """A state of a world as an RGB array, with shape (height, width, 3)."""
    width, height = size
    if isinstance(state, State):  # every cell needs a pixel
        width, height = max(width, state.maze.width), max(height, state.maze.height)
    surface = Medium(PygameSurface).layer((width, height)).surface
    draw_still(surface, world, state, light)
    return np.frombuffer(bytearray(rgb(surface)), dtype=np.uint8).reshape(height, width, 3)
