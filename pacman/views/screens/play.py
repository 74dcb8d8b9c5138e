"""The keyboard game, and what the arcade and the race share with it."""

from functools import partial
from typing import TypeVar

from pacman.activities.play import Game, Play
from pacman.compass import DIRECTIONS, EAST, NORTH, SOUTH, VECTORS, WEST
from pacman.views.art import widgets
from pacman.views.art.maze import draw_maze
from pacman.views.art.widgets import Keys
from pacman.views.canvas import Canvas, Zone
from pacman.views.geometry import Point, Rect
from pacman.views.screens.base import ARROWS, Readings, Screen
from pacman.views.theme import ORANGE, SKY, counted, figure

LETTERS = {"W": NORTH, "A": WEST, "S": SOUTH, "D": EAST}

Steered = TypeVar("Steered", bound=Game)


class GameScreen(Screen[Steered]):
    def own_keys(self) -> list[Keys]:
        game = self.activity
        return [
            Keys("or", {cap: partial(game.steer, way) for cap, way in ARROWS.items()}),
            Keys("move", {cap: partial(game.steer, way) for cap, way in LETTERS.items()}, by_place=True),
            Keys("restart", {"R": game.restart}),
            self.mute_key(),
        ]

    def draw_life(self, canvas: Canvas, area: Rect) -> None:
        """The person's own maze. A touch steers Pacman toward it."""
        game, life = self.activity, self.activity.life
        placing = draw_maze(canvas, area, life.before, life.state, game.phase, life.heading, game.clock)
        x, y = placing.centre(life.state.pacman)

        def touch(at: Point) -> None:
            game.steer(
                max(DIRECTIONS, key=lambda way: VECTORS[way][0] * (at[0] - x) + VECTORS[way][1] * (y - at[1]))
            )

        canvas.zones.append(Zone("maze", area, touch))


class PlayScreen(GameScreen[Play]):
    def own_keys(self) -> list[Keys]:
        return [*super().own_keys(), Keys("save game", {"Ctrl+S": self.activity.saved})]

    def readings(self) -> Readings:
        best, life = self.activity.best, self.activity.life
        return [
            *([] if best is None else [("best", figure(best, 0))]),
            ("dots left", f"{life.state.dot_bits.bit_count():,}"),
            ("score", figure(life.score, 0)),
        ]

    def draw_body(self, canvas: Canvas, area: Rect) -> None:
        life = self.activity.life
        self.draw_life(canvas, area)
        if self.activity.ended:
            headline, colour = ("Caught!", ORANGE) if life.state.lost else ("You win!", SKY)
            detail = f"{figure(life.score, 0)} points in {counted(life.rounds, 'round')}. R plays again."
            widgets.banner(canvas, area, headline, detail, colour)
