"""Reading CS188's `.lay` files and pacai's `.board` files, as people really save them."""

import re
from pathlib import Path
from textwrap import dedent

from pacman._internal.files import find_layout, read_text
from pacman._internal.maps import is_foreign_grid, lines_of, unknown_symbols
from pacman.errors import InputError
from pacman.game.maze import CAPSULE, DOT, FLOOR, GHOSTS, PACMAN, WALL, Maze, shared_maze

MAX_SIDE = 500
MAX_GHOSTS = 100
PACAI_PACMAN = "0"

_STRAY = re.compile(f"[^{WALL}{DOT}{CAPSULE}{PACMAN}{GHOSTS}{FLOOR}]")
_SPELLINGS = str.maketrans("pgO\N{NO-BREAK SPACE}", "PGo ")
_PACAI_PLAYERS = str.maketrans("056789", "P44444")
_LEGEND = "Use % for a wall, . for a dot, o for a capsule, P for Pacman, G or 1-4 for a ghost, and spaces."

Lines = dict[int, str]  # each row under its line number in the file


def load_maze(name: str | Path) -> Maze:
    """A built-in maze by name, or a maze file by path."""
    path = find_layout(name, ".lay", ".board")
    return parse_maze(read_text(path, max_megabytes=2), str(path))


def parse_maze(text: str, source: str = "The maze") -> Maze:
    """The maze that a text draws. `source` names the text in error messages."""
    if is_foreign_grid(text):
        raise InputError(f"{source} is a grid, and not a maze. Open it with `python -m pacman gridworld`.")
    lines = _drawing(text)
    if not lines:
        raise InputError(f"{source} has no rows. {_LEGEND}")
    width = max(len(row.rstrip()) for row in lines.values())
    if max(width, len(lines)) > MAX_SIDE:
        raise InputError(f"{source} is {width} by {len(lines)} cells. The limit is {MAX_SIDE} each way.")
    symbols = set("".join(lines.values()))
    if WALL not in symbols and not {PACMAN, DOT} <= symbols and _STRAY.search("".join(symbols)):
        raise unknown_symbols(source, text)
    if PACMAN not in symbols:
        _refuse_teams(lines, width, source)
    if PACAI_PACMAN in symbols and PACMAN not in symbols:
        lines = {number: row.translate(_PACAI_PLAYERS) for number, row in lines.items()}
    _check_symbols(lines, source)
    return shared_maze(tuple(row[:width].ljust(width, WALL) for row in lines.values()))


def _drawing(text: str) -> Lines:
    """The lines that draw the maze, without blank lines, comments, a title, a caption or an indent."""
    lines = {
        number: line.translate(_SPELLINGS).rstrip("\t")
        for number, line in enumerate(lines_of(text), start=1)
        if line.strip() and not _is_comment(line)
    }
    for inward in (list(lines), list(lines)[::-1]):
        for number in _text_outside_wall(lines, inward):
            del lines[number]
    flush = dedent("\n".join(lines.values())).split("\n")
    return dict(zip(lines, flush)) if all(row.startswith(WALL) for row in flush) else lines


def _is_comment(line: str) -> bool:
    """A line such as `#..P.%` is no comment, but a row with the wrong sign for a wall."""
    text = line.strip()
    return text.startswith(("#", "//")) and bool(_STRAY.search(text.replace("#", "").lstrip("/")))


def _text_outside_wall(lines: Lines, inward: list[int]) -> list[int]:
    """The lines of words that come before a solid wall, when reading in the given order."""
    words: list[int] = []
    for number in inward:
        row = lines.get(number, "").strip()
        if WALL in row or not _STRAY.search(row):
            return words if set(row) == {WALL} else []
        words.append(number)
    return []


def _check_symbols(lines: Lines, source: str) -> None:
    for number, row in lines.items():
        if stray := _STRAY.search(row.rstrip()):
            found = "a tab has no fixed width" if stray[0] == "\t" else f"{stray[0]!r} is not a maze symbol"
            raise InputError(f"{source}, line {number}, column {stray.end()}: {found}. {_LEGEND}")
    pacmen = [number for number, row in lines.items() for _ in range(row.count(PACMAN))]
    if not pacmen:
        raise InputError(f"{source} has no Pacman. Put a P where he starts.")
    if len(pacmen) > 1:
        raise InputError(
            f"{source}, line {pacmen[1]}: a second Pacman (one is on line {pacmen[0]}). Keep one P."
        )
    ghosts = sum(row.count(mark) for row in lines.values() for mark in GHOSTS)
    if ghosts > MAX_GHOSTS:
        raise InputError(f"{source} has {ghosts} ghosts. The limit is {MAX_GHOSTS}.")


def _refuse_teams(lines: Lines, width: int, source: str) -> None:
    """In capture the flag, players with even numbers start in one half, and those with odd ones in the other.

    pacai numbers them from 0, as it does Pacman and the ghosts. Its teams start as mirror images, and only the
    file's name tells two such players from Pacman and one ghost.
    """
    rows = lines.values()
    even, odd = (
        sorted(player.start() for row in rows for player in re.finditer(digits, row))
        for digits in ("[02468]", "[13579]")
    )
    if not (even and odd and (even[-1] < width / 2 <= odd[0] or odd[-1] < width / 2 <= even[0])):
        return
    mirrored = len(even) > 1 and even == [width - 1 - x for x in reversed(odd)]
    if mirrored or "capture" in Path(source).name.lower() or not any(PACAI_PACMAN in row for row in rows):
        raise InputError(
            f"{source} is a team maze, for capture the flag, which this kit does not play. "
            "To use it with one Pacman, change the lowest number to P. The others become ghosts."
        )
