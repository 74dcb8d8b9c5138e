"""Pacman's picture."""

from pacman.compass import STAY
from pacman.game.world import Pacman
from pacman.views.art.maze import draw_maze
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect
from pacman.views.pictures import Moment, picture_of


@picture_of(Pacman)
def draw(canvas: Canvas, area: Rect, before: Pacman, after: Pacman, moment: Moment) -> None:
    draw_maze(canvas, area, before.state, after.state, moment.phase, moment.action or STAY, moment.clock)
