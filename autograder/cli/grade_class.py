"""`python autograder.py class`"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from autograder.cli import options
from autograder.cli.grade import GRADER_FAILED
from pacman.cli.program import complain, printable, with_progress
from pacman.errors import InputError, require_range

if TYPE_CHECKING:
    from autograder.course.gradebook.outputs import Outputs
    from autograder.course.jobs.dispatch import Work

MOST_JOBS = 512
LINES_SHOWN = 20
LOG_SECONDS = 10
WAYS_FORWARD = """Student code could then read the answers and your files. You can:
  - grade on Linux 5.13 or later, such as in a virtual machine;
  - send the work to such machines with --scheduler ADDRESS;
  - grade on Gradescope: see `python autograder.py gradescope --help`;
  - add --unconfined, if you trust every submission."""


def grade_class(
    submissions: Annotated[
        Path,
        Argument(help="A Canvas, Moodle or Gradescope download, or a folder of folders or zips."),
    ],
    out: Annotated[Path, Option(metavar="DIR", help="Where the gradebook and the pages go.")],
    questions: options.Questions = None,
    assignment_file: options.AssignmentFile = None,
    preset: options.Preset = None,
    drop: Annotated[
        list[str] | None,
        Option(
            metavar="NAME", help="Leave out a question, or a QUESTION/CHECK, whose points go to the others."
        ),
    ] = None,
    worksheet: Annotated[
        Path | None, Option(metavar="FILE", help="A Moodle grading worksheet to fill in.")
    ] = None,
    column: Annotated[
        list[str] | None,
        Option(
            metavar="ROLE=HEADING", help="A translated heading of the worksheet, such as grade=Bewertung."
        ),
    ] = None,
    canvas_column: Annotated[
        str | None, Option(metavar="TITLE", help="The assignment's name in Canvas.  [default: its title]")
    ] = None,
    plain_names: Annotated[
        bool, Option("--plain-names", help="Take each folder or zip for one student, whatever it is called.")
    ] = False,
    hidden: Annotated[bool, Option(help="Add cases from the secret seed.")] = True,
    afresh: Annotated[bool, Option("--afresh", help="Forget the results of earlier runs.")] = False,
    jobs: Annotated[
        int | None,
        Option("-j", "--jobs", metavar="N", help="Processes to use.  [default: one more than the cores]"),
    ] = None,
    scheduler: Annotated[str | None, Option(metavar="ADDRESS", help="Grade on this Dask cluster.")] = None,
    unconfined: Annotated[
        bool, Option("--unconfined", help="Let student code do all that you can do on the machine.")
    ] = False,
) -> None:
    """Grade a class. Run it again to resume, or to regrade what has changed."""
    from autograder.course.gradebook.grades import Scheme
    from autograder.course.gradebook.outputs import MOODLE, Outputs
    from autograder.course.gradebook.worksheet import Worksheet, named_columns
    from autograder.course.jobs import machines
    from autograder.course.jobs.dispatch import Marking, make_plan
    from autograder.course.recording import master_copy
    from autograder.course.store import open_store
    from autograder.course.submissions.downloads import read_download
    from autograder.course.submissions.expected import expected_of
    from autograder.grading.assignment import load_assignment
    from autograder.worker.confinement import unconfinable_reason
    from pacman._internal.cores import cores

    master = master_copy("Grading a class")
    assignment = load_assignment(assignment_file).with_preset(preset)
    scheme = Scheme(assignment, questions or [], drop or [])
    if jobs is not None:
        require_range("--jobs", jobs, 1, MOST_JOBS)
    if column and not worksheet:
        raise InputError("--column names a heading of the worksheet, so it needs --worksheet FILE.")
    if worksheet and worksheet.resolve() == (out / MOODLE).resolve():
        raise InputError(f"The filled-in worksheet would overwrite {worksheet}. Keep the original elsewhere.")
    _require_apart(submissions, out)
    sheet = Worksheet(worksheet, named_columns(column or [])) if worksheet else None
    download = read_download(submissions, [out, *filter(None, [worksheet])], plain=plain_names)
    if not (unconfined or scheduler) and (reason := unconfinable_reason()):
        raise InputError(f"This machine cannot confine student code. {reason}\n{WAYS_FORWARD}")

    kinds = Counter(submission.platform for submission in download.submissions)
    found = ", ".join(f"{count} from {platform}" for platform, count in kinds.items())
    print(printable(f"{scheme.title}\nSubmissions: {found}."), flush=True)
    outputs = Outputs(out, scheme)
    outputs.warnings += ["Student code ran unconfined."] if unconfined else []
    outputs.warnings += [] if hidden else ["Only the public cases were used."]
    outputs.warnings += [f"Dropped for this run: {', '.join(drop)}."] if drop else []
    with _resumable(), open_store(out) as store:
        if hidden:
            complain("Preparing the hidden cases.")
        plan = make_plan(
            master,
            scheme.questions,
            assignment.limits,
            expected_of(assignment),
            hidden=hidden,
            confined=not unconfined,
        )
        for fault in plan.broken.values():
            complain(str(fault))
        with (
            machines.cluster(scheduler, plan.criteria)
            if scheduler
            else machines.this_machine(jobs or cores() + 1)
        ) as workers:
            if afresh:
                store.forget()
            marking = Marking(plan, store, workers)
            for work in _with_progress(marking.of(download.submissions), len(download.submissions)):
                outputs.add(work)
        outputs.finish(download.unplaced, canvas_column or scheme.title, sheet)
    print(f"Questions run: {marking.ran}. Kept from earlier runs: {marking.reused}.")
    print(printable("\n".join(_closing_words(outputs, download.unplaced, out))))
    raise Exit(GRADER_FAILED if len(outputs.totals) < len(outputs.grades) else 0)


def _require_apart(submissions: Path, out: Path) -> None:
    """The results may lie beside the students' folders, but not in one."""
    from autograder.course.store import FILE_NAME

    is_ours = not out.exists() or (out / FILE_NAME).exists()
    is_beside = out.resolve().parent == submissions.resolve() and is_ours
    if out.resolve().is_relative_to(submissions.resolve()) and not is_beside:
        raise InputError(
            f"--out would mix the results with the submissions. Name a folder outside {submissions}."
        )


