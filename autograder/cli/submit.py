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
    from autograder.course import handing_in
    from autograder.course.packing import require_zip
    from autograder.grading.assignment import load_assignment

    assignment = load_assignment(assignment_file)
    folder = options.agents_folder(agents)
    require_zip(out, handing_in.SUBMISSION)
    files, left_out = handing_in.gather(folder)
    reports = handing_in.reports(folder.resolve().parent)
    # The score must be that of the zip, so the agents get no help from what stays behind.
    with handing_in.agents_folder(files) if left_out else nullcontext(folder) as graded:
        verdicts = grade_and_report(
            assignment, assignment.checks(), graded, rerun_command(agents, assignment_file)
        )
    kept = handing_in.write_submission(out, assignment, files, reports)

    warnings = handing_in.flaws(files, verdicts)
    if assignment.written and not reports:
        where = folder.resolve().parent / "report.pdf"
        warnings.append(
            f"There is no report for {', '.join(assignment.written)}. Save yours as {where}, or as report.md."
        )
    if left_out:
        rule = f"Only Python modules of up to {handing_in.MAX_PYTHON_MEGABYTES} MB are handed in."
        warnings.append(f"{rule} Left out: {', '.join(left_out)}.")
    lines = ["", *(f"Warning: {warning}" for warning in warnings), FURTHER_CASES, ""]
    if kept:
        lines.append(f"Your earlier {out.name} is kept as {kept}.")
    contents = " and ".join([f"{len(files)} Python files", *reports])
    lines.append(f"Wrote {out}, with {contents}. Hand it in as it is.")
    print(printable("\n".join(lines)))
