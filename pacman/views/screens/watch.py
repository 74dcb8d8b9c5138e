"""An agent at play in any world, beside its reasons and its learning curve."""

from collections.abc import Callable
from functools import partial
from math import inf
from time import perf_counter
from typing import Any

from pygame import FRect

from pacman.game.rules import State
from pacman.game.world import Pacman
from pacman.planning import Plan, is_planner, mdp_of, plan
from pacman.views.art import reasons, widgets
from pacman.views.art.canvas import Canvas, cut_bottom, cut_right, cut_top
from pacman.views.art.scenes import draw_scene
from pacman.views.art.widgets import GAP, Keys
from pacman.views.models.backstage import Backstage
from pacman.views.models.curve import Scoreboard
from pacman.views.models.moves import Move, shot_of
from pacman.views.models.pace import Pace, usual_rate
from pacman.views.models.recipe import Recipe
from pacman.views.models.run import Run, replay_of
from pacman.views.screens.base import Readings, Screen, setting_sliders
from pacman.views.theme import ORANGE, SKY, YELLOW, counted, figure

SIDE = 470
NEWS_HEIGHT = 140
TRAINING_SECONDS = 2.0  # a fast-forward through training takes at least this, so the curve is seen to grow
GLIMPSE_SECONDS = 0.25  # between pictures in a fast-forward
REST_SECONDS = 1.2  # after each game
ENDINGS = {"won": ("Won", SKY), "lost": ("Lost", ORANGE), "stopped": ("Out of time", YELLOW)}


