"""The lab with a learner in it: steer it, see each update, and set its error beside other methods'."""

from functools import partial
from math import inf
from time import perf_counter
from typing import Any

from pygame import FRect

from pacman.catalog.classes import spelling_of
from pacman.student_code.messages import describe_fault
from pacman.student_code.tracebacks import unwritten_question
from pacman.views.art import reasons, widgets
from pacman.views.art.canvas import Canvas, cut_top
from pacman.views.art.chart import Series, chart
from pacman.views.art.grid import draw_walker
from pacman.views.art.maze import Placing
from pacman.views.art.widgets import GAP, Keys, Slider
from pacman.views.models.grid_editor import GridEditor
from pacman.views.models.moves import Move
from pacman.views.models.recipe import Recipe
from pacman.views.models.sheet import Sheet, learner_sheet
from pacman.views.models.trial import Trial
from pacman.views.screens.base import Readings, Screen, setting_sliders
from pacman.views.screens.play import ARROWS
from pacman.views.theme import SERIES, figure
from pacman.worlds.gridworld import Gridworld

RIVALS = {"direct-evaluation": "Monte Carlo", "td-learning": "TD", "q-learning": "Q-learning"}
WALK_SECONDS = 0.16
TRAINING_SECONDS = 3.0  # the least time that the episodes asked for take, so that values are seen to spread
READING_SHARE = 0.2  # of the time, at most, goes on reading the values of a large grid


