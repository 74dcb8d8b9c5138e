"""The parts of the lab's screen that show a learner."""

from functools import partial

from pacman.activities.curve import smoothed
from pacman.activities.lab_learning import RIVALS, VARIANTS, LearningBench
from pacman.activities.sheet import Sheet
from pacman.activities.trial import Trial
from pacman.views.art import reasons, widgets
from pacman.views.art.chart import Series, chart
from pacman.views.art.grid import draw_walker
from pacman.views.art.maze import Placing
from pacman.views.art.widgets import GAP, Keys, Slider
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, cut_top
from pacman.views.screens.base import ARROWS, Readings, setting_sliders
from pacman.views.theme import SERIES, Colour, counted, figure

WALK_SECONDS = 0.16
TITLES = RIVALS | VARIANTS
AVERAGERS = "td-learning", "q-learning", "sarsa", "expected-sarsa"


class LearningPanels:
    def __init__(self, bench: LearningBench) -> None:
        self.bench = bench

    def keys(self) -> list[Keys]:
        bench = self.bench
        return [
            Keys("steer", {cap: partial(bench.step, way) for cap, way in ARROWS.items()}),
            Keys("watch" if bench.hurrying else "fast-forward", {"F": bench.toggle_hurry}),
            Keys("compare", {"C": bench.toggle_rivals}),
            Keys("learned values" if bench.shows_truth else "true values", {"T": bench.toggle_truth}),
        ]

    def readings(self) -> Readings:
        bench = self.bench
        episodes = "episodes", f"{bench.episodes:,}"
        return [("showing", "true values"), episodes] if bench.shows_truth else [episodes]

    def sliders(self) -> list[Slider]:
        bench = self.bench
        return setting_sliders(bench.trial.agent, bench.tune, "epsilon", "learning_rate")

    def draw_side(self, canvas: Canvas, area: Rect) -> None:
        bench = self.bench
        update = bench.trial.driven.update
        top, area = cut_top(area, reasons.UPDATE_HEIGHT, GAP)
        averages = bench.trial.name in AVERAGERS
        reasons.update_panel(canvas, top, update, _remark(bench.sheet), averages=averages)

        trials = bench.trial, *bench.rivals
        if bench.is_variant or bench.trial.truth is None:
            by_length = bench.is_variant and not bench.editor.living_reward  # every route then earns the same
            title, note = f"{'Steps' if by_length else 'Reward'} in each episode", "while exploring"
            series = [_episodes(trial, colour, by_length) for trial, colour in zip(trials, SERIES)]
        else:
            title, note = "Error against the true values", "root mean square"
            series = [
                Series(each.errors, colour, _legend(each))
                for each, colour in zip(trials, SERIES)
                if each.errors
            ]
        body = widgets.panel(canvas, area, title, note)
        for words in bench.absent:
            line, body = cut_top(body, 20)
            widgets.paragraph(canvas, line, words, 14)
        chart(canvas, body, series, "episodes", from_zero=True)

    def other_sheets(self) -> dict[str, Sheet]:
        return {TITLES[name]: sheet for name, sheet in self.bench.rival_sheets.items()}

    @property
    def title(self) -> str:
        return TITLES.get(self.bench.trial.name, "")

    def draw_over(self, canvas: Canvas, placing: Placing) -> None:
        bench = self.bench
        move, start, lab = bench.move, bench.sheet.grid.start, bench.lab
        phase = (lab.clock - bench.moved_at) / WALK_SECONDS * max(lab.pace.speed, 1)
        if move and not (move.ending and phase >= 1):
            draw_walker(canvas, placing, move.before.state, move.after.state, phase, move.action)
        elif not bench.hurrying:
            here = bench.trial.games.state or start
            draw_walker(canvas, placing, here, here, 1, "")


def _remark(sheet: Sheet) -> str:
    """What the marks on the grid mean."""
    if sheet.traces:
        return f"● {counted(len(sheet.traces), 'trace')}"
    return f"◆ then {counted(len(sheet.planned), 'planning step')}" if sheet.planned else ""


def _episodes(trial: Trial, colour: Colour, by_length: bool) -> Series:
    """A running mean. The first episodes are left out: they are so long that they would flatten the rest."""
    board = trial.games.trained
    points = (board.lengths if by_length else board.scores).points
    later = smoothed(points)[len(points) // 8 :]
    label = TITLES.get(trial.name, trial.name)
    return Series(later, colour, f"{label}, lately: {figure(later[-1][1], 1)}" if later else label)


def _legend(trial: Trial) -> str:
    aim = "best play" if hasattr(trial.agent, "q_value") else "random play"
    return f"{RIVALS.get(trial.name, trial.name)}, valuing {aim}: {figure(trial.errors[-1][1], 3)}"
