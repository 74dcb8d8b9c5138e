"""What the commands with a view share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from pacman._internal.files import check_writable
from pacman.cli.program import complain, exit_status, with_progress
from pacman.errors import InputError, require_range
from pacman.student_code.messages import describe_fault, is_explained

if TYPE_CHECKING:
    from pacman.views.screens.base import Screen

Record = Annotated[
    Path | None, Option("--record", metavar="FILE", help="Write a .png or .gif, with no window or display.")
]
Text = Annotated[bool, Option("--text", help="Draw in the terminal, with no window.")]
Speed = Annotated[float, Option("--speed", help="How many times the usual speed to start at.")]
SaveGame = Annotated[
    Path | None, Option("--save-game", metavar="FILE", help="Save the last game as a .json, for `replay`.")
]


def check_outputs(
    record: Path | None, text: bool, as_json: bool, speed: float, save_game: Path | None = None
) -> None:
    """Refuse what cannot be done, before any time has been spent."""
    require_range("--speed", speed, 0.125, 64)
    if record and record.suffix.lower() not in (".png", ".gif"):
        raise InputError(f"--record writes a .png or a .gif, but the file is called {record.name!r}.")
    if save_game and save_game.suffix.lower() != ".json":
        raise InputError(f"--save-game writes a .json, but the file is called {save_game.name!r}.")
    if text and as_json:
        raise InputError("--text and --json both want standard output. Choose one.")
    for path in filter(None, (record, save_game)):
        check_writable(path)
    if save_game and save_game.is_file() and save_game.stat().st_size:
        _check_is_a_game(save_game)


def _check_is_a_game(path: Path) -> None:
    from pacman.game.replay import load_replay

    try:
        load_replay(path)
    except InputError:
        raise InputError(
            f"{path} exists and is not a saved game, so it will not be replaced. Choose another name."
        ) from None


def present(screen: "Screen", record: Path | None) -> None:
    """Open a window or record. An agent's fault is printed when it happens, and sets the exit status."""
    from pacman.views.recording import record_screen
    from pacman.views.window import show

    try:
        if record:
            record_screen(screen, record, lambda frames: with_progress(frames, None, "Recording"))
        else:
            show(screen, report=lambda fault: complain(describe_fault(fault)))
    except KeyboardInterrupt as interrupt:
        if line := screen.backstage.whereabouts():  # the agent runs on another thread, which Ctrl-C misses
            complain(f"{line}\n    {line.code}\n{describe_fault(interrupt)}")
        raise
    if fault := screen.backstage.fault:
        if not is_explained(fault):
            raise fault
        if record:
            complain(describe_fault(fault))
        raise Exit(exit_status(fault))