class LearningBench:
    def __init__(
        self,
        screen: Screen,
        editor: GridEditor,
        world: Gridworld,
        agent: Any,
        recipe: Recipe,
        episodes: int | None,
        compare: bool,
    ) -> None:
        self._screen, self._editor, self._recipe = screen, editor, recipe
        self.trial = Trial(spelling_of(type(agent).__name__), world, agent, editor.discount, recipe.seed)
        self.rivals: list[Trial] = []
        self.absent: list[str] = []  # why a rival is missing
        self.move: Move | None = None
        self.goal = inf if episodes is None else episodes
        self.hurrying = 0 < self.goal < inf
        self.shows_truth = False
        self._moved_at = self._allowance = self._next_reading = 0.0
        self._stale = False
        screen.pace.paused = episodes == 0
        self._read(at_once=True)
        if compare:
            self._toggle_rivals()

    @property
    def episodes(self) -> int:
        return self.trial.run.trained.games

    def move_to(self, world: Gridworld) -> None:
        """The learners keep what they know, and go on under the new rules."""
        for trial in (self.trial, *self.rivals):
            trial.move_to(world, self._editor.discount)
        self.move = None
        self._read(at_once=True)

    def step(self, direction: str | None = None) -> None:
        """One move: the agent's own, or the one given."""
        self._screen.pace.halt()
        self.hurrying = False
        self._screen.backstage.run(partial(self._walk, 1, direction))

    def toggle_hurry(self) -> None:
        self.hurrying, self._screen.pace.paused = not self.hurrying, False

    def _toggle_truth(self) -> None:
        self.shows_truth = not self.shows_truth and self.trial.truth is not None
        self._read(at_once=True)

    def _toggle_rivals(self) -> None:
        wanted = [] if self.rivals or self.absent else [name for name in RIVALS if name != self.trial.name]
        self.rivals, self.absent = [], []
        for name in wanted:
            try:
                world = self.trial.world
                agent = Recipe(name, seed=self._recipe.seed, folder=self._recipe.folder).build(world)
                self.rivals = [
                    *self.rivals,
                    Trial(name, world, agent, self._editor.discount, self._recipe.seed),
                ]
            except Exception as error:
                self._excuse(name, error)

    def _excuse(self, name: str, error: Exception) -> None:
        """Trouble in a rival takes only that rival out."""
        cause = "not written yet" if unwritten_question(error) else " ".join(describe_fault(error).split())
        self.rivals = [rival for rival in self.rivals if rival.name != name]
        self.absent = [*self.absent, f"{RIVALS[name]}: {cause}"]

    def keys(self) -> list[Keys]:
        later = self._screen.backstage.run
        return [
            Keys("steer", {cap: partial(self.step, way) for cap, way in ARROWS.items()}),
            Keys("watch" if self.hurrying else "fast-forward", {"F": self.toggle_hurry}),
            Keys("compare", {"C": partial(later, self._toggle_rivals)}),
            Keys(
                "learned values" if self.shows_truth else "true values",
                {"T": partial(later, self._toggle_truth)},
            ),
        ]

    def advance(self, seconds: float) -> None:
        screen = self._screen
        if self.hurrying and not screen.pace.paused:
            self._allowance += (
                seconds * self.goal / TRAINING_SECONDS if self.episodes < self.goal < inf else 1e6
            )
            screen.backstage.run(self._hurry)
        elif steps := screen.pace.tick(seconds):
            screen.backstage.run(partial(self._walk, steps))
        elif self._stale:
            screen.backstage.run(self._read)
        if self._behind():
            screen.backstage.run(self._pace_rivals)

    def _walk(self, steps: int, direction: str | None = None) -> None:
        trial = self.trial
        trial.driven.watched, trial.driven.forced = True, direction
        for _ in range(steps):
            self.move, self._moved_at = trial.run.step(), self._screen.clock
            if self.move.ending:
                trial.measure()
        self._read()

    def _hurry(self) -> None:
        deadline, self.move = self._screen.deadline(), None
        while self._allowance >= 1 and self.hurrying and perf_counter() < deadline:
            if self._behind():
                self._pace_rivals()
            elif self.trial.hurry(deadline):
                self._allowance -= 1
                if self.episodes == self.goal:
                    self.hurrying = False
                    self._screen.pace.halt()
        self._allowance %= 1
        self._read(at_once=not self.hurrying)

    def _behind(self) -> list[Trial]:
        return [rival for rival in self.rivals if rival.run.trained.games < self.episodes]

    def _pace_rivals(self) -> None:
        """Bring the rivals up to the same number of episodes."""
        deadline = self._screen.deadline()
        while (behind := self._behind()) and perf_counter() < deadline:
            for rival in behind:
                try:
                    rival.hurry(deadline)
                except Exception as error:
                    self._excuse(rival.name, error)

    def _read(self, *, at_once: bool = False) -> None:
        started, trial = perf_counter(), self.trial
        self._stale = not (at_once or self._screen.patient or started >= self._next_reading)
        if not self._stale:
            truth = trial.truth if self.shows_truth else None
            self.sheet = (
                learner_sheet(trial.world, trial.agent) if truth is None else Sheet(trial.world.grid, truth)
            )
            cost = perf_counter() - started
            self._next_reading = started + cost / READING_SHARE if cost > 0.004 else 0.0

    @property
    def finished(self) -> bool:
        return self.episodes >= self.goal and not self._behind()

    def readings(self) -> Readings:
        return [("showing", "true values")] * self.shows_truth + [("episodes", f"{self.episodes:,}")]

    def sliders(self) -> list[Slider]:
        return setting_sliders(self.trial.agent, "epsilon", "learning_rate")

    def draw_side(self, canvas: Canvas, area: FRect) -> None:
        agent, update = self.trial.agent, self.trial.driven.update
        top, area = cut_top(area, reasons.UPDATE_HEIGHT, GAP)
        averages = not hasattr(agent, "weights") and bool(setting_sliders(agent, "learning_rate"))
        reasons.update_panel(canvas, top, update, averages=averages)

        body = widgets.panel(canvas, area, "Error against the true values", "root mean square")
        for words in self.absent:
            line, body = cut_top(body, 20)
            widgets.paragraph(canvas, line, words, 14)
        if self.trial.truth is None:
            widgets.paragraph(canvas, body, "There are no true values to be had for this agent on this grid.")
            return
        trials = [trial for trial in (self.trial, *self.rivals) if trial.errors]
        series = [Series(trial.errors, colour, _legend(trial)) for trial, colour in zip(trials, SERIES)]
        chart(canvas, body, series, "episodes", from_zero=True)

    def draw_over(self, canvas: Canvas, placing: Placing) -> None:
        move, start, screen = self.move, self.sheet.grid.start, self._screen
        phase = (screen.clock - self._moved_at) / WALK_SECONDS * max(screen.pace.speed, 1)
        if move and not (move.ending and phase >= 1):
            draw_walker(canvas, placing, move.before.state, move.after.state, phase, move.action)
        elif not self.hurrying:
            here = self.trial.run.state or start
            draw_walker(canvas, placing, here, here, 1, "")


def _legend(trial: Trial) -> str:
    aim = "best play" if hasattr(trial.agent, "q_value") else "random play"
    return f"{RIVALS.get(trial.name, trial.name)}, valuing {aim}: {figure(trial.errors[-1][1], 3)}"
