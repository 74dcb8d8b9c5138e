"""Pacman and gridworld in a terminal. Only ASCII is used, and colour is never needed to read it."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil
from time import sleep
from typing import Any

from rich.console import Console
from rich.live import Live
from rich.text import Text

from pacman.compass import Cell
from pacman.game.rules import State
from pacman.views import theme
from pacman.views.models.moves import Move
from pacman.views.models.sheet import Sheet, is_detailed
from pacman.views.models.values import as_rows
from pacman.worlds.grid import WALL, Grid
from pacman.worlds.gridworld import Gridworld

ARROWS = {"N": "^", "S": "v", "E": ">", "W": "<"}
SHADES = {True: " .:+*@", False: " ,~-=%"}  # above 0 and below, from faint to strong
HEAT_MAP_COLUMNS = 100


def _rgb(colour: theme.Colour) -> str:
    return "rgb({},{},{})".format(*colour)


STYLES = {
    "%": f"{_rgb(theme.WALL_EDGE)} on {_rgb(theme.WALL_EDGE)}",
    "P": f"bold {_rgb(theme.YELLOW)}",
    "G": f"bold {_rgb(theme.VERMILION)}",
    "g": f"bold {_rgb(theme.SKY)}",
    "o": "bold",
}


def maze_text(state: State) -> Text:
    """Two characters a cell, which makes the cells about square."""
    text = Text()
    for run in re.finditer(r"(.)\1*\n?", str(state)):
        symbol, cells = run[1], len(run[0].rstrip("\n"))
        text.append((symbol + ("%" if symbol == "%" else " ")) * cells, STYLES.get(symbol))
        text.append("\n" * run[0].endswith("\n"))
    return text


def maze_caption(state: State, rounds: int, score: float) -> str:
    return f"Round {rounds:,}, score {score:,.0f}.{' Won!' * state.won}{' Caught!' * state.lost}"


def move_caption(move: Move) -> str:
    """The move that led to the picture, and the Q-values that it was chosen from."""
    ending = f" {move.ending.capitalize()}." if move.ending else ""
    q = "".join(f"  {action}{'*' * (action == move.action)} {value:,.2f}" for action, value in move.q.items())
    caption = f"Game {move.game:,}, round {move.round:,}, score {move.score:,.6g}.{ending}"
    return f"{caption}\nQ:{q}" if q else caption


def state_text(world: Any, state: Any) -> Text:
    if isinstance(state, State):
        return maze_text(state)
    if isinstance(world, Gridworld):
        return _walker_text(world.grid, state)
    return Text(repr(state))


def _walker_text(grid: Grid, here: Cell | str) -> Text:
    rows = [[str(tile).removesuffix(".0") for tile in row] for row in grid.rows]
    if not isinstance(here, str):
        rows[-1 - here[1]][here[0]] = "P"
    room = max(len(word) for row in rows for word in row)
    text = Text("\n".join(" ".join(word.rjust(room) for word in row) for row in rows))
    text.highlight_regex("P", STYLES["P"])
    return text


def sheet_text(sheet: Sheet) -> Text:
    """Each value with its arrow, and exits in brackets. A large grid is a heat map."""
    assert sheet.values is not None
    grid, rows = sheet.grid, as_rows(sheet.grid, sheet.values.tolist())
    if not is_detailed(grid):
        return _heat_map(sheet, rows)

    def label(cell: Cell, value: float) -> str:
        shown = theme.figure(value).replace("−", "-")
        if not isinstance(grid.tile(cell), str):
            return f"[{shown}] "
        return f"{shown} {''.join(ARROWS.get(action, '?') for action in sheet.arrows.get(cell, ())[:1]):1}"

    labels = {cell: label(cell, value) for cell, value in zip(grid.cells(), sheet.values.tolist())}
    room = max(map(len, labels.values())) + 1
    lines = []
    for y, row in zip(reversed(range(grid.height)), rows):
        cells = [
            (f" {WALL * (room - 2)} ", _rgb(theme.STONE))
            if value is None
            else (labels[x, y].rjust(room), _tint(sheet, value))
            for x, value in enumerate(row)
        ]
        lines.append(Text.assemble(*cells))
    return Text("\n").join(lines)


def _tint(sheet: Sheet, value: float) -> str:
    return f"{_rgb(theme.INK)} on {_rgb(theme.value_colour(value, *sheet.limits))}"


def _heat_map(sheet: Sheet, rows: list[list[float | None]]) -> Text:
    (low, high), stride = sheet.limits, ceil(max(sheet.grid.width, sheet.grid.height) / HEAT_MAP_COLUMNS)
    text = Text()
    for row in rows[::stride]:
        for value in row[::stride]:
            if value is None:
                text.append(WALL, _rgb(theme.STONE))
            else:
                strength = (value / (high if value > 0 else low)) ** theme.CONTRAST if value else 0
                text.append(SHADES[value > 0][round(strength * 5)], _tint(sheet, value))
        text.append("\n")
    every = f" One cell in {stride} is drawn each way." * (stride > 1)
    return text.append(
        f"{SHADES[True].strip()} rises to {high:.3g}, and {SHADES[False].strip()} falls to {low:.3g}.{every}"
    )


def print_text(text: Text) -> None:
    Console(highlight=False).print(text, soft_wrap=True)


@contextmanager
def animation(steps_a_second: float | None) -> Iterator[Callable[[Text, str], None]]:
    """Yield a function that shows a picture and its caption.

    On a terminal each takes the place of the last, and stays for a step. In a file or a pipe they follow each
    other, with no waiting.
    """
    console = Console(highlight=False)
    if not console.is_terminal:
        yield lambda picture, caption: console.print(Text.assemble(picture, f"\n{caption}\n"), soft_wrap=True)
        return
    with Live(console=console, auto_refresh=False) as live:

        def show(picture: Text, caption: str) -> None:
            live.update(Text.assemble(picture, f"\n{caption}", no_wrap=True), refresh=True)
            sleep(1 / steps_a_second if steps_a_second else 0)

        yield show
