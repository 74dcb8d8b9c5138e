"""An agent at play in any world, beside its reasons and its learning curve."""

from math import inf

from pacman.activities.curve import Scoreboard
from pacman.activities.games import Games
from pacman.activities.moves import Move
from pacman.activities.watch import REST_SECONDS, Watch
from pacman.game.rules import State
from pacman.game.world import Pacman
from pacman.planning import Plan
from pacman.views.art import reasons, widgets
from pacman.views.art.widgets import GAP, Keys
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, cut_bottom, cut_right, cut_top
from pacman.views.pictures import Moment, draw_world
from pacman.views.screens.base import Readings, Screen, setting_sliders
from pacman.views.theme import ORANGE, SKY, YELLOW, counted, figure

SIDE = 470
NEWS_HEIGHT = 140
ENDINGS = {"won": ("Won", SKY), "lost": ("Lost", ORANGE), "stopped": ("Out of time", YELLOW)}


class WatchScreen(Screen[Watch]):
    _term_rows = 0

    def own_keys(self) -> list[Keys]:
        watch = self.activity
        keys = [Keys("watch" if watch.hurrying else "fast-forward", {"F": watch.toggle_hurry})]
        if watch.games and not isinstance(watch.games.agent, Plan):
            keys.append(
                Keys("stop training" if watch.games.learning else "train", {"T": watch.toggle_training})
            )
        keys.append(Keys("restart", {"R": watch.restart}))
        if isinstance(watch.world, Pacman):
            keys.append(Keys("save game", {"Ctrl+S": watch.saved}))
        return keys

    def readings(self) -> Readings:
        watch = self.activity
        games, move = watch.games, watch.move
        if games is None:
            return []
        if move is None or watch.hurrying:
            return [("trained on", counted(games.trained.games, watch.world.noun))]
        score, step = (
            (move.score, move.round) if watch.arrived else (move.score - move.reward, move.round - 1)
        )
        label = f"{'training' if move.learning else 'scored'} {watch.world.noun}"
        return [
            (label, f"{move.game:,}"),
            ("step", f"{step:,}"),
            ("score", figure(score, 1).removesuffix(".0")),
        ]

    def draw_body(self, canvas: Canvas, area: Rect) -> None:
        watch = self.activity
        side, scene = cut_right(area, SIDE, GAP + 4)
        games, move = watch.games, watch.move
        if games and (controls := setting_sliders(games.agent, "epsilon", "learning_rate", "discount")):
            strip, scene = cut_bottom(scene, widgets.SLIDER_HEIGHT, GAP)
            widgets.sliders(canvas, strip, controls)
        if move is None:
            draw_world(canvas, scene, watch.still, watch.still, Moment())
        else:
            draw_world(canvas, scene, move.before, move.after, Moment(watch.phase, move.action, watch.clock))
            side = self._draw_reasons(canvas, side, move)
        reasons.curve_panel(
            canvas,
            side,
            *((games.trained, games.scored) if games else (Scoreboard(), Scoreboard())),
            watch.world.noun,
        )
        if games:
            self._draw_news(canvas, self._clear_of_the_player(scene, move), games, move)

    def _clear_of_the_player(self, scene: Rect, move: Move | None) -> Rect:
        """The top of the scene, where news hides least, unless Pacman's game has ended up there."""
        watch = self.activity
        state = move.after.state if move and not watch.hurrying else None
        high = isinstance(state, State) and state.pacman[1] > state.maze.height / 2
        return (cut_bottom if high else cut_top)(scene, NEWS_HEIGHT)[0]

    def _draw_reasons(self, canvas: Canvas, side: Rect, move: Move) -> Rect:
        watch = self.activity
        if move.q:
            actions = watch.world.all_actions
            area, side = cut_top(side, reasons.bars_height(len(actions)), GAP)
            reasons.q_panel(canvas, area, move, actions, watch.pick)
        if move.terms:
            action = watch.picked if watch.picked in move.terms else move.action
            rows = self._term_rows = max(len(move.terms[action]), self._term_rows)  # the panel never shrinks
            area, side = cut_top(side, min(reasons.bars_height(rows), side.height - 150), GAP)
            reasons.terms_panel(canvas, area, action, move.terms[action])
        return side

    def _draw_news(self, canvas: Canvas, scene: Rect, games: Games, move: Move | None) -> None:
        watch = self.activity
        if watch.hurrying and not games.over:
            done, goal = (
                (games.trained.games, games.training)
                if games.learning
                else (games.scored.games, games.scoring)
            )
            progress = (
                counted(done, watch.world.noun)
                if goal == inf
                else f"{done:,} of {counted(int(goal), watch.world.noun)}"
            )
            widgets.banner(
                canvas, scene, "Training" if games.learning else "Scoring", f"{progress}. F drops in."
            )
        elif games.over and games.scored.games > 1 and watch.rested >= REST_SECONDS:
            detail = f"Mean score {figure(games.scored.total / games.scored.games, 1)}"
            widgets.banner(canvas, scene, f"Won {games.scored.wins:,} of {games.scored.games:,}", detail, SKY)
        elif move and move.ending and watch.arrived and (watch.rested > 0.4 or watch.pace.paused):
            headline, colour = ENDINGS[move.ending]
            detail = f"Score {figure(move.score, 1).removesuffix('.0')} in {counted(move.round, 'step')}"
            widgets.banner(canvas, scene, headline, detail, colour)
