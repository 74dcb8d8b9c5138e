"""A saved game, with a timeline."""

from functools import partial

from pacman.activities.moves import action_name
from pacman.activities.playback import Playback
from pacman.compass import STAY, VECTORS
from pacman.views.art import reasons, widgets
from pacman.views.art.maze import draw_maze
from pacman.views.art.widgets import GAP, SLIDER_HEIGHT, Keys, Slider
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, cut_bottom, cut_right, cut_top
from pacman.views.screens.base import Readings, Screen
from pacman.views.theme import figure

SIDE = 470


class ReplayScreen(Screen[Playback]):
    def own_keys(self) -> list[Keys]:
        game = self.activity

        def jump(meaning: str, back: str, forward: str, size: int) -> Keys:
            jumps = {back: partial(game.skip, -size), forward: partial(game.skip, size)}
            return Keys(meaning, jumps, repeats=True)

        return [
            jump("a round", "←", "→", 1),
            jump("ten", "↓", "↑", 10),
            jump("start, end", "Home", "End", len(game.rounds)),
            Keys("play backward" if game.direction > 0 else "play forward", {"B": game.reverse}),
        ]

    def readings(self) -> Readings:
        game = self.activity
        dots = game.states[game.position].dot_bits.bit_count()
        return [("dots left", f"{dots:,}"), ("score", figure(game.scores[game.position], 0))]

    def draw_body(self, canvas: Canvas, area: Rect) -> None:
        game = self.activity
        timeline, scene = cut_bottom(area, SLIDER_HEIGHT, GAP)
        if game.choices:
            side, scene = cut_right(scene, SIDE, GAP)
            top, side = cut_top(side, reasons.bars_height(len(VECTORS)), GAP)
            reasons.q_panel(canvas, top, game.choice, tuple(VECTORS), game.pick)
            action = game.picked if game.picked in game.choice.terms else game.choice.action
            reasons.terms_panel(canvas, side, action, game.choice.terms[action])
        moment = max(game.position + game.direction * game.pace.phase, 0)
        first = int(moment) if moment % 1 else max(int(moment) - 1, 0)
        second = min(first + 1, len(game.rounds))
        heading = game.rounds[first].move if first < second else STAY
        draw_maze(canvas, scene, game.states[first], game.states[second], moment - first, heading, game.clock)

        label, total = "start", len(game.rounds)
        if game.position:
            played = game.rounds[game.position - 1]
            label = f"{action_name(played.move)}, reward {figure(played.reward, 0)}"
        if game.position == total:
            end = game.states[-1]
            ending = "Pacman won" if end.won else "Pacman was caught" if end.lost else "The game stops here"
            label += f". {ending}."
        control = Slider(label, moment, game.go_to, 0, total, 1)
        widgets.slider(canvas, timeline, control, f"round {game.position:,} of {total:,}")
