"""The keyboard game."""

from functools import partial

from pacman.activities.play import Play
from pacman.compass import EAST, NORTH, SOUTH, WEST
from pacman.views.art import widgets
from pacman.views.art.maze import draw_maze
from pacman.views.art.widgets import Keys
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect
from pacman.views.screens.base import ARROWS, Readings, Screen
from pacman.views.theme import ORANGE, SKY, counted, figure

LETTERS = {"W": NORTH, "A": WEST, "S": SOUTH, "D": EAST}


class PlayScreen(Screen[Play]):
    def own_keys(self) -> list[Keys]:
        game = self.activity
        return [
            Keys("or", {cap: partial(game.steer, way) for cap, way in ARROWS.items()}),
            Keys("move", {cap: partial(game.steer, way) for cap, way in LETTERS.items()}),
            Keys("restart", {"R": game.restart}),
            Keys("save game", {"Ctrl+S": game.saved}),
        ]

    def readings(self) -> Readings:
        game = self.activity
        best = [] if game.best is None else [("best", figure(game.best, 0))]
        return [
            *best,
            ("dots left", f"{game.world.state.dot_bits.bit_count():,}"),
            ("score", figure(game.score, 0)),
        ]

    def draw_body(self, canvas: Canvas, area: Rect) -> None:
        game, state = self.activity, self.activity.world.state
        draw_maze(canvas, area, game.before, state, game.phase, game.heading, game.clock)
        if game.phase > (2 if state.lost else 1):
            detail = f"{figure(game.score, 0)} points in {counted(len(game.replay.rounds), 'round')}. R plays again."
            widgets.banner(
                canvas, area, "You win!" if state.won else "Caught!", detail, SKY if state.won else ORANGE
            )
