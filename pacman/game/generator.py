"""Mazes made from a seed: mirrored, full of loops, and with no dead ends.

A maze starts as a town plan, with streets that cross at junctions and a block of wall between them. Closing a
street joins the blocks on its two sides. A joined block never grows large enough to surround anything, so the
streets stay connected, and every junction keeps two streets, so none is a dead end.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product
from random import Random

from pacman.compass import Cell, manhattan
from pacman.errors import InputError
from pacman.game.layout import MAX_GHOSTS, MAX_SIDE
from pacman.game.maze import CAPSULE, DOT, FLOOR, GHOSTS, PACMAN, WALL, Maze, shared_maze

MIN_SIDE = 7
MAX_PLOTS = 4  # a block covers at most this many plots of the plan; it would take 8 to surround one

Plot = tuple[int, int]  # the space between four junctions, named for the one at its bottom left
Street = tuple[Cell, Cell]  # its two junctions, by column and row of the plan, the lower or left one first


def generate_maze(seed: int, width: int = 21, height: int = 11, ghosts: int = 2, capsules: int = 2) -> Maze:
    """The same seed and sizes always give the same maze. The sizes count the outer wall."""
    _require_count("width", width, MIN_SIDE, MAX_SIDE)
    _require_count("height", height, MIN_SIDE, MAX_SIDE)
    room = (width + height) // 2  # a small share of the cells along the outer wall
    _require_count(f"number of ghosts in {width}x{height}", ghosts, 0, min(room, MAX_GHOSTS))
    _require_count(f"number of capsules in {width}x{height}", capsules, 0, room)

    rng = Random(f"maze {seed}")
    xs, ys = _mirrored_columns(width, rng), _lines(height - 2, (2, 2, 2, 3), rng)
    cells = {
        cell
        for (i, j), (k, m) in _Plan(len(xs), len(ys)).thinned(rng)
        for cell in product(range(xs[i], xs[k] + 1), range(ys[j], ys[m] + 1))
    }
    marks = _furnished(sorted(cells), width, height, ghosts, capsules, rng)
    return shared_maze(
        tuple("".join(marks.get((x, y), WALL) for x in range(width)) for y in reversed(range(height)))
    )


def _require_count(name: str, value: int, low: int, high: int) -> None:
    if type(value) is not int or not low <= value <= high:
        raise InputError(f"A maze's {name} must be a whole number from {low} to {high}, not {value!r:.60}.")


def _lines(last: int, gaps: tuple[int, ...], rng: Random) -> list[int]:
    """Where the streets run, from 1 to `last`, with wall between any two."""
    lines = [1]
    while left := last - lines[-1]:
        lines.append(lines[-1] + rng.choice([gap for gap in gaps if gap == left or gap < left - 1]))
    return lines


def _mirrored_columns(width: int, rng: Random) -> list[int]:
    middle_gaps = (0, 2, 4) if width % 2 else (3, 5)
    lasts = [(width - 1 - gap) // 2 for gap in middle_gaps]
    left = _lines(rng.choice([last for last in lasts if last > 2] or [1]), (2, 2, 3, 3, 4), rng)
    return sorted({*left, *(width - 1 - x for x in left)})


class _Plan:
    """The streets that are still open, and the blocks between them."""

    def __init__(self, columns: int, rows: int) -> None:
        self.columns = columns
        self.streets = {((i, j), (k, j)) for i, k in pairwise(range(columns)) for j in range(rows)}
        self.streets |= {((i, j), (i, m)) for j, m in pairwise(range(rows)) for i in range(columns)}
        self.ways = Counter(junction for street in self.streets for junction in street)
        self.blocks = {plot: {plot} for plot in product(range(columns - 1), range(rows - 1))}
        self.may_join_outer_wall = min(columns, rows) > 3  # any narrower, and that could leave one way across

    def thinned(self, rng: Random) -> set[Street]:
        """Close all the streets that can be closed, in a random order, each with its mirror image."""
        order = sorted(street for street in self.streets if street <= self._mirrored(street))
        rng.shuffle(order)
        for street in order:
            self._try_to_close({street, self._mirrored(street)})
        return self.streets

    def _mirrored(self, street: Street) -> Street:
        one, other = sorted((self.columns - 1 - i, j) for i, j in street)
        return one, other

    def _try_to_close(self, streets: set[Street]) -> None:
        closing = Counter(junction for street in streets for junction in street)
        if any(self.ways[junction] - count < 2 for junction, count in closing.items()):
            return
        joined = [set().union(*self._beside(street)) for street in streets]
        if joined[0] & joined[-1]:  # the two meet in the middle
            joined = [joined[0] | joined[-1]]
        if all(self._may_stand(block) for block in joined):
            self.streets -= streets
            self.ways.subtract(closing)
            for block in joined:
                self.blocks |= dict.fromkeys(self._inside(block), block)

    def _beside(self, street: Street) -> Iterator[set[Plot]]:
        (i, j), (k, _) = street
        for plot in ((i, j), (i - 1, j) if i == k else (i, j - 1)):
            yield self.blocks.get(plot, {plot})

    def _inside(self, block: set[Plot]) -> set[Plot]:
        return {plot for plot in block if plot in self.blocks}

    def _may_stand(self, block: set[Plot]) -> bool:
        if block == self._inside(block):
            return len(block) <= MAX_PLOTS
        return self.may_join_outer_wall and len(block) == 2  # a spur of the outer wall is one plot long


def _furnished(
    cells: list[Cell], width: int, height: int, ghosts: int, capsules: int, rng: Random
) -> dict[Cell, str]:
    """Pacman at the bottom, ghosts above the middle, capsules in the corners first, and dots in between."""
    marks = dict.fromkeys(cells, DOT)
    middle = (width - 1) / 2
    pacman = min(cells, key=lambda cell: manhattan(cell, (middle, 1)))
    marks[pacman] = PACMAN

    den = middle, max(0.6 * (height - 1), MIN_SIDE - 2)
    near_den = sorted(set(cells) - {pacman}, key=lambda cell: (manhattan(cell, den), cell))
    marks |= dict.fromkeys(near_den[:ghosts], GHOSTS[0])

    corners = [(1, height - 2), (width - 2, 1), (width - 2, height - 2), (1, 1)]
    spots = dict.fromkeys(corners + rng.sample(cells, len(cells)))
    marks |= dict.fromkeys([cell for cell in spots if marks[cell] == DOT][:capsules], CAPSULE)

    if ghosts and min(width, height) > MIN_SIDE:  # no dots right beside the ghosts
        reach = manhattan(near_den[ghosts - 1], den) + 1
        marks |= {cell: FLOOR for cell in cells if marks[cell] == DOT and manhattan(cell, den) <= reach}
    return marks
