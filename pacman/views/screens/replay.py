"""A saved game, forward or backward."""

from itertools import accumulate

from pygame import FRect

from pacman.compass import STAY
from pacman.game.replay import Replay
from pacman.views.art.canvas import Canvas, cut_bottom
from pacman.views.art.maze import draw_maze
from pacman.views.art.widgets import GAP, SLIDER_HEIGHT, Keys, Slider, slider
from pacman.views.models.moves import action_name
from pacman.views.models.pace import ROUNDS_A_SECOND, Pace
from pacman.views.screens.base import Readings, Screen
from pacman.views.theme import figure


class ReplayScreen(Screen):
    def __init__(self, replay: Replay, subtitle: str, speed: float = 1.0) -> None:
        super().__init__("Replay", subtitle, Pace(ROUNDS_A_SECOND, speed))
        self.rounds = replay.rounds
        self.states = [replay.start, *(each.state for each in replay.rounds)]
        self.scores = [0, *accumulate(each.reward for each in replay.rounds)]
        self.position = 0  # how many rounds have been played
        self.direction = 1

    def go_to(self, position: float) -> None:
        self.pace.halt()
        self.position = self._within(int(position))

    def _within(self, position: int) -> int:
        return min(max(position, 0), len(self.rounds))

    def toggle_pause(self) -> None:
        if self.finished:
            self.go_to(0)
        super().toggle_pause()

    def reverse(self) -> None:
        self.direction, self.pace.paused, self.pace.phase = -self.direction, False, 0.0

    def own_keys(self) -> list[Keys]:
        def jump(meaning: str, back: str, forward: str, size: int) -> Keys:
            jumps = {
                back: lambda: self.go_to(self.position - size),
                forward: lambda: self.go_to(self.position + size),
            }
            return Keys(meaning, jumps, repeats=True)

        return [
            jump("a round", "←", "→", 1),
            jump("ten", "↓", "↑", 10),
            jump("start, end", "Home", "End", len(self.rounds)),
            Keys("play backward" if self.direction > 0 else "play forward", {"B": self.reverse}),
        ]

    def advance(self, seconds: float) -> None:
        self.position = self._within(self.position + self.direction * self.pace.tick(seconds))
        if self.finished:
            self.pace.halt()
            self.direction = 1

    @property
    def finished(self) -> bool:
        return self.position == (len(self.rounds) if self.direction > 0 else 0)

    def readings(self) -> Readings:
        dots = self.states[self.position].dot_bits.bit_count()
        return [("dots left", f"{dots:,}"), ("score", figure(self.scores[self.position], 0))]

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        timeline, scene = cut_bottom(area, SLIDER_HEIGHT, GAP)
        moment = max(self.position + self.direction * self.pace.phase, 0)
        first = int(moment) if moment % 1 else max(int(moment) - 1, 0)
        second = self._within(first + 1)
        heading = self.rounds[first].move if first < second else STAY
        draw_maze(canvas, scene, self.states[first], self.states[second], moment - first, heading, self.clock)

        label, total = "start", len(self.rounds)
        if self.position:
            played = self.rounds[self.position - 1]
            label = f"{action_name(played.move)}, reward {figure(played.reward, 0)}"
        if self.position == total:
            end = self.states[-1]
            label += (
                ". Pacman won."
                if end.won
                else ". Pacman was caught."
                if end.lost
                else ". The game stops here."
            )
        control = Slider(label, moment, self.go_to, 0, total, 1)
        slider(canvas, timeline, control, f"round {self.position:,} of {total:,}")
