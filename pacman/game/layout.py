"""Reading `.lay` files, as people really save them."""

import re
from pathlib import Path
from textwrap import dedent

from pacman._internal.files import find_layout, read_text
from pacman.errors import InputError
from pacman.game.maze import CAPSULE, DOT, FLOOR, GHOSTS, PACMAN, WALL, Maze, shared_maze

MAX_SIDE = 500
MAX_GHOSTS = 100

_STRAY = re.compile(f"[^{WALL}{DOT}{CAPSULE}{PACMAN}{GHOSTS}{FLOOR}]")
_SPELLINGS = str.maketrans("pgO\N{NO-BREAK SPACE}", "PGo ")
_LEGEND = "Use % for a wall, . for a dot, o for a capsule, P for Pacman, G or 1-4 for a ghost, and spaces."

Lines = dict[int, str]  # each row under its line number in the file


def load_maze(name: str | Path) -> Maze:
    """A built-in maze by name, or a maze file by path."""
    path = find_layout(name, ".lay")
    return parse_maze(read_text(path, max_megabytes=2), str(path))


def parse_maze(text: str, source: str = "The maze") -> Maze:
    """The maze that a text draws. `source` names the text in error messages."""
    lines = _drawing(text)
    if not lines:
        raise InputError(f"{source} has no rows. {_LEGEND}")
    width = max(len(row.rstrip()) for row in lines.values())
    if max(width, len(lines)) > MAX_SIDE:
        raise InputError(f"{source} is {width} by {len(lines)} cells. The limit is {MAX_SIDE} each way.")
    _check_symbols(lines, source)
    maze = shared_maze(tuple(row[:width].ljust(width, WALL) for row in lines.values()))
    _check_dots(maze, list(lines), source)
    return maze


def _drawing(text: str) -> Lines:
    """The lines that draw the maze, without blank lines, comments, a title, a caption or an indent."""
    lines = {
        number: line.translate(_SPELLINGS).rstrip("\t")
        for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1)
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


def _check_dots(maze: Maze, line_numbers: list[int], source: str) -> None:
    if not maze.dot_bits:
        raise InputError(f"{source} has no dots, so it cannot be won. Put a . in an open cell.")
    reached, frontier = {maze.pacman_start}, [maze.pacman_start]
    while frontier:
        x, y = frontier.pop()
        fresh = ({(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & maze.place.keys()) - reached
        reached |= fresh
        frontier += fresh
    for x, y in maze.cells(maze.dot_bits):
        if (x, y) not in reached:
            raise InputError(
                f"{source}, line {line_numbers[-1 - y]}, column {x + 1}: Pacman cannot reach this dot, "
                "so the maze cannot be won. Open a way to it, or remove it."
            )
