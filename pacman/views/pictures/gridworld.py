"""A gridworld's picture: its map, and the walker."""

from pacman.activities.sheet import bare_sheet
from pacman.views.art.grid import draw_grid, draw_walker
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect
from pacman.views.pictures import Moment, picture_of
from pacman.worlds.gridworld import Gridworld


@picture_of(Gridworld)
def draw(canvas: Canvas, area: Rect, before: Gridworld, after: Gridworld, moment: Moment) -> None:
    placing = draw_grid(canvas, area, bare_sheet(after.grid))
    draw_walker(canvas, placing, before.state, after.state, moment.share, moment.action)
