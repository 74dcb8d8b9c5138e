"""`python autograder.py submit`"""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

from typer import Option

from autograder.cli import options
from autograder.cli.grade import grade_and_report, rerun_command
from pacman.cli.program import printable

FURTHER_CASES = (
    "Marking uses further cases of the same kinds. Code that is right in general will score the same there,\n"
    "and code that fits only the cases here will not."
)


def submit(
    out: Annotated[Path, Option(metavar="FILE", help="The zip to write.")] = Path("submission.zip"),
    agents: options.AgentsFolder = None,
    assignment_file: options.AssignmentFile = None,
) -> None:
    """Check your files, show your score, and write the one zip to hand in."""
    from autograder.course.packing import require_zip
    from autograder.course.submissions.submitting import SUBMISSION, flaws, gather, write_submission
    from autograder.course.submissions.uploads import agents_folder
    from autograder.grading.assignment import load_assignment

    assignment = load_assignment(assignment_file)
    folder = options.agents_folder(agents)
    require_zip(out, SUBMISSION)
    files, left_out = gather(folder)
    # The score must be that of the zip, so the agents get no help from what stays behind.
    with agents_folder(files) if left_out else nullcontext(folder) as graded:
        verdicts = grade_and_report(
            assignment, assignment.checks(), graded, rerun_command(agents, assignment_file)
        )
    write_submission(out, assignment.title, files)

    warnings = flaws(files, verdicts)
    if left_out:
        warnings.append(f"Only Python modules are handed in. Left out: {', '.join(left_out)}.")
    lines = ["", *(f"Warning: {warning}" for warning in warnings), FURTHER_CASES, ""]
    print(
        printable("\n".join([*lines, f"Wrote {out}, with {len(files)} Python files. Hand it in as it is."]))
    )
