"""Grading with one call, as in a notebook: `from autograder import grade`."""

import sys
from pathlib import Path
from typing import NamedTuple

from autograder.cli.grade import grade_and_report
from autograder.cli.options import agents_folder
from autograder.grading.assignment import load_assignment
from autograder.grading.own_work import OwnWork
from autograder.grading.verdicts import earned, possible
from autograder.reports.notebook import report_html


class _Points(NamedTuple):
    earned: float
    possible: float


class Score(_Points):
    """A notebook shows it as the whole report."""

    html: str

    def _repr_html_(self) -> str:
        return self.html


def grade(*questions: str, agents: str | Path | None = None, debug: bool = False) -> Score:
    """Grade the files as they are now saved: `grade("q-learning")`, or `grade()` for all.

    A question is named as after `-q`, and `agents` and `debug` are as the options of those names. Outside a
    notebook, the report is printed.
    """
    assignment = load_assignment().including(questions)
    folder, checks = agents_folder(Path(agents) if agents else None), assignment.checks(questions)
    if "ipykernel" in sys.modules:
        work = OwnWork(assignment, folder, debug=debug)
        verdicts = work.explained(work.verdicts(checks))
    else:
        verdicts = grade_and_report(assignment, checks, folder, "python autograder.py", debug=debug)
    score = Score(earned(verdicts, assignment.points), possible(verdicts, assignment.points))
    score.html = report_html(verdicts, assignment.points)
    return score
