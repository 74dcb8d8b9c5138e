"""The gridworld lab: the grid and its rules, beside what a planner or a learner makes of them."""

from functools import partial

from pacman.activities.lab import Lab
from pacman.activities.lab_planning import PlanningBench
from pacman.views.art import widgets
from pacman.views.art.grid import cell_at, draw_grid, draw_scale, frames_for, outline_cell
from pacman.views.art.maze import Placing
from pacman.views.art.widgets import GAP, SLIDER_HEIGHT, Keys, Slider
from pacman.views.canvas import Canvas, Zone
from pacman.views.geometry import Point, Rect, cut_bottom, cut_right
from pacman.views.screens.base import Readings, Screen
from pacman.views.screens.lab_learning import LearningPanels
from pacman.views.screens.lab_planning import PlanningPanels

SIDE = 410
NARROWEST_SLIDER = 150


class LabScreen(Screen[Lab]):
    def _bench(self) -> PlanningPanels | LearningPanels | None:
        bench = self.activity.bench
        if isinstance(bench, PlanningBench):
            return PlanningPanels(bench)
        return LearningPanels(bench) if bench else None

    def all_keys(self) -> list[Keys]:
        editor = self.activity.editor
        if editor.typed is None:
            return super().all_keys()
        return [
            Keys("type the reward", {sign: partial(editor.type, sign) for sign in "0123456789.−"}),
            Keys("delete", {"Backspace": editor.backspace}, repeats=True),
            Keys("done", {"Enter": editor.finish_typing}),
            Keys("cancel", {"Esc": editor.cancel_typing}),
        ]

    def own_keys(self) -> list[Keys]:
        lab, bench = self.activity, self._bench()
        return [
            *(bench.keys() if bench else []),
            Keys(
                "values" if lab.wedges else "probabilities" if lab.sheet.chances else "Q-values",
                {"Q": lab.toggle_wedges},
            ),
            Keys("wall", {"W": lab.editor.toggle_wall}),
            Keys("exit reward", {"E": lab.editor.begin_typing}),
            Keys("start", {"S": lab.editor.move_start}),
            Keys("save grid", {"Ctrl+S": lab.editor.saved}),
            Keys("restart", {"R": lab.restart}),
        ]

    def readings(self) -> Readings:
        bench = self._bench()
        return bench.readings() if bench else []

    def draw_body(self, canvas: Canvas, area: Rect) -> None:
        side, board = cut_right(area, SIDE, GAP + 4)
        bench, editor = self._bench(), self.activity.editor
        rules, settings = self._rule_sliders(), bench.sliders() if bench else []
        narrow = board.width / len(rules + settings) < NARROWEST_SLIDER
        for row in (rules, settings) if narrow else (rules + settings,):
            strip, board = cut_bottom(board, SLIDER_HEIGHT, GAP)
            widgets.sliders(canvas, strip, row)
        if bench:
            bench.draw_side(canvas, side)
        if isinstance(bench, LearningPanels) and (others := bench.other_sheets()):
            sheets = {bench.title: self.activity.sheet, **others}
            frames = frames_for(board, editor.grid, len(sheets))
            placing, *_ = (
                draw_grid(
                    canvas, widgets.panel(canvas, frame, title), sheet, wedges=self.activity.wedges, axes=True
                )
                for frame, (title, sheet) in zip(frames, sheets.items())
            )
        else:
            legend, board = cut_right(board, 58, 4)
            placing = draw_grid(canvas, board, self.activity.sheet, wedges=self.activity.wedges, axes=True)
            draw_scale(canvas, legend._replace(left=placing.area.right + 10), self.activity.sheet)
        if editor.selected:
            outline_cell(canvas, placing, editor.selected)
        if bench:
            bench.draw_over(canvas, placing)
        if editor.typed is not None:
            widgets.banner(
                canvas, side, f"Reward: {editor.typed}_", "With none, the cell is no longer an exit."
            )
        else:
            canvas.zones.append(Zone("cell", placing.area, partial(self._click, placing)))
            wall = partial(self._right_click, placing)
            canvas.zones.append(Zone("wall", placing.area, wall, secondary=True))

    def _click(self, placing: Placing, point: Point) -> None:
        self.activity.editor.select(cell_at(placing, point))

    def _right_click(self, placing: Placing, point: Point) -> None:
        self.activity.editor.select_and_toggle_wall(cell_at(placing, point))

    def _rule_sliders(self) -> list[Slider]:
        editor = self.activity.editor
        reach = editor.living_reward_reach
        return [
            Slider("discount", editor.discount, partial(editor.set_rule, "discount")),
            Slider("noise", editor.noise, partial(editor.set_rule, "noise")),
            Slider(
                "living reward",
                editor.living_reward,
                partial(editor.set_rule, "living_reward"),
                -reach,
                reach,
                reach / 100,
            ),
        ]
