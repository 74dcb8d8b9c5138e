"""`python autograder.py`"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Context, Exit, Option, echo, style

from autograder.cli import options
from pacman._internal.outputs import PICTURE, require_writable
from pacman.cli.program import Version, complain, printable, with_progress
from pacman.errors import InputError

if TYPE_CHECKING:
    from autograder.checks import Check
    from autograder.grading.assignment import Assignment
    from autograder.grading.verdicts import Verdict

GRADER_FAILED = 3


def grade(
    context: Context,
    questions: options.Questions = None,
    preset: options.Preset = None,
    agents: options.AgentsFolder = None,
    assignment_file: options.AssignmentFile = None,
    results: Annotated[
        Path | None, Option(metavar="FILE", help="Also write Gradescope's results.json.")
    ] = None,
    show: Annotated[
        bool, Option("--show", help="Open the first failure that can be drawn in a window.")
    ] = False,
    record: Annotated[Path | None, Option(metavar="FILE", help="Like --show, to a PNG or GIF file.")] = None,
    debug: Annotated[
        bool, Option("--debug", help="Lift the limits, and let print() and breakpoint() work.")
    ] = False,
    version: Version = False,
) -> None:
    if context.invoked_subcommand:
        if questions or preset or agents or assignment_file or results or show or record or debug:
            raise InputError(f"Put the options after the word `{context.invoked_subcommand}`.")
        return
    from autograder.grading.assignment import load_assignment
    from autograder.reports.results import write_results

    assignment = load_assignment(assignment_file).with_preset(preset).including(questions or [])
    checks = assignment.checks(questions or [])
    folder = options.agents_folder(agents)
    if record:
        require_writable(record, PICTURE)
    if results:
        write_results(results, assignment, [], finished=False)
    verdicts = grade_and_report(
        assignment, checks, folder, rerun_command(agents, assignment_file), debug=debug
    )
    if results:
        write_results(results, assignment, verdicts)
    if show or record:
        from autograder.reports.pictures import show_first_failure

        show_first_failure(verdicts, record)
    raise Exit(exit_status(verdicts))


def grade_and_report(
    assignment: "Assignment", checks: Sequence["Check"], folder: Path, command: str, *, debug: bool = False
) -> list["Verdict"]:
    from autograder.grading.staleness import unless_stale
    from autograder.grading.whole_folder import grade as grade_folder
    from autograder.reports.terminal import report
    from autograder.worker.confinement import confinement_for, unconfinable_reason
    from autograder.worker.in_process import InProcessWorker
    from autograder.worker.process import ProcessWorker

    echo(style(printable(assignment.title), bold=True) + printable(f"  (grading {folder})\n"), sys.stdout)
    reason = None if debug else unconfinable_reason(folder)
    if reason and sys.platform == "linux":
        complain(f"Your code is not confined here, as it will be in marking. {reason}")
    confine = None if reason or debug else confinement_for(folder)
    new_worker = InProcessWorker if debug or sys.platform == "emscripten" else ProcessWorker
    progress = list if debug else lambda names: with_progress(names, len(names), "Grading")
    verdicts = grade_folder(
        folder,
        checks,
        assignment.limits,
        confine=confine,
        new_worker=new_worker,
        debug=debug,
        progress=progress,
    )
    verdicts = unless_stale(verdicts, checks, folder, assignment.limits)
    if not debug and not all(verdict.passed for verdict in verdicts):
        from autograder.grading.locating.explaining import explained
        from autograder.worker.server import Setup

        verdicts = explained(
            Setup(folder.resolve(), assignment.limits, confine=confine), verdicts, new_worker
        )
    echo("\n".join(report(assignment, verdicts, command)), sys.stdout)
    return verdicts


def exit_status(verdicts: Sequence["Verdict"]) -> int:
    if any(verdict.status == "grader-fault" for verdict in verdicts):
        return GRADER_FAILED
    return 0 if all(verdict.passed for verdict in verdicts) else 1


def rerun_command(agents: Path | None, assignment: Path | None) -> str:
    """How to run the grader again on the same work."""
    import shlex
    from subprocess import list2cmdline

    words = ["python", sys.argv[0]] if sys.argv[0].endswith(".py") else ["pacman-grade"]
    for flag, path in (("--agents", agents), ("--assignment", assignment)):
        words += [flag, str(path)] if path else []
    return list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
