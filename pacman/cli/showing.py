"""The options that the commands with a view share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from pacman.errors import InputError, require_range

Record = Annotated[
    Path | None, Option("--record", metavar="FILE", help="Write a .png or .gif, with no window or display.")
]
Text = Annotated[bool, Option("--text", help="Draw in the terminal, with no window.")]
Speed = Annotated[float, Option("--speed", help="How many times the usual speed to start at.")]


def check_outputs(record: Path | None, text: bool, as_json: bool = False, speed: float = 1.0) -> None:
    """Refuse what cannot be done before any time has been spent on training."""
    require_range("--speed", speed, 0.125, 64)
    if record and record.suffix.lower() not in (".png", ".gif"):
        raise InputError(f"--record writes a .png or a .gif, but the file is called {record.name!r}.")
    if text and as_json:
        raise InputError("--text and --json both want standard output. Choose one.")
