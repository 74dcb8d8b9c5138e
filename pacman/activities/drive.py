"""A person at the controls of a robot, or of any world that is not a maze or a grid."""

from collections.abc import Sequence
from itertools import cycle
from math import ceil, log2
from typing import Any

from pacman.activities.activity import Activity
from pacman.activities.games import Games
from pacman.activities.moves import Move, snapshot
from pacman.activities.pace import SLOWEST, Pace
from pacman.worlds.base import BaseWorld

HUMAN_RATE = 15  # steps a second. A faster world starts in slow motion.


class Drive(Activity):
    def __init__(self, world: BaseWorld[Any, Any], seed: int = 0, speed: float | None = None) -> None:
        playable = max(2.0 ** -max(ceil(log2(world.steps_a_second / HUMAN_RATE)), 0), SLOWEST)
        super().__init__("Drive", world.name, Pace(world.steps_a_second, speed or playable))
        self.world = world
        digits = "0123456789" if world.all_actions[0] == 0 else "1234567890"
        self.controls = dict(world.controls or zip(digits, world.all_actions))
        self._hand, self._idle = _Hand(), cycle(world.idle)
        self.games = Games(world, self._hand, training=0, seed=seed)
        self._held: list[str] = []  # the keys that are down, the latest last
        self.restart()

    def restart(self) -> None:
        self.games.abandon()
        self.still = snapshot(self.world, self.games.now.state)
        self.move: Move | None = None
        self.moving = False  # the latest move has not yet been shown to its end
        self._tapped: str | None = None  # a key counts once, even if it is let go before the next step
        self.pace.phase = 0.0

    def press(self, key: str) -> None:
        self._held.append(key)
        self._tapped = key

    def release(self, key: str) -> None:
        self._held = [each for each in self._held if each != key]

    def advance(self, seconds: float) -> None:
        for _ in range(self.pace.tick(seconds)):
            self._begin_step()
            self.moving = False
        if self.pace.phase:
            self._begin_step()
        if not self.moving:
            self.pace.phase = 0.0

    def _begin_step(self) -> None:
        """Nothing moves before the first key, nor while the keys ask for no legal action."""
        if self.moving or self.ended or not (self.move or self._tapped):
            return
        key, self._tapped = self._tapped or (self._held[-1] if self._held else None), None
        self._hand.action = self.controls[key] if key else next(self._idle, None)
        if self._hand.action in self.games.now.actions:
            self.move, self.moving = self.games.step(), True
            if self.move.ending and not self.games.are_brief:
                self.sounds.append("won" if self.move.ending == "won" else "lost")

    @property
    def ended(self) -> bool:
        return bool(self.move and self.move.ending and not (self.moving or self.games.are_brief))

    @property
    def finished(self) -> bool:
        return not self.moving

    @property
    def notice(self) -> str:
        return "" if self.move else "Ready? It starts when you do."


class _Hand:
    """An agent that does as it is told."""

    action: Any = None

    def best_action(self, state: object, actions: Sequence[object]) -> Any:
        return self.action
