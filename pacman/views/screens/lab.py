"""The gridworld lab: a grid that can be edited while a planner or a learner works on it."""

from functools import partial
from pathlib import Path

import pygame
from pygame import FRect

from pacman._internal.outputs import Output, write_text
from pacman.compass import Cell
from pacman.planning import Plan, is_planner
from pacman.views.art import widgets
from pacman.views.art.canvas import Canvas, Point, Zone, cut_bottom, cut_right
from pacman.views.art.grid import cell_at, draw_grid, draw_scale, outline_cell
from pacman.views.art.maze import Placing
from pacman.views.art.widgets import GAP, SLIDER_HEIGHT, Keys, Slider
from pacman.views.models.backstage import Backstage
from pacman.views.models.grid_editor import GridEditor
from pacman.views.models.pace import Pace
from pacman.views.models.recipe import Recipe
from pacman.views.models.sheet import Sheet
from pacman.views.screens.base import Readings, Screen
from pacman.views.screens.lab_learning import LearningBench
from pacman.views.screens.lab_planning import PlanningBench
from pacman.worlds.gridworld import Gridworld

SIDE = 410

NEW_GRID = Output("a grid", lambda path: False)  # each is saved under a new name


class LabScreen(Screen):
    """It opens on `sweeps` sweeps or `episodes` episodes. With None, it starts from nothing and plays on."""

    def __init__(
        self,
        world: Gridworld,
        recipe: Recipe,
        discount: float = 0.9,
        sweeps: int | None = None,
        episodes: int | None = None,
        speed: float = 1.0,
        *,
        wedges: bool = False,
        compare: bool = False,
        selected: Cell | None = None,
    ) -> None:
        super().__init__(recipe.name, f"on {world.name}", Pace(4, speed))
        self.editor = GridEditor(world, discount, self.notify)
        self.editor.selected = selected
        self.wedges = wedges
        self.bench: PlanningBench | LearningBench | None = None
        self.placing: Placing | None = None
        self._recipe, self._plans = recipe, (sweeps, episodes, compare)
        self._bare = Sheet(world.grid)
        self.backstage.run(self._build)

    def _build(self) -> None:
        world, (sweeps, episodes, compare) = self.editor.world(), self._plans
        agent = self._recipe.build(world)
        agent = agent.planner if isinstance(agent, Plan) else agent
        if self._recipe.load and not self.editor.edited:
            self.editor.discount = getattr(agent, "discount", self.editor.discount)
        if is_planner(agent):
            self.bench = PlanningBench(self, self.editor, world, agent, sweeps)
        else:
            self.bench = LearningBench(self, self.editor, world, agent, self._recipe, episodes, compare)

    def restart(self) -> None:
        self._recipe.reread()
        self.bench, self.backstage = None, Backstage()  # the old agent may be stuck for good
        self.pace.paused = False
        self.backstage.run(self._build)

    def toggle_pause(self) -> None:
        if isinstance(self.bench, PlanningBench) and self.bench.settled:
            self.bench.go_to(0)
        super().toggle_pause()

    def step(self) -> None:
        if self.bench:
            self.bench.step()

    def toggle_wedges(self) -> None:
        self.wedges = not self.wedges

    def save(self) -> None:
        text = f"{self.editor.grid}\n"
        self.save_as_new(Path(self.editor.name).name, ".grid", lambda path: write_text(path, text, NEW_GRID))

    def all_keys(self) -> list[Keys]:
        editor = self.editor
        if editor.typed is None:
            return super().all_keys()
        return [
            Keys("type the reward", {sign: partial(editor.type, sign) for sign in "0123456789.−"}),
            Keys("rub out", {"Backspace": editor.rub_out}, repeats=True),
            Keys("done", {"Enter": editor.finish_typing}),
            Keys("cancel", {"Esc": editor.cancel_typing}),
        ]

    def own_keys(self) -> list[Keys]:
        return [
            *(self.bench.keys() if self.bench else []),
            Keys("values" if self.wedges else "Q-values", {"Q": self.toggle_wedges}),
            Keys("wall", {"W": self.editor.toggle_wall}),
            Keys("exit reward", {"E": self.editor.begin_typing}),
            Keys("start", {"S": self.editor.move_start}),
            Keys("save grid", {"Ctrl+S": self.save}),
            Keys("restart", {"R": self.restart}),
        ]

    def advance(self, seconds: float) -> None:
        if bench := self.bench:
            if self.editor.changed:
                self.backstage.run(lambda: bench.move_to(self.editor.world()))
            else:
                bench.advance(seconds)

    @property
    def finished(self) -> bool:
        return bool(self.bench and self.bench.finished)

    def readings(self) -> Readings:
        return self.bench.readings() if self.bench else []

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        side, board = cut_right(area, SIDE, GAP + 4)
        strip, board = cut_bottom(board, SLIDER_HEIGHT, GAP)
        bench, editor = self.bench, self.editor
        widgets.sliders(canvas, strip, self._rule_sliders() + (bench.sliders() if bench else []))
        if bench:
            bench.draw_side(canvas, side)
        sheet = bench.sheet if bench else self._bare
        legend, board = cut_right(board, 58, 4)
        placing = self.placing = draw_grid(canvas, board, sheet, wedges=self.wedges)
        draw_scale(canvas, legend.move_to(left=placing.area.right + 10), sheet)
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
            canvas.zones.append(Zone("wall", placing.area, wall, button=pygame.BUTTON_RIGHT))

    def _click(self, placing: Placing, point: Point) -> None:
        self.editor.select(cell_at(placing, point))

    def _right_click(self, placing: Placing, point: Point) -> None:
        self.editor.selected = None
        self._click(placing, point)
        self.editor.toggle_wall()

    def _rule_sliders(self) -> list[Slider]:
        editor = self.editor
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
