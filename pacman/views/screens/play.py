"""The keyboard game."""

from functools import partial
from itertools import count

from pygame import FRect

from pacman.compass import EAST, NORTH, SOUTH, STAY, WEST
from pacman.game.replay import Replay
from pacman.game.world import Pacman
from pacman.views.art.canvas import Canvas
from pacman.views.art.maze import draw_maze
from pacman.views.art.widgets import Keys, banner
from pacman.views.models.pace import ROUNDS_A_SECOND, Pace
from pacman.views.screens.base import Readings, Screen
from pacman.views.theme import ORANGE, SKY, counted, figure

ARROWS = {"←": WEST, "↑": NORTH, "↓": SOUTH, "→": EAST}
LETTERS = {"W": NORTH, "A": WEST, "S": SOUTH, "D": EAST}
FADE_SECONDS = 0.7


class PlayScreen(Screen):
    def __init__(self, world: Pacman, seed: int = 0, speed: float = 1.0) -> None:
        super().__init__("Play", f"{world.name}, {world.ghost_kind} ghosts", Pace(ROUNDS_A_SECOND, speed))
        self.world = world
        self.best: float | None = None
        self._seeds = count(seed)
        self.restart()
        self.last_game = self.replay  # the latest in which a move was made

    def restart(self) -> None:
        self.before = self.world.reset(next(self._seeds)).state
        self.replay = Replay(self.world.maze)
        self.score = 0.0
        self.heading = self.wanted = STAY
        self._started = self._moving = False
        self._seconds_over = 0.0
        self.pace.phase = 0.0

    def steer(self, direction: str) -> None:
        """The turn is remembered, and taken at the first cell where it is possible."""
        self.wanted, self._started = direction, True

    def step(self) -> None:
        self._started = True
        super().step()

    def save(self) -> None:
        self.save_as_new("game", ".json", self.last_game.save)

    def own_keys(self) -> list[Keys]:
        return [
            Keys("or", {cap: partial(self.steer, way) for cap, way in ARROWS.items()}),
            Keys("move", {cap: partial(self.steer, way) for cap, way in LETTERS.items()}),
            Keys("restart", {"R": self.restart}),
            Keys("save game", {"Ctrl+S": self.save}),
        ]

    def advance(self, seconds: float) -> None:
        if self._over:
            self._seconds_over += seconds
        elif self._started:
            for _ in range(self.pace.tick(seconds)):
                self._begin_round()
                self._moving = False
            if self.pace.phase:
                self._begin_round()

    def _begin_round(self) -> None:
        state = self.world.state
        if self._moving or not state.actions:
            return
        if self.wanted in state.actions:
            self.heading = self.wanted
        action = self.heading if self.heading in state.actions else STAY
        self.before, self._moving, self.last_game = state, True, self.replay
        self.score += self.world.step(action).reward
        self.replay.record(action, self.world.ghost_moves)
        if not self.world.state.actions:
            self.best = self.score if self.best is None else max(self.best, self.score)

    @property
    def _over(self) -> bool:
        return not (self._moving or self.world.state.actions)

    @property
    def finished(self) -> bool:
        return not self._started or self._seconds_over > FADE_SECONDS

    def readings(self) -> Readings:
        best = [] if self.best is None else [("best", figure(self.best, 0))]
        return [
            *best,
            ("dots left", f"{self.world.state.dot_bits.bit_count():,}"),
            ("score", figure(self.score, 0)),
        ]

    def notice(self) -> str:
        return super().notice() or "Ready? Press an arrow key to start." * (not self._started)

    def draw_body(self, canvas: Canvas, area: FRect) -> None:
        state, fade = self.world.state, self._seconds_over / FADE_SECONDS
        phase = self.pace.phase if self._moving else 1 + fade
        draw_maze(canvas, area, self.before, state, phase, self.heading, self.clock)
        if fade > (1 if state.lost else 0):
            detail = f"{figure(self.score, 0)} points in {counted(len(self.replay.rounds), 'round')}. R plays again."
            banner(canvas, area, "You win!" if state.won else "Caught!", detail, SKY if state.won else ORANGE)
