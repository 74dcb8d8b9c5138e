"""`python -m pacman play`"""

import sys
from collections.abc import Iterator
from pathlib import Path
from random import randrange
from typing import TYPE_CHECKING, Annotated

import typer

from pacman.cli import options, showing
from pacman.compass import EAST, NORTH, SOUTH, STAY, WEST
from pacman.errors import InputError

if TYPE_CHECKING:
    from pacman.game.replay import Replay
    from pacman.game.world import Pacman

# Each direction's letter, and what its arrow key sends: in a Unix terminal's two modes, and on Windows.
SPELLINGS = {
    NORTH: ("w", "\x1b[A", "\x1bOA", "\xe0H"),
    WEST: ("a", "\x1b[D", "\x1bOD", "\xe0K"),
    SOUTH: ("s", "\x1b[B", "\x1bOB", "\xe0P"),
    EAST: ("d", "\x1b[C", "\x1bOC", "\xe0M"),
    STAY: (" ", "."),
}
MOVES = {key: move for move, keys in SPELLINGS.items() for key in keys}


def play(
    layout: Annotated[
        str, typer.Option("-l", "--layout", metavar="MAZE", help="A built-in maze, `random`, or a file.")
    ] = "classic",
    ghosts: options.Ghosts = "random",
    seed: Annotated[int | None, typer.Option(min=0, help="The same seed gives the same game.")] = None,
    speed: showing.Speed = 1.0,
    save_game: showing.SaveGame = None,
    record: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="Write the last game as a .png or .gif. With no display, its start."
        ),
    ] = None,
    text: showing.Text = False,
) -> None:
    """Play Pacman with the arrow keys or W, A, S and D."""
    from pacman.catalog import make_world
    from pacman.game.world import Pacman

    showing.check_outputs(record, text, False, speed, save_game)
    seed = randrange(1_000_000) if seed is None else seed
    world = make_world(layout, ghosts=ghosts, seed=seed)
    if not isinstance(world, Pacman):
        raise InputError(f"`play` needs a maze, and {world.name} is not one. Try `watch` or `gridworld`.")
    game = _in_terminal(world, seed) if text else _in_window(world, seed, speed, record)
    if save_game:
        game.save(save_game)
    if record and (game.rounds or text):
        from pacman.activities.playback import Playback
        from pacman.views.screens.replay import ReplayScreen

        showing.present(ReplayScreen(Playback(game, world.name, speed)), record)


def _in_window(world: "Pacman", seed: int, speed: float, record: Path | None) -> "Replay":
    from pacman.activities.play import Play
    from pacman.views.desktop.window import NoDisplay
    from pacman.views.screens.play import PlayScreen

    screen = PlayScreen(Play(world, seed, speed))
    try:
        showing.present(screen, None)
    except NoDisplay:
        if not record:
            raise
    if record and not screen.activity.last_game.rounds:
        showing.present(screen, record)
    return screen.activity.last_game


def _in_terminal(world: "Pacman", seed: int) -> "Replay":
    """A round for each key, so the ghosts wait while the player thinks."""
    from pacman.game.replay import Replay
    from pacman.views.text import animation, maze_caption, maze_text

    game, state, score, keys = Replay(world.maze), world.reset(seed).state, 0.0, _keys()
    with animation(None) as show:
        while True:
            advice = "  Arrows or WASD move, space waits, Q quits." if state.actions else ""
            show(maze_text(state), maze_caption(state, len(game.rounds), score) + advice)
            if not state.actions:
                return game
            move = next((MOVES[key] for key in keys if MOVES.get(key) in state.actions), None)
            if move is None:
                return game
            state, _, reward, _ = world.step(move)
            game.add_round(move, world.ghost_moves)
            score += reward


def _keys() -> Iterator[str]:
    """The keys pressed or piped in, up to a Q."""
    while True:
        try:
            key = typer.getchar() if sys.stdin.isatty() else sys.stdin.read(1)
        except (EOFError, KeyboardInterrupt):
            return
        if key.lower() in ("", "q", "\x1b"):
            return
        yield key.lower() if len(key) == 1 else key
