"""What the grader's `--show` opens. With `record`, each writes a .png or .gif and needs no display."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pacman.game.replay import Replay
from pacman.views.recording import record_screen
from pacman.views.screens.base import Screen
from pacman.views.screens.difference import DifferenceScreen
from pacman.views.screens.replay import ReplayScreen
from pacman.views.window import show
from pacman.worlds.gridworld import Gridworld

INSTEAD = "Add --record FILE.png to get a picture instead."


def show_difference(
    world: Gridworld,
    yours: Mapping[Any, Any],
    expected: Mapping[Any, Any],
    title: str,
    record: Path | None = None,
) -> None:
    """Keys are cells, or (cell, action) pairs for Q-values. Any other key is left out."""
    _present(DifferenceScreen(world.grid, yours, expected, title), record)


def show_replay(replay: Replay, title: str, record: Path | None = None) -> None:
    _present(ReplayScreen(replay, title), record)


def _present(screen: Screen, record: Path | None) -> None:
    if record:
        record_screen(screen, record)
    else:
        show(screen, INSTEAD)
