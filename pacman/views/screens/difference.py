"""A student's values beside the expected ones, and the difference."""

from functools import partial
from math import isfinite

from pacman.activities.difference import Difference
from pacman.views.art import widgets
from pacman.views.art.grid import cell_at, draw_grid, frames_for, outline_cell
from pacman.views.art.maze import Placing
from pacman.views.art.reasons import cell_name
from pacman.views.art.widgets import Keys
from pacman.views.canvas import Canvas, Zone
from pacman.views.geometry import Point, Rect
from pacman.views.screens.base import Readings, Screen
from pacman.views.theme import counted


class DifferenceScreen(Screen[Difference]):
    def own_keys(self) -> list[Keys]:
        difference = self.activity
        return [
            Keys("other differences", {"←": partial(difference.move, -1), "→": difference.step}, repeats=True)
        ]

    def readings(self) -> Readings:
        difference = self.activity
        return [("wrong", counted(len(difference.wrong), "value"))]

    def draw_body(self, canvas: Canvas, area: Rect) -> None:
        difference = self.activity
        area = widgets.caption(canvas, area, self._caption())
        grid = difference.sheets["Yours"].grid
        for frame, (name, sheet) in zip(frames_for(area, grid, 3), difference.sheets.items()):
            placing = draw_grid(
                canvas, widgets.panel(canvas, frame, name), sheet, wedges=bool(sheet.q), axes=True
            )
            if difference.wrong:
                outline_cell(canvas, placing, difference.wrong[difference.position][0])
            canvas.zones.append(Zone(name, placing.area, partial(self._click, placing)))

    def _caption(self) -> str:
        difference = self.activity
        if not difference.wrong:
            return "These values agree."
        cell, action = difference.wrong[difference.position]
        name = f"V{cell_name(cell)}" if action is None else f"Q({cell_name(cell)}, {action})"
        yours, expected = difference.yours[cell][action], difference.expected[cell][action]
        found = f"is {yours:.7g}" if isfinite(yours) else "is missing, or not a finite number"
        return f"{difference.position + 1} of {len(difference.wrong)}:  your {name} {found}; expected {expected:.7g}"

    def _click(self, placing: Placing, point: Point) -> None:
        self.activity.go_to(cell_at(placing, point))
