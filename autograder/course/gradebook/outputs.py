"""The folder that grading a class leaves behind."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, median

from autograder.course.gradebook import sheets
from autograder.course.gradebook.grades import Grade, Scheme, grade_of
from autograder.course.gradebook.worksheet import Worksheet
from autograder.course.jobs.dispatch import Work
from autograder.grading.verdicts import by_question
from autograder.reports.html import write_page
from autograder.reports.summary import Summary, spread

GRADEBOOK, CLASS_PAGE, PAGES, MOODLE = "gradebook.csv", "class.html", "students", "moodle.csv"
OUR_PAGES = "*-" + "[0-9a-f]" * 10 + ".html"


class Outputs:
    """A student's page is written as soon as their work is graded. Only their scores stay in memory."""

    def __init__(self, folder: Path, scheme: Scheme) -> None:
        self.grades: list[Grade] = []
        self.warnings: list[str] = []
        self._folder, self._scheme, self._summary = folder, scheme, Summary()

    def add(self, work: Work) -> None:
        verdicts = self._scheme.counted(work.verdicts)
        grade = grade_of(self._scheme, work.submission, work.upload, verdicts)
        self.grades.append(grade)
        self._summary.add(verdicts)
        write_page(
            self._page(grade),
            "student.html",
            scheme=self._scheme,
            grade=grade,
            upload=work.upload,
            questions=by_question(verdicts),
        )

    @property
    def totals(self) -> list[float]:
        return [grade.total for grade in self.grades if grade.total is not None]

    def finish(self, unplaced: Sequence[str], canvas_column: str, worksheet: Worksheet | None) -> None:
        folder, scheme, grades, totals = self._folder, self._scheme, self.grades, self.totals
        grades.sort(key=lambda grade: (grade.submission.title.casefold(), grade.submission.key))
        sheets.write_gradebook(folder / GRADEBOOK, scheme, grades)
        sheets.write_details(folder / "details.csv", grades, PAGES)
        self.warnings += sheets.write_canvas(folder / "canvas.csv", canvas_column, grades)
        if worksheet:
            self.warnings += worksheet.fill_in(folder / MOODLE, scheme, grades)
        elif (folder / MOODLE).exists():
            self.warnings.append(
                f"{MOODLE} is from an earlier run. Add --worksheet FILE to fill it in again."
            )
        write_page(
            folder / CLASS_PAGE,
            "class.html",
            scheme=scheme,
            grades=grades,
            totals=totals,
            mean=fmean(totals or [0]),
            median=median(totals or [0]),
            bars=spread(totals, scheme.possible),
            summary=self._summary,
            unplaced=unplaced,
            warnings=self.warnings,
            pages=PAGES,
        )
        for outdated in set((folder / PAGES).glob(OUR_PAGES)) - set(map(self._page, grades)):
            outdated.unlink()

    def _page(self, grade: Grade) -> Path:
        return self._folder / PAGES / f"{grade.submission.file_stem}.html"
