"""From verdicts to grades. Points, dropped checks and causes enter only here, so changing them reruns nothing."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from autograder.checks import Check
from autograder.course.submissions.submission import Submission
from autograder.course.submissions.uploads import Upload
from autograder.grading.assignment import Assignment
from autograder.grading.verdicts import Verdict, by_question, earned
from autograder.grading.whole_folder import with_causes
from pacman.errors import InputError

Status = Literal["graded", "review", "refused", "grader-fault"]


class Scheme:
    """The checks that count. A dropped check's points go to the others of its question."""

    def __init__(
        self, assignment: Assignment, chosen: Sequence[str] = (), dropped: Sequence[str] = ()
    ) -> None:
        gone = {check.id for check in assignment.checks(dropped)} if dropped else set()
        self.title, self.points = assignment.title, assignment.points
        self.checks = [check for check in assignment.checks(chosen) if check.id not in gone]
        if not self.checks:
            raise InputError("--drop leaves no check to grade.")
        self.questions: dict[str, list[Check]] = {}
        for check in self.checks:
            self.questions.setdefault(check.question, []).append(check)
        self.shares: dict[str, float] = {}
        for name, checks in self.questions.items():
            weight = sum(check.weight for check in assignment.checks([name]) if check.id not in gone)
            self.shares |= {check.id: check.weight / (weight or 1) for check in checks}
        self.out_of = {
            name: round(self.points[name] * sum(self.shares[check.id] for check in checks), 4)
            for name, checks in self.questions.items()
        }
        self.possible = round(sum(self.out_of.values()), 4)

    def counted(self, verdicts: Sequence[Verdict]) -> list[Verdict]:
        kept = [each._replace(share=self.shares[each.id]) for each in verdicts if each.id in self.shares]
        return with_causes(self.checks, kept, []) if kept else []


class Grade(NamedTuple):
    submission: Submission
    status: Status
    total: float | None  # None after a fault of the grader
    scores: dict[str, float | None]  # by question
    notes: list[str]
    failed_hidden: tuple[str, ...] = ()  # the checks that failed only on hidden cases


def grade_of(scheme: Scheme, submission: Submission, upload: Upload, counted: Sequence[Verdict]) -> Grade:
    notes = [*filter(None, [upload.refusal]), *submission.doubts, *upload.notes]
    if upload.refusal:
        return Grade(submission, "refused", 0.0, dict.fromkeys(scheme.questions, 0.0), notes)
    faults = {each.question: each.feedback[-1] for each in counted if each.status == "grader-fault"}
    scores = {
        name: None if name in faults else earned(group, scheme.points)
        for name, group in by_question(counted).items()
    }
    if faults:
        causes = [cause for cause in dict.fromkeys(faults.values()) if cause not in notes]
        notes = [f"The grader failed on {', '.join(faults)}.", *causes, *notes]
        return Grade(submission, "grader-fault", None, scores, notes)
    status: Status = "review" if upload.doubtful or submission.doubts else "graded"
    failed_hidden = tuple(each.id for each in counted if each.hidden)
    return Grade(submission, status, earned(counted, scheme.points), scores, notes, failed_hidden)
