"""Grading with one call, as in a notebook: `from autograder import grade`."""

from pathlib import Path
from typing import NamedTuple

from autograder.cli.grade import grade_and_report
from autograder.cli.options import agents_folder
from autograder.grading.assignment import load_assignment
from autograder.grading.verdicts import earned, possible


class Score(NamedTuple):
    earned: float
    possible: float


def grade(*questions: str, agents: str | Path | None = None, debug: bool = False) -> Score:
    """Grade the files as they are now saved, and print the report: `grade("q-learning")`, or `grade()` for all.

    A question is named as after `-q`, and `agents` and `debug` are as the options of those names.
    """
    assignment = load_assignment().including(questions)
    folder = agents_folder(Path(agents) if agents else None)
    verdicts = grade_and_report(
        assignment, assignment.checks(questions), folder, "python autograder.py", debug=debug
    )
    return Score(earned(verdicts, assignment.points), possible(verdicts, assignment.points))
