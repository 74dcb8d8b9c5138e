"""What the grader's `--show` opens. With `record`, each writes a .png or .gif and needs no display."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pacman.activities.difference import Difference
from pacman.activities.playback import Playback
from pacman.game.replay import Replay
from pacman.views.display import display
from pacman.views.screens.difference import DifferenceScreen
from pacman.views.screens.replay import ReplayScreen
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
    display(DifferenceScreen(Difference(world.grid, yours, expected, title)), record, INSTEAD)


def show_replay(replay: Replay, title: str, record: Path | None = None) -> None:
    display(ReplayScreen(Playback(replay, title)), record, INSTEAD)
