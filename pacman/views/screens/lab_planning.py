"""The lab with a planner in it: scrub through the sweeps, and see any backup worked out."""

from functools import partial
from math import ceil, log10
from time import perf_counter
from typing import Any

from pygame import FRect

from pacman.compass import Cell
from pacman.planning import MAX_SWEEPS
from pacman.views.art import reasons, widgets
from pacman.views.art.canvas import Canvas, cut_bottom, cut_top
from pacman.views.art.chart import Series, chart
from pacman.views.art.grid import outline_cell
from pacman.views.art.maze import Placing
from pacman.views.art.widgets import GAP, Keys, Slider
from pacman.views.models.grid_editor import GridEditor
from pacman.views.models.sheet import is_detailed
from pacman.views.models.sweeps import Backup, Sweeps
from pacman.views.screens.base import Readings, Screen
from pacman.views.theme import YELLOW
from pacman.worlds.grid import WALL
from pacman.worlds.gridworld import Gridworld

CATCH_UP_SECONDS = 0.2  # an edit's sweeps run unseen this long, so that dragging a slider does not flicker
LOOK_AHEAD = 100  # sweeps made in spare time on a small grid, so that there is something to scrub through
ADVICE = (
    "Click a cell to see its backup worked out.\n"
    "Right-click one to build a wall or knock it down.\n"
    "Drag a slider, and see the policy change."
)


class PlanningBench:
    def __init__(
        self, screen: Screen, editor: GridEditor, world: Gridworld, planner: Any, count: int | None
    ) -> None:
        self._screen, self._editor, self._planner = screen, editor, planner
        self._count = count  # where playing stops
        self.number = 0  # the sweep on show
        self.goal = 0  # the sweep that should be
        self.backup: Backup | None = None
        self._explained: Cell | None = None
        self._start(world)
        if count is not None and not screen.patient:
            self.go_to(count)
        self._catch_up()

    def _start(self, world: Gridworld) -> None:
        if hasattr(self._planner, "discount"):
            self._planner.discount = self._editor.discount
        self.sweeps = Sweeps(world, self._planner)

    def move_to(self, world: Gridworld) -> None:
        """Show the same sweep under new rules. Values that had settled are left to settle again."""
        if self.settled:
            self.goal = MAX_SWEEPS
        self._start(world)
        self._catch_up()

    def go_to(self, number: float) -> None:
        self._screen.pace.halt()
        passed = self.number < number <= self.sweeps.latest
        self.goal = self.sweeps.nearest(int(number), 1) if passed else max(int(number), 0)

    def step_back(self) -> None:
        self.go_to(min(self.goal, self.number) - 1)

    def step(self) -> None:
        self.go_to(max(self.goal, self.number) + 1)

    def keys(self) -> list[Keys]:
        return [
            Keys("sweep", {"←": self.step_back, "→": self.step}, repeats=True),
            Keys("first, settled", {"Home": partial(self.go_to, 0), "End": partial(self.go_to, MAX_SWEEPS)}),
        ]

    def advance(self, seconds: float) -> None:
        pace = self._screen.pace
        if self.goal == self.number and not self.settled:
            limit = self._count if self._count is not None and self.number < self._count else None
            haste = ceil(log10(self.number + 10) ** 4 / 2)  # later sweeps change less, and go by faster
            self.goal += pace.tick(seconds * haste)
            self.goal = min(self.goal, max(MAX_SWEEPS, self.number) if limit is None else limit)
            if self.goal == limit:
                pace.halt()
            elif self.number < self.goal <= self.sweeps.latest:
                self.goal = self.sweeps.nearest(self.goal, 1)
        if self.goal != self.number or self._editor.selected != self._explained:
            self._screen.backstage.run(self._catch_up)
        elif self.settled:
            pace.halt()
        elif is_detailed(self.sheet.grid) and not self.sweeps.reaches(self.number + LOOK_AHEAD):
            self._screen.backstage.run(self._look_ahead)

    def _look_ahead(self) -> None:
        deadline = self._screen.deadline()
        while not self.sweeps.reaches(self.number + LOOK_AHEAD) and perf_counter() < deadline:
            self.sweeps.sweep()

    def _catch_up(self) -> None:
        """Sweep toward the goal, and show the nearest sweep that there is."""
        sweeps, goal, cell = self.sweeps, self.goal, self._editor.selected
        deadline = self._screen.deadline() + CATCH_UP_SECONDS
        while not sweeps.reaches(goal + bool(cell)) and perf_counter() < deadline:  # a backup shows one more
            sweeps.sweep()
        number = sweeps.nearest(goal)
        if sweeps.reaches(goal) and goal == self.goal:
            self.goal = number
        sheet = sweeps.sheet(number)
        backup = sweeps.backup(number, cell) if cell and sheet.grid.tile(cell) != WALL else None
        self.sheet, self.backup, self.number, self._explained = sheet, backup, number, cell

    @property
    def settled(self) -> bool:
        return self.sweeps.settled and self.number == self.sweeps.latest

    @property
    def finished(self) -> bool:
        return self.settled or self.number >= (MAX_SWEEPS if self._count is None else self._count)

    def readings(self) -> Readings:
        return [("settled at sweep" if self.settled else "sweep", f"{self.number:,}")]

    def sliders(self) -> list[Slider]:
        return []

    def draw_side(self, canvas: Canvas, area: FRect) -> None:
        strip, area = cut_bottom(area, widgets.SLIDER_HEIGHT, GAP)
        latest = self.sweeps.latest
        timeline = Slider("sweep", self.number, self.go_to, 0, latest, 1)
        widgets.slider(
            canvas, strip, timeline, f"{self.number:,} of {latest:,}{' so far' * (not self.sweeps.settled)}"
        )
        if backup := self.backup:
            reasons.backup_panel(canvas, area, backup, self.number, self._editor.discount)
            return
        top, area = cut_top(area, 124, GAP)
        widgets.paragraph(canvas, widgets.panel(canvas, top, "Try this"), ADVICE, 14)
        body = widgets.panel(canvas, area, "Largest change in a sweep")
        chart(canvas, body, [Series(self.sweeps.changes.points, YELLOW)], "sweeps", from_zero=True)

    def draw_over(self, canvas: Canvas, placing: Placing) -> None:
        """Ring the cells whose values the backup reads."""
        if backup := self.backup:
            for cell in {outcome.next_state for terms in backup.outcomes.values() for outcome, _ in terms}:
                if not isinstance(cell, str) and cell != backup.cell:
                    outline_cell(canvas, placing, cell, 1)
