"""The route that a puzzle's rules give, over the values that explain it."""

from pacman.activities.route import Route
from pacman.views.art.grid import draw_grid
from pacman.views.art.widgets import Keys, caption
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect
from pacman.views.screens.base import Readings, Screen


class RouteScreen(Screen[Route]):
    def own_keys(self) -> list[Keys]:
        return []

    def pace_keys(self) -> list[Keys]:
        return []

    def readings(self) -> Readings:
        return []

    def draw_body(self, canvas: Canvas, area: Rect) -> None:
        area = caption(canvas, area, self.activity.caption)
        draw_grid(canvas, area, self.activity.sheet, axes=True)
