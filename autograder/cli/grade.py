"""`python autograder.py`"""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

from typer import Context, Option, echo, style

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
    watch: Annotated[bool, Option("--watch", help="Grade again each time that a file is saved.")] = False,
    version: Version = False,
) -> None:
    if context.invoked_subcommand:
        if questions or preset or agents or assignment_file or results or show or record or debug or watch:
            raise InputError(f"Put the options after the word `{context.invoked_subcommand}`.")
        return
    run_grader(questions or [], preset, agents, assignment_file, results, show, record, debug, watch)


def run_grader(
    questions: Sequence[str],
    preset: str | None = None,
    agents: Path | None = None,
    assignment_file: Path | None = None,
    results: Path | None = None,
    show: bool = False,
    record: Path | None = None,
    debug: bool = False,
    watch: bool = False,
) -> NoReturn:
    from autograder.grading.assignment import load_assignment
    from autograder.reports.results import write_results

    assignment = load_assignment(assignment_file).with_preset(preset).including(questions)
    checks = assignment.checks(questions)
    folder = options.agents_folder(agents)
    command = rerun_command(agents, assignment_file)
    if watch:
        if results or show or record or debug:
            raise InputError("--watch does not go with --results, --show, --record or --debug.")
        from autograder.cli import watching

        watching.watch(assignment, checks, folder, command)
    if record:
        require_writable(record, PICTURE)
    if results:
        write_results(results, assignment, [], finished=False)
    verdicts = grade_and_report(assignment, checks, folder, command, debug=debug)
    if results:
        write_results(results, assignment, verdicts)
    if show or record:
        from autograder.reports.pictures import show_first_failure

        show_first_failure(verdicts, record)
    sys.exit(exit_status(verdicts))


def grade_and_report(
    assignment: "Assignment", checks: Sequence["Check"], folder: Path, command: str, *, debug: bool = False
) -> list["Verdict"]:
    from autograder.grading.own_work import OwnWork
    from autograder.reports.terminal import report

    echo(style(printable(assignment.title), bold=True) + printable(f"  (grading {folder})\n"), sys.stdout)
    work = OwnWork(assignment, folder, debug=debug)
    if work.unconfined_because and sys.platform == "linux":
        complain(f"Your code is not confined here, as it will be in marking. {work.unconfined_because}")
    progress = list if work.debug else lambda names: with_progress(names, len(names), "Grading")
    verdicts = work.explained(work.verdicts(checks, progress))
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
