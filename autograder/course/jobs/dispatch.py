"""Grading a class: a few submissions at a time, and of each only the questions that need it."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from autograder.course.jobs.job import Criteria, Job, failed, question_version
from autograder.course.jobs.machines import Machines
from autograder.course.secret import Unrecordable, hidden_reference
from autograder.course.store import Store
from autograder.course.submissions.submission import Submission
from autograder.course.submissions.uploads import Expected, Upload, read_parts
from autograder.course.versions import digest, files_version
from autograder.grading.verdicts import Verdict
from autograder.reference.results import public_reference, require_current
from autograder.worker.faults import GraderFault
from autograder.worker.watchdog import Limits

JOBS_AHEAD = 3  # for each that can run, so that no core waits
PULSE_SECONDS = 5


class Plan(NamedTuple):
    criteria: list[Criteria]
    broken: dict[str, GraderFault]  # the questions that cannot be graded
    expected: Expected


@dataclass
class Work:
    """A submission, and what has been found out about it."""

    submission: Submission
    upload: Upload
    verdicts: list[Verdict] = field(default_factory=list)
    unfinished: int = 0  # jobs


def make_plan(
    master: Path,
    questions: Iterable[str],
    limits: Limits,
    expected: Expected,
    *,
    hidden: bool,
    confined: bool,
) -> Plan:
    criteria, broken = [], {}
    for name in questions:
        try:
            require_current(name, public_reference(name))
            reference = hidden_reference(master, name) if hidden else None
            criteria.append(Criteria(name, question_version(name), reference, limits, confined))
        except (GraderFault, Unrecordable) as fault:
            broken[name] = GraderFault(str(fault))
    return Plan(criteria, broken, expected)


class Marking:
    def __init__(self, plan: Plan, store: Store, machines: Machines) -> None:
        self.ran = self.reused = 0  # questions
        self._plan, self._store, self._machines = plan, store, machines
        self._running: dict[Future[list[Verdict]], tuple[Work, str, str]] = {}
        self._versions = {criteria.question: _criteria_version(criteria) for criteria in plan.criteria}

    def of(self, submissions: Iterable[Submission]) -> Iterator[Work]:
        """Each submission as it is finished."""
        for submission in submissions:
            work = self._start(submission)
            if not work.unfinished:
                yield work
            while self._running and len(self._running) >= JOBS_AHEAD * self._machines.width():
                yield from self._collect()
        while self._running:
            yield from self._collect()

    def _start(self, submission: Submission) -> Work:
        try:
            upload = read_parts(submission.parts, self._plan.expected)
        except GraderFault as fault:
            lost = [each for name in self._versions for each in failed(name, fault)]
            return Work(submission, Upload({}, [str(fault)]), lost + self._broken())
        if upload.refusal:
            return Work(submission, upload)
        work = Work(submission, upload, self._broken())
        for criteria in self._plan.criteria:
            files = upload.files
            version = digest(self._versions[criteria.question], files_version(files))
            if verdicts := self._store.find(submission.file_stem, criteria.question, version):
                work.verdicts += verdicts
                self.reused += 1
            else:
                self._running[self._machines.submit(Job(criteria, files))] = work, criteria.question, version
                work.unfinished += 1
        return work

    def _broken(self) -> list[Verdict]:
        return [each for name, fault in self._plan.broken.items() for each in failed(name, fault)]

    def _collect(self) -> Iterator[Work]:
        while not (done := wait(self._running, PULSE_SECONDS, FIRST_COMPLETED).done):
            self._machines.width()  # raises if they have gone
        for future in done:
            work, question, version = self._running.pop(future)
            try:
                verdicts = future.result()
            except Exception as error:
                verdicts = failed(question, error)
            if _will_stand(verdicts):
                self._store.keep(work.submission.file_stem, question, version, verdicts)
            self.ran += 1
            work.verdicts += verdicts
            work.unfinished -= 1
            if not work.unfinished:
                yield work


def _criteria_version(criteria: Criteria) -> str:
    return digest(
        criteria.version,
        criteria.hidden.to_text() if criteria.hidden else "",
        str([float(limit) for limit in criteria.limits]),
        str(criteria.confined),
    )


def _will_stand(verdicts: Sequence[Verdict]) -> bool:
    """Our own faults are tried again on the next run. So is a process that the machine may have killed."""
    return not any(each.status == "grader-fault" or each.signature.startswith("killed") for each in verdicts)
