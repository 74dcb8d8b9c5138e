"""Gradescope's `results.json`."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from autograder.grading.assignment import Assignment
from autograder.grading.verdicts import Verdict, by_question, earned, possible
from autograder.reports.wording import explanation
from pacman._internal.files import read_text
from pacman._internal.outputs import Output, write_text
from pacman.cli.program import printable

FORMAT = 1
UNFINISHED = "Grading stopped before it had finished, so this is not a grade."
GRADER_FAILED = "The grader failed on some checks, so this is not a grade. Tell your instructor."
RESULTS = Output("a results file", lambda path: "complete" in json.loads(read_text(path))["extra_data"])


def write_results(
    path: Path, assignment: Assignment, verdicts: Sequence[Verdict], *, finished: bool = True
) -> None:
    save_results(path, results_of(assignment, verdicts, finished=finished))


def save_results(path: Path, results: dict[str, Any]) -> None:
    write_text(path, json.dumps(results, indent=1) + "\n", RESULTS)


def results_of(
    assignment: Assignment, verdicts: Sequence[Verdict], *, finished: bool = True
) -> dict[str, Any]:
    faulty = any(verdict.status == "grader-fault" for verdict in verdicts)
    tests = [
        _test(assignment, verdict, f"{list(assignment.points).index(question) + 1}.{number}")
        for question, group in by_question(verdicts).items()
        for number, verdict in enumerate(group, start=1)
    ]
    return {
        "score": earned(verdicts, assignment.points),
        "output": UNFINISHED if not finished else GRADER_FAILED if faulty else assignment.title,
        "output_format": "text",  # the default would render a student's output as HTML
        "test_output_format": "text",
        "test_name_format": "text",
        "extra_data": {"format": FORMAT, "complete": finished and not faulty},
        "tests": tests,
    }


def _test(assignment: Assignment, verdict: Verdict, number: str) -> dict[str, Any]:
    return {
        "name": f"{verdict.question}: {verdict.title}",
        "number": number,
        "score": earned([verdict], assignment.points),
        "max_score": possible([verdict], assignment.points),
        "status": "passed" if verdict.passed else "failed",
        "output": printable("\n".join(explanation(verdict))),
        "tags": [verdict.question, verdict.check],
        "extra_data": {
            "status": verdict.status,
            "mistake": verdict.mistake,
            "further_mistakes": [name for name, _ in verdict.further_mistakes],
            "cause": verdict.cause,
            "where": list(verdict.where),
        },
    }
