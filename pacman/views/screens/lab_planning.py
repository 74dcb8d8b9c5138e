"""The parts of the lab's screen that show a planner."""

from functools import partial

from pacman.activities.lab_planning import PlanningBench
from pacman.planning import MAX_SWEEPS
from pacman.views.art import reasons, widgets
from pacman.views.art.chart import Series, chart
from pacman.views.art.grid import outline_cell
from pacman.views.art.maze import Placing
from pacman.views.art.widgets import GAP, Keys, Slider
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, cut_bottom, cut_top
from pacman.views.screens.base import Readings
from pacman.views.theme import YELLOW

ADVICE = (
    "Click a cell to see its backup worked out.\n"
    "Right-click one to build a wall or knock it down.\n"
    "Drag a slider, and see the policy change."
)


class PlanningPanels:
    def __init__(self, bench: PlanningBench) -> None:
        self.bench = bench

    def keys(self) -> list[Keys]:
        bench = self.bench
        return [
            Keys("sweep", {"←": bench.step_back, "→": bench.step}, repeats=True),
            Keys(
                "first, settled", {"Home": partial(bench.go_to, 0), "End": partial(bench.go_to, MAX_SWEEPS)}
            ),
        ]

    def readings(self) -> Readings:
        bench = self.bench
        return [("settled at sweep" if bench.settled else "sweep", f"{bench.number:,}")]

    def sliders(self) -> list[Slider]:
        return []

    def draw_side(self, canvas: Canvas, area: Rect) -> None:
        bench = self.bench
        strip, area = cut_bottom(area, widgets.SLIDER_HEIGHT, GAP)
        latest = bench.sweeps.latest
        timeline = Slider("sweep", bench.number, bench.go_to, 0, latest, 1)
        widgets.slider(
            canvas,
            strip,
            timeline,
            f"{bench.number:,} of {latest:,}{'' if bench.sweeps.settled else ' so far'}",
        )
        if backup := bench.backup:
            reasons.backup_panel(canvas, area, backup, bench.number, bench.editor.discount)
            return
        top, area = cut_top(area, 124, GAP)
        widgets.paragraph(canvas, widgets.panel(canvas, top, "Try this"), ADVICE, 14)
        body = widgets.panel(canvas, area, "Largest change in a sweep")
        chart(canvas, body, [Series(bench.sweeps.changes.points, YELLOW)], "sweeps", from_zero=True)

    def draw_over(self, canvas: Canvas, placing: Placing) -> None:
        """Ring the cells whose values the backup reads."""
        bench = self.bench
        if backup := bench.backup:
            for cell in {outcome.next_state for terms in backup.outcomes.values() for outcome, _ in terms}:
                if not isinstance(cell, str) and cell != backup.cell:
                    outline_cell(canvas, placing, cell, 1)
