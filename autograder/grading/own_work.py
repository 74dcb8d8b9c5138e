"""Grading one's own work: from the command line, an editor, pytest or a notebook alike."""

import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from autograder.checks import Check
from autograder.grading.assignment import Assignment
from autograder.grading.staleness import unless_stale
from autograder.grading.verdicts import Verdict, by_question, earned, possible
from autograder.grading.whole_folder import Progress, grade
from autograder.student import WorkerFactory
from autograder.worker.confinement import confinement_for, unconfinable_reason
from autograder.worker.in_process import InProcessWorker
from autograder.worker.process import ProcessWorker
from autograder.worker.server import Setup
from pacman.student_code.progress import Mark, note_marks


class OwnWork:
    """A folder of agents, confined as in marking wherever that is possible.

    To `debug`, or under a debugger, the student's code runs in this process, where breakpoints can stop it.
    """

    def __init__(
        self,
        assignment: Assignment,
        folder: Path,
        *,
        debug: bool = False,
        new_worker: WorkerFactory = ProcessWorker,
    ) -> None:
        self.assignment, self.debug = assignment, debug or _under_a_debugger()
        in_process = self.debug or sys.platform == "emscripten"
        self._new_worker = InProcessWorker if in_process else new_worker
        self.unconfined_because = None if in_process else unconfinable_reason(folder)
        confine = None if in_process or self.unconfined_because else confinement_for(folder)
        self._setup = Setup(folder.resolve(), assignment.limits, confine, self.debug)

    def verdicts(self, checks: Sequence[Check], progress: Progress = iter) -> list[Verdict]:
        folder, limits, confine, debug = self._setup
        verdicts = grade(
            folder,
            checks,
            limits,
            confine=confine,
            new_worker=self._new_worker,
            debug=debug,
            progress=progress,
        )
        verdicts = unless_stale(verdicts, checks, folder, limits)
        points = self.assignment.points
        marks = {
            question: Mark(earned(group, points), possible(group, points))
            for question, group in by_question(verdicts).items()
            if len(group) == len(self.assignment.checks([question]))
        }
        note_marks(folder, marks)
        return verdicts

    def explained(self, verdicts: list[Verdict]) -> list[Verdict]:
        """The search for the faulty line runs the code many times, and so would stop at a breakpoint as often."""
        if self.debug or all(verdict.passed for verdict in verdicts):
            return verdicts
        from autograder.grading.locating.explaining import explained

        return explained(self._setup, verdicts, self._new_worker)


def questions_of(file: Path, assignment: Assignment) -> list[str]:
    """Those that an agent file is named after, or that its docstring says to grade it with."""
    named = {file.stem.replace("_", "-")}
    with suppress(OSError):
        named |= set(re.findall(r" -q ([\w-]+)", file.read_text("utf-8", "replace")))
    return [question for question in assignment.points if question in named]


def _under_a_debugger() -> bool:
    """pydevd is the debugger inside VS Code and PyCharm. pdb and those like it are built on bdb."""
    if (pydevd := sys.modules.get("pydevd")) and pydevd.get_global_debugger():
        return True
    if sys.version_info >= (3, 14) and sys.monitoring.get_tool(sys.monitoring.DEBUGGER_ID):
        return True
    bdb = sys.modules.get("bdb")
    return bool(bdb and isinstance(getattr(sys.gettrace(), "__self__", None), bdb.Bdb))
