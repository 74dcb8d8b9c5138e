"""`--show`: a failure in a window."""

from collections.abc import Sequence
from math import isfinite
from pathlib import Path

from autograder.grading.one_check import ValuesPicture
from autograder.grading.verdicts import Verdict
from autograder.student import is_number


def show_first_failure(verdicts: Sequence[Verdict], record: Path | None) -> None:
    verdict = next((each for each in verdicts if each.picture), None)
    if verdict is None:
        print("There is nothing to show: only failures on a grid and lost games of Pacman can be drawn.")
        return
    from pacman.views.verdict import show_difference, show_replay

    if isinstance(verdict.picture, ValuesPicture):
        world, yours, expected = verdict.picture
        sound = {key: yours[key] for key in expected if is_number(yours.get(key)) and isfinite(yours[key])}
        show_difference(world, sound, expected, verdict.title, record)
    else:
        show_replay(verdict.picture, verdict.title, record)
