"""The one place where a screen is handed to a back end."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pacman.views.screens.base import Screen

INSTEAD = "Use --record FILE.png or FILE.gif to get a picture, or --text to draw in the terminal."


def display(
    screen: Screen[Any],
    record: Path | None = None,
    instead: str = INSTEAD,
    report: Callable[[str], None] = lambda words: None,
    progress: Callable[[Iterable[bool]], Iterable[bool]] = iter,
) -> None:
    """Open a window, or with `record` write a picture. `instead` is the advice for where there is no display.

    `report` is told of an agent's fault in a window, and `progress` is handed a recording's frames.
    """
    if record:
        from pacman.views.desktop.recording import record_screen

        record_screen(screen, record, progress)
    elif sys.platform == "emscripten":
        from pacman.views.browser import leave_to_page

        leave_to_page(screen)
    else:
        from pacman.views.desktop.window import show

        show(screen, instead, report)
