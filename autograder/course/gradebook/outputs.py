"""The gradebook and the pages, all derived from the record."""

import re
from collections.abc import Sequence
from statistics import fmean, median

from autograder.course.gradebook.folder import CLASS_PAGE, DETAILS, GRADEBOOK, STAFF, STUDENTS, Folder
from autograder.course.gradebook.grades import Grade, Scheme
from autograder.course.gradebook.returns import Returns
from autograder.course.gradebook.tables import csv_text, number
from autograder.course.gradebook.typed import Cells
from autograder.grading.verdicts import Verdict, by_question
from autograder.reports.html import render
from autograder.reports.listing import listings
from autograder.reports.summary import Summary, spread
from pacman.cli.spreadsheet import as_text

DETAILS_HEADER = ["student", "id", "email", "late", "page", "notes", "adjustments", "release"]
HOW_TO_REVIEW = (
    f"To accept one, change its status to graded in {GRADEBOOK}, or type the right score there. "
    "Then run the same command again."
)


class Pages:
    """A student's pages are written one at a time, so that only the scores of a class stay in memory."""

    def __init__(self, folder: Folder, scheme: Scheme) -> None:
        self._folder, self._scheme = folder, scheme
        self._summary, self._returns = Summary(), Returns(scheme)
        self._counted: set[str] = set()  # the submissions that are in the summary

    def add(self, grade: Grade, verdicts: Sequence[Verdict]) -> None:
        folder, entry = self._folder, grade.student.entry
        values = {
            "scheme": self._scheme,
            "grade": grade,
            "questions": by_question(verdicts),
            "personal": True,
        }
        page = render("student.html", **values)
        folder.write(student_page(grade), page)
        code = listings((entry and folder.store.files(entry.stem)) or {}, verdicts)
        folder.write(staff_page(grade), render("staff.html", **values, code=code, page=student_page(grade)))
        self._returns.add(grade, verdicts, page)
        if entry and entry.stem not in self._counted:
            self._counted.add(entry.stem)
            self._summary.add(verdicts)

    def finish(self, grades: Sequence[Grade], unplaced: Sequence[str], leads: int) -> None:
        folder, scheme = self._folder, self._scheme
        self._returns.write(folder)
        folder.remove_pages_but({page(grade) for grade in grades for page in (student_page, staff_page)})
        folder.save_changes(CLASS_PAGE)
        totals = [grade.total for grade in grades if grade.total is not None and grade.student.entry]
        page = render(
            "class.html",
            scheme=scheme,
            grades=grades,
            submissions=len(self._counted),
            totals=totals,
            mean=fmean(totals or [0]),
            median=median(totals or [0]),
            bars=spread(totals, scheme.possible),
            summary=self._summary,
            unplaced=unplaced,
            leads=leads,
            notes=dict.fromkeys(folder.notes),
            staff_page=staff_page,
            alike=alike,
            how_to_review=HOW_TO_REVIEW,
        )
        folder.write(CLASS_PAGE, page)


def alike(grades: Sequence[Grade]) -> dict[tuple[str, str], list[Grade]]:
    """By their status and its reasons: one broken check gives the whole class the same."""
    groups: dict[tuple[str, str], list[Grade]] = {}
    for grade in grades:
        groups.setdefault((grade.status, " ".join(grade.reasons)), []).append(grade)
    return dict(sorted(groups.items(), key=lambda group: group[0][0]))


def student_page(grade: Grade) -> str:
    return f"{STUDENTS}/{grade.student.page}.html"


def staff_page(grade: Grade) -> str:
    return f"{STAFF}/STAFF-ONLY-{grade.student.page}.html"


def gradebook_row(grade: Grade) -> Cells:
    person = grade.student.person
    who = {"handle": grade.student.handle, "student": person.name, "id": person.id, "status": grade.status}
    return who | {name: number(score) for name, score in {"total": grade.total, **grade.scores}.items()}


def write_gradebook(folder: Folder, scheme: Scheme, rows: Sequence[Cells]) -> None:
    columns = ["status", "total", *scheme.out_of]
    lines = [[as_text(row["student"]), as_text(row["id"]), *(row[name] for name in columns)] for row in rows]
    folder.write(GRADEBOOK, csv_text([["student", "id", *columns], *lines]))


def write_details(folder: Folder, grades: Sequence[Grade]) -> None:
    """What a script needs to send out the pages."""
    lines = []
    for grade in grades:
        entry = grade.student.entry
        notes = " ".join(dict.fromkeys([*grade.reasons, *(entry.notes if entry else [])]))
        changes = " | ".join(re.sub(r" \(\)$", "", f"{what} ({why})") for what, why in grade.changes)
        release = entry.release if entry else ""
        lines.append(
            [*grade.student.person, "yes" if grade.late else "", student_page(grade), notes, changes, release]
        )
    folder.write(DETAILS, csv_text([DETAILS_HEADER, *([*map(as_text, line)] for line in lines)]))
