"""`--show`: a failure in a window."""

from collections.abc import Sequence
from math import isfinite
from pathlib import Path

from autograder.cases import Route
from autograder.games import ExplainedGame
from autograder.grading.one_check import ValuesPicture
from autograder.grading.verdicts import Verdict
from autograder.student import is_number
from pacman.cli.program import printable


def show_first_failure(verdicts: Sequence[Verdict], picture_file: Path | None) -> None:
    verdict = next((each for each in verdicts if each.picture), None)
    if verdict is None:
        print("There is nothing to show: only failures on a grid and games of Pacman can be drawn.")
        return
    from pacman.activities.moves import Choice
    from pacman.activities.sheet import Sheet
    from pacman.views.verdict import show_difference, show_replay, show_route

    match verdict.picture:
        case ValuesPicture(world, yours, expected):
            sound = {
                key: yours[key] for key in expected if is_number(yours.get(key)) and isfinite(yours[key])
            }
            show_difference(world, sound, expected, verdict.title, picture_file)
        case Route(grid, values, cells, moves, caption):
            route = list(dict.fromkeys(cells))
            # A route that turns back on itself ends in an arrow.
            last_move = {cell: [move] for cell, move in zip(route[-1:], moves[len(route) - 1 :])}
            show_route(
                Sheet(grid, values, arrows=last_move, route=route), caption, verdict.title, picture_file
            )
        case ExplainedGame(replay, reasons):
            choices = [Choice(each.move, *reason) for each, reason in zip(replay.rounds, reasons)]
            show_replay(replay, verdict.title, picture_file, choices)
        case replay:
            show_replay(replay, verdict.title, picture_file)
    if picture_file:
        print(printable(f"The picture of {verdict.id} is in {picture_file}."))
