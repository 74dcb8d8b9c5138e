"""A gridworld's map, and the `.grid` files that hold one."""

import csv
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from pacman._internal.files import find_layout, read_text
from pacman.compass import Cell
from pacman.errors import InputError

OPEN, WALL, START = "_", "#", "S"
MAX_CELLS = 2_000_000
MAX_REWARD = 10**12

Tile = str | float  # OPEN, WALL, or the reward of an exit

_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.IGNORECASE)
_DECIMAL_COMMA = re.compile(r"[+-]?(0,\d+|\d+,(\d\d?|\d{4,}))")  # 1,000 could be one or a thousand
_SPELLINGS = str.maketrans("s\N{MINUS SIGN}\N{EN DASH}", "S--")
_LEGEND = "A cell is _ (open), # (wall), S (start) or a number such as -0.5 (an exit)."


class Grid(NamedTuple):
    rows: tuple[tuple[Tile, ...], ...]  # top row first
    start: Cell

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def tile(self, cell: Cell) -> Tile:
        """What is in a cell. Beyond the edge is wall."""
        x, y = cell
        return self.rows[-1 - y][x] if 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0]) else WALL

    def cells(self) -> Iterator[Cell]:
        """Every cell that is not a wall, in reading order."""
        columns = list(range(self.width))
        for y, row in zip(reversed(range(self.height)), self.rows):
            yield from [(x, y) for x, tile in zip(columns, row) if tile != WALL]

    def with_tile(self, cell: Cell, tile: Tile) -> "Grid":
        rows = [list(row) for row in self.rows]
        rows[-1 - cell[1]][cell[0]] = tile
        return self._replace(rows=tuple(map(tuple, rows)))

    def __str__(self) -> str:
        """The text of a `.grid` file."""
        return self.text({self.start: START})

    def text(self, marks: Mapping[Cell, str]) -> str:
        """The cells in even columns, with marks in place of some."""
        words = [[str(tile).removesuffix(".0") for tile in row] for row in self.rows]
        for (x, y), mark in marks.items():
            words[-1 - y][x] = mark
        room = max(len(word) for row in words for word in row)
        return "\n".join(" ".join(word.rjust(room) for word in row) for row in words)


def load_grid(name: str | Path) -> Grid:
    """A built-in grid by name, or a grid file by path."""
    path = find_layout(name, ".grid")
    return parse_grid(read_text(path), str(path))


def parse_grid(text: str, source: str = "The grid") -> Grid:
    """The grid that a text draws, with its cells apart by white space, commas or semicolons."""
    lines: dict[int, list[str]] = {}
    count = 0
    for number, line in enumerate(re.split(r"\r\n?|\n", text.translate(_SPELLINGS)), start=1):
        if words := _words(line):
            lines[number] = words
            count += len(words)
        if count > MAX_CELLS:
            raise InputError(f"{source} has more than the limit of {MAX_CELLS:,} cells.")
    rows = _rows(lines, source)
    width = len(next(iter(rows.values())))
    for number, row in rows.items():
        if len(row) != width:
            raise InputError(
                f"{source}, line {number}: this row has {len(row)} cells, but the first has {width}."
            )
    starts = [number for number, row in rows.items() for _ in range(row.count(START))]
    if not starts:
        raise InputError(f"{source} has no start. Put an S in one cell.")
    if len(starts) > 1:
        raise InputError(
            f"{source}, line {starts[1]}: a second start (one is on line {starts[0]}). Keep one S."
        )
    x, y = rows[starts[0]].index(START), list(rows)[::-1].index(starts[0])
    rows[starts[0]][x] = OPEN
    return Grid(tuple(map(tuple, rows.values())), (x, y))


def _words(line: str) -> list[str]:
    """A line's cells. An empty word is a hole that a spreadsheet left inside the row."""
    separator = next((mark for mark in ";\t," if mark in line), None)
    if separator is None:
        return line.replace('"', "").split()
    try:
        words = [
            word.strip()
            for word in next(csv.reader([line.strip()], delimiter=separator, skipinitialspace=True))
        ]
    except csv.Error:
        return line.split()
    if any(" " in word for word in words):  # spaces are what really part these cells
        return line.rstrip(separator).split()
    if separator == "\t":  # people line columns up with several tabs
        words = [word for word in words if word]
    while words and not words[-1]:
        words.pop()
    return [word.replace(",", ".") if _DECIMAL_COMMA.fullmatch(word) else word for word in words]


@lru_cache(maxsize=1024)
def _tile(word: str) -> Tile | None:
    if word in (OPEN, WALL, START):
        return word
    return float(word) if _NUMBER.fullmatch(word) and abs(float(word)) <= MAX_REWARD else None


def _rows(lines: dict[int, list[str]], source: str) -> dict[int, list[Tile]]:
    """The lines made wholly of cells. Any other must plainly be a comment, a title or a caption."""
    tiles = {
        number: [tile for tile in map(_tile, words) if tile is not None] for number, words in lines.items()
    }
    rows = {number: row for number, row in tiles.items() if len(row) == len(lines[number])}
    first, last = min(rows, default=0), max(rows, default=0)
    for number in sorted(lines.keys() - rows.keys()):
        words, cells = lines[number], tiles[number]
        marked = words[0].startswith(("#", "//"))
        as_wide = bool(rows) and len(words) == len(rows[first])
        floor = OPEN in cells or START in cells
        like_a_row = floor or 2 * len(cells) > len(words)
        prose = sum(word.isalpha() and len(word) > 1 for word in words) > floor and not as_wide
        if (like_a_row and not prose) or (first < number < last and not marked):
            column, word = next((n, word) for n, word in enumerate(words, start=1) if _tile(word) is None)
            found = f"{word!r:.30} is not a cell" if word else "this cell is empty"
            raise InputError(f"{source}, line {number}, cell {column}: {found}. {_LEGEND}")
    if not rows:
        raise InputError(f"{source} has no rows of cells with spaces between them. {_LEGEND}")
    return rows