@contextmanager
def _resumable() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        complain("Stopped. What was graded is kept: run the same command again to carry on.")
        raise


def _with_progress(works: Iterator["Work"], total: int) -> Iterator["Work"]:
    """A bar on a terminal, and a line now and then in a log."""
    logged = monotonic()
    for done, work in enumerate(with_progress(works, total, "Grading"), start=1):
        yield work
        if not sys.stderr.isatty() and (done == total or monotonic() > logged + LOG_SECONDS):
            complain(f"Graded {done} of {total}.")
            logged = monotonic()


def _closing_words(outputs: "Outputs", unplaced: Sequence[str], out: Path) -> Iterator[str]:
    from autograder.course.gradebook.outputs import CLASS_PAGE, GRADEBOOK
    from autograder.course.submissions.submission import listed

    alike: dict[str, list[str]] = {}  # one broken check gives the whole class the same line
    for grade in outputs.grades:
        if grade.status != "graded":
            alike.setdefault(f"({grade.status}): {' '.join(grade.notes)}", []).append(grade.submission.title)
    flagged = [f"{listed(names)} {reason}" for reason, names in alike.items()]
    for heading, lines in (("Not placed", unplaced), ("To look at", flagged), ("Note", outputs.warnings)):
        if lines:
            yield f"\n{heading}:"
            yield from (f"  {' '.join(line.splitlines())}" for line in lines[:LINES_SHOWN])
        if len(lines) > LINES_SHOWN:
            yield f"  and {len(lines) - LINES_SHOWN} more, which the class page lists."
    statuses = Counter(grade.status for grade in outputs.grades)
    yield "\n" + ", ".join(f"{count} {status}" for status, count in statuses.most_common()) + "."
    if statuses["grader-fault"]:
        yield "Where the grader failed, the total is blank. Mend the cause and run this again."
    yield f"Gradebook:  {out / GRADEBOOK}\nClass page: {out / CLASS_PAGE}"
