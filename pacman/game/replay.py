"""Saved games. A file holds only the maze and the moves; the rules work out everything else again."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from pacman._internal import notebook
from pacman._internal.files import read_text
from pacman._internal.outputs import Output, write_text
from pacman.errors import InputError
from pacman.game.ghosts import Ghost
from pacman.game.layout import parse_maze
from pacman.game.maze import Maze
from pacman.game.rules import State, after_ghosts, after_pacman, start_state

FORMAT = 1


class Round(NamedTuple):
    move: str
    ghost_moves: str  # a letter for each ghost that moved
    reward: int
    state: State  # after the round


class Replay:
    """A game, round by round."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self.start = start_state(maze)
        self.rounds: list[Round] = []

    @property
    def end(self) -> State:
        return self.rounds[-1].state if self.rounds else self.start

    def add_round(self, move: str, chosen: Sequence[Ghost]) -> None:
        """Add the round that a world has just played: `replay.add_round(action, world.ghost_moves)`."""
        midway, _ = after_pacman(self.end, move)
        # The ghosts after the one that catches Pacman do not move.
        moved = next((n for n in range(1, len(chosen)) if after_ghosts(midway, chosen[:n])[0].lost), None)
        self.play(move, "".join(ghost.heading for ghost in chosen[:moved]))

    def play(self, move: str, ghost_moves: str) -> None:
        """Add a round from its letters, or raise InputError if the rules do not allow it."""
        if move not in self.end.actions:
            raise InputError(f"Pacman cannot move {move!r:.20}" if self.end.actions else "the game is over")
        state, reward = after_pacman(self.end, move)
        movers = state.ghosts if state.actions else ()
        moves = [self._ghost_move(ghost, letter) for ghost, letter in zip(movers, ghost_moves)]
        if movers:
            state, more = after_ghosts(state, moves)
            reward += more
        if len(ghost_moves) > len(movers) or (len(ghost_moves) < len(movers) and not state.lost):
            raise InputError(f"{len(movers)} ghosts move, but `ghost_moves` is {ghost_moves!r:.40}")
        self.rounds.append(Round(move, ghost_moves, reward, state))

    def _ghost_move(self, ghost: Ghost, letter: str) -> Ghost:
        for option in self.maze.ghost_moves[ghost]:
            if option.heading == letter:
                return option
        raise InputError(f"the ghost at {ghost.position} cannot move {letter!r}")

    def __repr__(self) -> str:
        return f"<Replay of {len(self.rounds):,} rounds>"

    def _repr_png_(self) -> bytes | None:
        return notebook.draw(self)

    def to_json(self) -> dict[str, Any]:
        rounds = [{"move": each.move, "ghost_moves": each.ghost_moves} for each in self.rounds]
        return {"format": FORMAT, "layout": list(self.maze.rows), "rounds": rounds}

    def save(self, path: Path) -> None:
        write_text(path, json.dumps(self.to_json()) + "\n", SAVED_GAME)


def load_replay(path: Path | str) -> Replay:
    text = read_text(Path(path))
    try:
        data = json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path}, line {error.lineno}: a saved game is JSON, and this is not: {error.msg}."
        ) from None
    except RecursionError:
        raise InputError(f"{path} is nested too deeply to be a saved game.") from None
    except ValueError:
        raise InputError(f"{path} holds a number too long to be in a saved game.") from None
    return replay_from_json(data, str(path))


SAVED_GAME = Output("a saved game", load_replay)


def replay_from_json(data: Any, source: str = "The saved game") -> Replay:
    match data:
        case {"format": version} if version != FORMAT:
            raise InputError(f"{source} has format {version!r:.20}. This version reads format {FORMAT}.")
        case {"layout": [*rows], "rounds": [*rounds]} if all(isinstance(row, str) for row in rows):
            replay = Replay(parse_maze("\n".join(rows), f"{source}: the layout"))
        case _:
            raise InputError(
                f"{source} is not a saved game, which has `layout` (a list of rows) and `rounds`."
            )
    for number, entry in enumerate(rounds, start=1):
        try:
            match entry:
                case {"move": str(move), "ghost_moves": str(ghost_moves)}:
                    replay.play(move.upper(), ghost_moves.upper())
                case _:
                    raise InputError("a round needs `move` and `ghost_moves`, both as letters")
        except InputError as error:
            raise InputError(f"{source}, round {number}: {error}.") from None
    return replay
