"""The gradebook, and the file that Canvas imports."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from autograder.course.gradebook.grades import Grade, Scheme
from autograder.course.submissions.submission import ANONYMOUS
from pacman._internal.outputs import Output, replacing
from pacman.cli.program import printable


def write_gradebook(path: Path, scheme: Scheme, grades: Sequence[Grade]) -> None:
    rows = (
        [as_text(person.name), as_text(person.id), grade.status, number(grade.total)]
        + [number(grade.scores[name]) for name in scheme.questions]
        for grade in grades
        for person in grade.submission.people
    )
    write_sheet(path, ["student", "id", "status", "total", *scheme.questions], rows)


def write_details(path: Path, grades: Sequence[Grade], pages: str) -> None:
    """What a script needs to send out the pages or take points off for lateness."""
    rows = (
        [
            *map(as_text, person),
            "yes" if grade.submission.late else "",
            f"{pages}/{grade.submission.file_stem}.html",
            as_text(" ".join(grade.notes)),
        ]
        for grade in grades
        for person in grade.submission.people
    )
    write_sheet(path, ["student", "id", "email", "late", "page", "notes"], rows)


def write_canvas(path: Path, column: str, grades: Sequence[Grade]) -> list[str]:
    """Returns warnings. Canvas reads an empty cell as a change of grade, so the ungraded have no row."""
    rows, warnings = [], []
    for grade in grades:
        platform = grade.submission.platform
        for person in grade.submission.people if grade.total is not None else []:
            if platform == "Canvas" and person.name == ANONYMOUS:
                warnings = [f"Canvas cannot match anonymous submissions, so {path.name} leaves them out."]
            else:
                ids = [person.id if platform == each else "" for each in ("Canvas", "Gradescope")]
                rows.append([*map(as_text, [person.name, *ids]), "", "", number(grade.total)])
    write_sheet(path, ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", as_text(column)], rows)
    return warnings


def write_sheet(
    path: Path,
    header: Sequence[str],
    rows: Iterable[Sequence[str]],
    delimiter: str = ",",
    encoding: str = "utf-8",
) -> None:
    with (
        replacing(path, Output("a sheet", lambda path: True)) as draft,
        draft.open("w", encoding=encoding, newline="") as file,
    ):
        sheet = csv.writer(file, delimiter=delimiter)
        sheet.writerow(header)
        sheet.writerows(rows)


def as_text(text: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, and some split a row at any semicolon."""
    return re.sub(r"(^|;)(?=[\s\"]*[-=+@＝＋－＠])", r"\1'", re.sub(r"[\n\t]", " ", printable(text)))


def number(value: float | None, decimals: int = 4) -> str:
    return "" if value is None else f"{value:.{decimals}f}".rstrip("0").rstrip(".")
