"""A game of Pacman that a person plays."""

from itertools import count

from pacman.activities.activity import Activity, NewFile
from pacman.activities.games import saved_game
from pacman.activities.pace import Pace
from pacman.compass import STAY
from pacman.game.replay import Replay
from pacman.game.world import Pacman

FADE_SECONDS = 0.7


class Play(Activity):
    def __init__(self, world: Pacman, seed: int = 0, speed: float = 1.0) -> None:
        super().__init__(
            "Play", f"{world.name}, {world.ghost_kind} ghosts", Pace(world.steps_a_second, speed)
        )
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

    def saved(self) -> NewFile:
        return saved_game(self.last_game)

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
        self.replay.add_round(action, self.world.ghost_moves)
        if not self.world.state.actions:
            self.best = self.score if self.best is None else max(self.best, self.score)

    @property
    def _over(self) -> bool:
        return not (self._moving or self.world.state.actions)

    @property
    def finished(self) -> bool:
        return not self._started or self._seconds_over > FADE_SECONDS

    @property
    def phase(self) -> float:
        """How much of the round has gone by. Once the game is over it runs on, and at 2 Pacman has faded."""
        return self.pace.phase if self._moving else 1 + self._seconds_over / FADE_SECONDS

    @property
    def notice(self) -> str:
        return super().notice or ("" if self._started else "Ready? Press an arrow key to start.")
