"""`python autograder.py handout`"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from autograder.cli import options
from pacman.cli.program import printable


def handout(
    destination: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder, or a new .zip file.")],
    preset: options.Preset = None,
    supply: Annotated[
        list[str] | None,
        Option(metavar="QUESTION", help="Give the students this dropped question's answer. Repeatable."),
    ] = None,
    assignment_file: options.AssignmentFile = None,
) -> None:
    """Write the student's kit, with the questions in assignment.toml and none of their answers."""
    from autograder.course.handout.build import write_handout
    from autograder.course.handout.selection import select
    from autograder.course.handout.starter import HAS_ANSWERS, PACKAGED
    from autograder.course.recording import master_copy
    from autograder.grading.assignment import load_assignment

    if supply or not PACKAGED.is_dir():
        master_copy("Supplying an answer" if supply else "Making a handout")
    selection = select(load_assignment(assignment_file), preset, supply or [], has_answers=HAS_ANSWERS)
    release = write_handout(destination, selection)
    proved = f"The starter earns no points{', and the reference agents earn all' if HAS_ANSWERS else ''}."
    points = selection.assignment.points
    print(
        printable(
            f"Wrote {destination}, release {release}: {', '.join(points)} ({sum(points.values()):g} points)."
        )
    )
    print(*selection.notes, proved, "Students start at its README.md.", sep="\n")
