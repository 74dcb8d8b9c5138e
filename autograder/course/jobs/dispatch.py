"""Grading a class: a few submissions at a time, and of each only the questions that need it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from pathlib import Path

from autograder.course.jobs.job import Criteria, Job, failed, question_version
from autograder.course.jobs.machines import Machines
from autograder.course.secret import Unrecordable, hidden_reference
from autograder.course.store import Entry, Result, Store
from autograder.course.versions import digest
from autograder.grading.staleness import stale_checks
from autograder.grading.verdicts import Verdict
from autograder.questions import load_question
from autograder.reference.results import public_reference, require_current
from autograder.worker.faults import GraderFault
from autograder.worker.watchdog import Limits

JOBS_AHEAD = 3  # for each that can run, so that no core waits
PULSE_SECONDS = 5
MACHINE_FAULTS = ("killed", "ModuleNotFoundError")  # which may be gone by the next run
NO_FILES = GraderFault("The record lacks this student's files. Grade the download that has them again.")


def criteria_for(
    master: Path, store: Store, question: str, limits: Limits, *, hidden: bool, confined: bool
) -> Criteria | GraderFault:
    """How to grade a question, or why nobody can be graded on it."""
    try:
        require_current(question, public_reference(question))
        version = question_version(question)
        if store.fact(f"proved {question}", "") != version:
            for check, reason in stale_checks(load_question(question).checks, limits).items():
                raise GraderFault(f"{check}: {reason}")
            store.remember(f"proved {question}", version)
        return Criteria(
            question, version, hidden_reference(master, question) if hidden else None, limits, confined
        )
    except (GraderFault, Unrecordable) as fault:
        return GraderFault(str(fault))


class Dispatcher:
    """An outdated result is graded again if its question is to be `refreshed`, and an absent one in any case."""

    def __init__(
        self, store: Store, criteria: Mapping[str, Criteria | GraderFault], refreshed: Collection[str]
    ) -> None:
        self.ran = self.reused = 0  # questions
        self._store, self._criteria, self._refreshed = store, criteria, refreshed
        self._versions = {name: _version(each) for name, each in criteria.items()}
        self._running: dict[Future[list[Verdict]], tuple[Entry, str]] = {}

    def grade(self, entries: Iterable[Entry], machines: Machines) -> Iterator[Entry]:
        """Each submission once the store has all its results."""
        for entry in entries:
            for job in self._jobs(entry):
                self._running[machines.submit(job)] = entry, job.criteria.question
            if not self._is_running(entry):
                yield entry
            while self._running and len(self._running) >= JOBS_AHEAD * machines.width():
                yield from self._collect(machines)
        while self._running:
            yield from self._collect(machines)

    def _jobs(self, entry: Entry) -> Iterator[Job]:
        files = self._store.files(entry.stem)
        for question, criteria in {} if entry.refusal else self._criteria.items():
            result = self._store.result(entry.stem, question)
            may_stay = question not in self._refreshed or files is None
            if result and (may_stay or result.version == self._versions[question]):
                self.reused += 1
            elif isinstance(criteria, GraderFault):
                self._store.hold(entry.stem, question, failed(question, criteria))
            elif files is None:
                self._store.hold(entry.stem, question, failed(question, NO_FILES))
            else:
                yield Job(criteria, files)

    def _is_running(self, entry: Entry) -> bool:
        return any(each is entry for each, _ in self._running.values())

    def _collect(self, machines: Machines) -> Iterator[Entry]:
        while not (done := wait(self._running, PULSE_SECONDS, FIRST_COMPLETED).done):
            machines.width()  # raises if they have gone
        for future in done:
            entry, question = self._running.pop(future)
            try:
                verdicts = future.result()
            except Exception as error:
                verdicts = failed(question, error)
            if _will_stand(verdicts):
                self._store.keep(entry.stem, question, Result(self._versions[question], verdicts))
            else:
                self._store.hold(entry.stem, question, verdicts)
            self.ran += 1
            if not self._is_running(entry):
                yield entry


def _version(criteria: Criteria | GraderFault) -> str:
    if isinstance(criteria, GraderFault):
        return "none"
    hidden = criteria.hidden._replace(agents=0).to_text() if criteria.hidden else ""
    return digest(criteria.version, hidden, str([*map(float, criteria.limits), criteria.confined]))


def _will_stand(verdicts: Sequence[Verdict]) -> bool:
    return not any(
        each.status == "grader-fault" or each.signature.startswith(MACHINE_FAULTS) for each in verdicts
    )
