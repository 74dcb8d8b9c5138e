"""`python -m pacman replay`"""

import json
from pathlib import Path
from typing import Annotated

from typer import Argument

from pacman.cli import options


def replay(
    file: Annotated[Path, Argument(metavar="FILE", help="A game saved by `play` or `watch`.")],
    as_json: options.Json = False,
) -> None:
    """Show a saved game."""
    from pacman.game.replay import load_replay

    for _, _, reward, state in load_replay(file).rounds:
        ghosts = [[*ghost.position, ghost.timer] for ghost in state.ghosts]
        print(json.dumps({"reward": reward, "pacman": state.pacman, "ghosts": ghosts}))
