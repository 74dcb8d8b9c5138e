"""Grading one submission inside Gradescope's container. `run_autograder` starts this, as root."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from threading import Timer
from time import monotonic
from typing import Any

from autograder.course.gradescope.bundle import FORMAT, SETTINGS
from autograder.course.handing_in import agents_folder
from autograder.course.submissions.uploads import Expected, read_upload
from autograder.grading.assignment import load_assignment
from autograder.grading.verdicts import Verdict
from autograder.grading.whole_folder import grade_question, with_causes
from autograder.reference.results import Reference, reference_file
from autograder.reports.results import write_results
from autograder.student import Student
from autograder.worker import landlock
from autograder.worker.confinement import confinement_for, failure_of
from autograder.worker.faults import GraderFault, StudentFault
from autograder.worker.server import Setup
from pacman._internal.files import KIT, read_text

NOBODY = 65534
TIME_USED = 0.9  # the part of Gradescope's time limit. Past the limit, it would show a zero and no tests.
TIME_RESERVED = 0.5  # the part of its even share that each question is sure to get
OUT_OF_TIME = "This question used up its share of the time that Gradescope allows."


class HurriedStudent(Student):
    """Its checks fail once a deadline has passed, so that the questions after it are graded too."""

    def __init__(self, setup: Setup, deadline: float, hung: dict[str, StudentFault]) -> None:
        super().__init__(setup, hung=hung)
        self._deadline = deadline
        clock = Timer(deadline - monotonic(), lambda: self._worker.kill() if self._worker else None)
        clock.daemon = True
        clock.start()

    def start_check(self, patience: float = 1) -> None:
        if monotonic() >= self._deadline:
            raise StudentFault("slow", OUT_OF_TIME)
        super().start_check(patience)

    def run(self, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Any:
        try:
            return super().run(function, *arguments, **keywords)
        except StudentFault as fault:
            raise StudentFault("slow", OUT_OF_TIME) if monotonic() >= self._deadline else fault from None


def run(root: Path) -> None:
    settings, assignment = json.loads(read_text(KIT / SETTINGS)), load_assignment()
    if settings["format"] != FORMAT:
        raise GraderFault(
            f"{SETTINGS} has format {settings['format']}, and this version reads format {FORMAT}."
        )
    seconds = settings["minutes"] * 60 * TIME_USED
    end, reserve = monotonic() + seconds, seconds / len(assignment.points) * TIME_RESERVED
    results = root / "results" / "results.json"
    write_results(results, assignment, [], finished=False)

    upload = read_upload(root / "submission", Expected(**settings["expected"]))
    hidden = {question: Reference.from_text(text) for question, text in settings["hidden"].items()}
    secrets = [KIT / SETTINGS, *map(reference_file, assignment.points), results]
    verdicts: list[Verdict] = []
    hung: dict[str, StudentFault] = {}
    with agents_folder(upload.files) as folder:
        setup = Setup(
            folder, assignment.limits, confine=_confinement(folder, secrets) if settings["confined"] else None
        )
        for number, question in enumerate(assignment.points, start=1):  # in turn, to fit in the memory
            deadline = end - reserve * (len(assignment.points) - number)
            with closing(HurriedStudent(setup, deadline, hung)) as student:
                verdicts += grade_question(student, assignment.checks([question]), hidden.get(question))
            write_results(results, assignment, verdicts, finished=False)
    heading = "\n".join(filter(None, [assignment.title, upload.refusal, *upload.notes]))
    write_results(results, assignment._replace(title=heading), with_causes(assignment.checks(), verdicts, []))


def _confinement(folder: Path, secrets: list[Path]) -> Callable[[], None]:
    """Another user and seccomp, which is what Gradescope advises, and Landlock too where the kernel has it."""
    user = NOBODY if os.geteuid() == 0 else None
    if user:
        for path in (folder.parent, folder, *folder.iterdir()):
            os.chown(path, user, user)
    confine = partial(confinement_for(folder), with_landlock=bool(landlock.version()), user=user)
    if failure := failure_of(confine, folder, secrets):
        raise GraderFault(f"{failure} To grade without confinement, build the zip with --unconfined.")
    print(
        f"Confined with seccomp, as user {user or os.geteuid()}, and Landlock version {landlock.version()}."
    )
    return confine


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]))
    except GraderFault as fault:
        sys.exit(f"Error: {fault}")