class WatchScreen(Screen):
    """Fast-forwards through `training` games and then shows `games` scored ones. Endless training is shown."""

    def __init__(
        self,
        new_world: Callable[[], Any],
        recipe: Recipe,
        training: float = inf,
        games: float = inf,
        sweeps: int | None = None,
        speed: float = 1.0,
    ) -> None:
        self.world = new_world()
        super().__init__(recipe.name, f"on {self.world.name}", Pace(usual_rate(self.world), speed))
        self._new_world, self._recipe, self._plans = new_world, recipe, (training, games, sweeps)
        self._noun = "game" if isinstance(self.world, Pacman) else "episode"
        self._start()

    def _start(self) -> None:
        self.run: Run | None = None
        self.move: Move | None = None
        self.hurrying = False
        self._term_rows = 0
        self._picked: Any = None  # an action whose features were asked for
        self._played: Move | None = None  # the last move to have been shown to its end
        self._rested = self._allowance = self._next_glimpse = 0.0
        self._still = shot_of(self.world, self.world.reset(0).state)
        self.backstage.run(self._build)

    def _build(self) -> None:
        world, (training, games, sweeps) = self.world, self._plans
        agent = self._recipe.build(world)
        if is_planner(agent):
            agent = plan(agent, mdp_of(world), sweeps)
        run = Run(world, agent, 0 if isinstance(agent, Plan) else training, games, self._recipe.seed)
        self.run, self.hurrying = run, 0 < run.training < inf
        self._play(run, 1)

    def restart(self) -> None:
        self._recipe.reread()
        self.world, self.backstage = self._new_world(), Backstage()  # the old agent may be stuck for good
        self._start()

    def toggle_hurry(self) -> None:
        self.hurrying, self.pace.paused = not self.hurrying, False

    def step(self) -> None:
        self.hurrying = False
        super().step()

    def toggle_training(self) -> None:
        def switch(run: Run) -> None:
            run.training = run.trained.games if run.learning else inf
            run.abandon()
            self.hurrying = False
            self._play(run, 1)

        if self.run:
            self.backstage.run(partial(switch, self.run))

    def save(self) -> None:
        if self.move:
            self.save_as_new("game", ".json", replay_of(self.move).save)

    def own_keys(self) -> list[Keys]:
        keys = [Keys("watch" if self.hurrying else "fast-forward", {"F": self.toggle_hurry})]
        if self.run and not isinstance(self.run.agent, Plan):
            keys.append(Keys("stop training" if self.run.learning else "train", {"T": self.toggle_training}))
        keys.append(Keys("restart", {"R": self.restart}))
        return keys + [Keys("save game", {"Ctrl+S": self.save})] * isinstance(self.world, Pacman)

    def advance(self, seconds: float) -> None:
        run, move = self.run, self.move
        if run is None:
            return
        if self.hurrying and not run.over:
            if not self.pace.paused:
                measured = run.learning and run.training < inf
                self._allowance += seconds * run.training / TRAINING_SECONDS if measured else 1e6
                self.backstage.run(partial(self._hurry, run))
            return
        steps = self.pace.tick(seconds)
        if move is None or (move.ending and self._played is move):
            self._rested += REST_SECONDS * steps if self.pace.paused else seconds * max(self.pace.speed, 1)
            self.closed |= self.finished and not self.pace.paused and self._rested > 2 * REST_SECONDS
            if self._rested >= REST_SECONDS and not run.over:
                self.pace.phase = 0.0
                self.backstage.run(partial(self._play, run, 1))
        elif steps:
            self._played = move
            if not move.ending:
                self.backstage.run(partial(self._play, run, steps))

    def _play(self, run: Run, steps: int) -> None:
        deadline = self.deadline()
        for _ in range(0 if run.over else steps):
            move = run.step()
            if run is self.run:
                self.move, self._picked, self._rested = move, None, 0.0
            if move.ending or perf_counter() > deadline:
                break

    def _hurry(self, run: Run) -> None:
        deadline, learning = self.deadline(), run.learning
        while (
            self._allowance >= 1 and run.learning == learning and not run.over and perf_counter() < deadline
        ):
            self._allowance -= run.hurry(deadline)
        self._allowance %= 1
        if run.learning == learning and self.clock >= self._next_glimpse:
            self._next_glimpse = self.clock + GLIMPSE_SECONDS
            self._play(run, 1)
        if run.learning != learning or run.over:
            self.hurrying, self.move = False, None
            self._play(run, 1)

    @property
    def finished(self) -> bool:
        return bool(self.run and self.run.over and self._rested >= REST_SECONDS)

    def readings(self) -> Readings:
        run, move = self.run, self.move
        if run is None:
            return []
        if move is None or self.hurrying:
            return [("trained on", counted(run.trained.games, self._noun))]
        shown = self._played is move
        label = f"{'training' if move.learning else 'scored'} {self._noun}"
        score = figure(move.score - move.reward * (not shown), 1).removesuffix(".0")
        return [(label, f"{move.game:,}"), ("step", f"{move.round - (not shown):,}"), ("score", score)]

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        side, scene = cut_right(area, SIDE, GAP + 4)
        run, move = self.run, self.move
        if run and (controls := setting_sliders(run.agent, "epsilon", "learning_rate", "discount")):
            strip, scene = cut_bottom(scene, widgets.SLIDER_HEIGHT, GAP)
            widgets.sliders(canvas, strip, controls)
        if move is None:
            draw_scene(canvas, scene, self._still, self._still)
        else:
            phase = 1 + 2 * self._rested if self._played is move else 0 if self.hurrying else self.pace.phase
            draw_scene(canvas, scene, move.before, move.after, phase, move.action, self.clock)
            side = self._draw_reasons(canvas, side, move)
        reasons.curve_panel(
            canvas, side, *((run.trained, run.scored) if run else (Scoreboard(), Scoreboard())), self._noun
        )
        if run:
            self._draw_news(canvas, self._clear_of_the_player(scene, move), run, move)

    def _clear_of_the_player(self, scene: FRect, move: Move | None) -> FRect:
        """The top of the scene, where news hides least, unless Pacman's game has ended up there."""
        state = move.after.state if move and not self.hurrying else None
        high = isinstance(state, State) and state.pacman[1] > state.maze.height / 2
        return (cut_bottom if high else cut_top)(scene, NEWS_HEIGHT)[0]

    def _draw_reasons(self, canvas: Canvas, side: FRect, move: Move) -> FRect:
        if move.q:
            actions = self.world.all_actions
            area, side = cut_top(side, reasons.bars_height(len(actions)), GAP)
            reasons.q_panel(canvas, area, move, actions, partial(setattr, self, "_picked"))
        if move.terms:
            action = self._picked if self._picked in move.terms else move.action
            rows = self._term_rows = max(len(move.terms[action]), self._term_rows)  # the panel never shrinks
            area, side = cut_top(side, min(reasons.bars_height(rows), side.height - 150), GAP)
            reasons.terms_panel(canvas, area, action, move.terms[action])
        return side

    def _draw_news(self, canvas: Canvas, scene: FRect, run: Run, move: Move | None) -> None:
        if self.hurrying and not run.over:
            done, goal = (run.trained.games, run.training) if run.learning else (run.scored.games, run.games)
            progress = (
                counted(done, self._noun) if goal == inf else f"{done:,} of {counted(int(goal), self._noun)}"
            )
            widgets.banner(
                canvas, scene, "Training" if run.learning else "Scoring", f"{progress}. F drops in."
            )
        elif run.over and run.scored.games > 1 and self._rested >= REST_SECONDS:
            detail = f"Mean score {figure(run.scored.total / run.scored.games, 1)}"
            widgets.banner(canvas, scene, f"Won {run.scored.wins:,} of {run.scored.games:,}", detail, SKY)
        elif move and move.ending and self._played is move and (self._rested > 0.4 or self.pace.paused):
            headline, colour = ENDINGS[move.ending]
            detail = f"Score {figure(move.score, 1).removesuffix('.0')} in {counted(move.round, 'step')}"
            widgets.banner(canvas, scene, headline, detail, colour)
