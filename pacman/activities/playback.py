"""A saved game, forward or backward."""

from collections.abc import Sequence
from itertools import accumulate

from pacman.activities.activity import Activity
from pacman.activities.moves import Choice
from pacman.activities.pace import Pace
from pacman.game.replay import Replay
from pacman.game.world import Pacman


class Playback(Activity):
    def __init__(
        self, replay: Replay, subtitle: str, speed: float = 1.0, choices: Sequence[Choice] = ()
    ) -> None:
        """`choices` holds the agent's reasons for each round, if they are known."""
        super().__init__("Replay", subtitle, Pace(Pacman.steps_a_second, speed))
        self.rounds = replay.rounds
        self.states = [replay.start, *(each.state for each in replay.rounds)]
        self.scores = [0, *accumulate(each.reward for each in replay.rounds)]
        self.position = 0  # how many rounds have been played
        self.direction = 1
        self.choices = choices
        self.picked: str | None = None  # the action whose features are shown, if not the one that was chosen

    @property
    def choice(self) -> Choice:
        """For the coming round or, at the end, for the last."""
        return self.choices[min(self.position, len(self.choices) - 1)]

    def pick(self, action: str) -> None:
        self.picked = None if action == self.picked else action

    def go_to(self, position: float) -> None:
        self.pace.halt()
        self.position = self._within(int(position))

    def skip(self, rounds: int) -> None:
        self.go_to(self.position + rounds)

    def _within(self, position: int) -> int:
        return min(max(position, 0), len(self.rounds))

    def toggle_pause(self) -> None:
        if self.finished:
            self.go_to(0)
        super().toggle_pause()

    def reverse(self) -> None:
        self.direction, self.pace.paused, self.pace.phase = -self.direction, False, 0.0

    def advance(self, seconds: float) -> None:
        self.position = self._within(self.position + self.direction * self.pace.tick(seconds))
        if self.finished:
            self.pace.halt()
            self.direction = 1

    @property
    def finished(self) -> bool:
        return self.position == (len(self.rounds) if self.direction > 0 else 0)
