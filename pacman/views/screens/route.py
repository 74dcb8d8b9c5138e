"""The route that a puzzle's rules give, over the values that explain it."""

from pacman.activities.route import Route
from pacman.views.art.grid import draw_grid
from pacman.views.art.widgets import GAP, Keys
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, cut_bottom
from pacman.views.screens.base import Readings, Screen
from pacman.views.theme import INK, PANEL


class RouteScreen(Screen[Route]):
    def own_keys(self) -> list[Keys]:
        return []

    def pace_keys(self) -> list[Keys]:
        return []

    def readings(self) -> Readings:
        return []

    def draw_body(self, canvas: Canvas, area: Rect) -> None:
        caption, area = cut_bottom(area, 52, GAP)
        canvas.box(caption, PANEL, 10)
        canvas.text(self.activity.caption, caption.center, 20, INK, "center", room=caption.width - 24)
        draw_grid(canvas, area, self.activity.sheet, axes=True)
