"""A student's values beside the expected ones, and the difference."""

from collections.abc import Mapping
from math import isclose, isfinite, nan
from typing import Any

import numpy as np
from pygame import FRect

from pacman.compass import Cell
from pacman.views.art import widgets
from pacman.views.art.canvas import Canvas, Point, Zone, cut_bottom
from pacman.views.art.grid import cell_at, draw_grid, outline_cell
from pacman.views.art.maze import Placing
from pacman.views.art.reasons import cell_name
from pacman.views.art.widgets import GAP, Keys
from pacman.views.models.pace import Pace
from pacman.views.models.sheet import Sheet
from pacman.views.screens.base import Readings, Screen
from pacman.views.theme import INK, PANEL, counted
from pacman.worlds.grid import Grid

TOLERANCE = 1e-6
Numbers = dict[Cell, dict[str | None, float]]  # by cell, and then by action if they are Q-values


class DifferenceScreen(Screen):
    """It goes through the entries that differ, one at a time."""

    def __init__(self, grid: Grid, yours: Mapping[Any, Any], expected: Mapping[Any, Any], title: str) -> None:
        super().__init__("What differs", title, Pace(0.5))
        self.pace.halt()
        self.expected, given = _by_cell(grid, expected), _by_cell(grid, yours)
        self.yours = {c: {a: given.get(c, {}).get(a, nan) for a in row} for c, row in self.expected.items()}
        gaps = {c: {a: self.yours[c][a] - row[a] for a in row} for c, row in self.expected.items()}
        self.wrong = [
            (cell, action)
            for cell, row in self.expected.items()
            for action, value in row.items()
            if not isclose(self.yours[cell][action], value, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
        ]
        self.position = 0
        marked, scale = list(dict.fromkeys(cell for cell, _ in self.wrong)), _range(self.yours, self.expected)
        self.sheets = {
            "Yours": _sheet(grid, self.yours, [], scale),
            "Expected": _sheet(grid, self.expected, [], scale),
            "Yours − expected": _sheet(grid, gaps, marked, _range(gaps)),
        }

    def move(self, steps: int) -> None:
        self.position = (self.position + steps) % max(len(self.wrong), 1)

    def step(self) -> None:
        self.pace.halt()
        self.move(1)

    def own_keys(self) -> list[Keys]:
        return [Keys("other differences", {"←": lambda: self.move(-1), "→": self.step}, repeats=True)]

    def advance(self, seconds: float) -> None:
        self.move(self.pace.tick(seconds))

    @property
    def finished(self) -> bool:
        return True

    def readings(self) -> Readings:
        return [("wrong", counted(len(self.wrong), "value"))]

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        caption, area = cut_bottom(area, 52, GAP)
        canvas.box(caption, PANEL, 10)
        canvas.text(self._caption(), caption.center, 20, INK, "center", room=caption.width - 24)
        grid = self.sheets["Yours"].grid
        for frame, (name, sheet) in zip(_thirds(area, grid), self.sheets.items()):
            placing = draw_grid(canvas, widgets.panel(canvas, frame, name), sheet, wedges=bool(sheet.q))
            if self.wrong:
                outline_cell(canvas, placing, self.wrong[self.position][0])
            canvas.zones.append(Zone(name, placing.area, lambda at, where=placing: self._click(where, at)))  # type: ignore[misc]

    def _click(self, placing: Placing, point: Point) -> None:
        cell = cell_at(placing, point)
        self.position = next((n for n, entry in enumerate(self.wrong) if entry[0] == cell), self.position)

    def _caption(self) -> str:
        if not self.wrong:
            return "These values agree."
        cell, action = self.wrong[self.position]
        name = f"V{cell_name(cell)}" if action is None else f"Q({cell_name(cell)}, {action})"
        yours, expected = self.yours[cell][action], self.expected[cell][action]
        found = f"is {yours:.7g}" if isfinite(yours) else "is missing, or not a finite number"
        return f"{self.position + 1} of {len(self.wrong)}:  your {name} {found}; expected {expected:.7g}"


def _by_cell(grid: Grid, table: Mapping[Any, Any]) -> Numbers:
    """The entries that are about cells, in reading order."""
    numbers: Numbers = {cell: {} for cell in grid.cells()}
    for key, value in table.items():
        cell, action = (
            key if isinstance(key, tuple) and len(key) == 2 and isinstance(key[1], str) else (key, None)
        )
        if cell in numbers:
            numbers[cell][action] = (
                float(value) if isinstance(value, int | float) and abs(value) < 1e300 else nan
            )
    return {cell: row for cell, row in numbers.items() if row}


def _range(*tables: Numbers) -> tuple[float, float]:
    found = [value for table in tables for row in table.values() for value in row.values() if isfinite(value)]
    return min([-TOLERANCE, *found]), max([TOLERANCE, *found])


def _sheet(grid: Grid, numbers: Numbers, marked: list[Cell], scale: tuple[float, float]) -> Sheet:
    values = np.array([max(numbers.get(cell, {}).values(), default=nan) for cell in grid.cells()])
    q = {
        cell: {a: value for a, value in row.items() if a} for cell, row in numbers.items() if None not in row
    }
    return Sheet(grid, values, q, marked=marked, scale=scale)


def _thirds(area: FRect, grid: Grid) -> list[FRect]:
    """Side by side or one above another, whichever makes the cells larger."""

    def frames(columns: int, rows: int) -> list[FRect]:
        width, height = (area.width + GAP) / columns, (area.height + GAP) / rows
        corners = [(area.left + n % columns * width, area.top + n // columns * height) for n in range(3)]
        return [FRect(corner, (width - GAP, height - GAP)) for corner in corners]

    def cell_size(choice: list[FRect]) -> float:
        return min((choice[0].width - 28) / grid.width, (choice[0].height - widgets.PANEL_TRIM) / grid.height)

    return max(frames(3, 1), frames(1, 3), key=cell_size)
