"""The handout: a kit that stands alone, with a hole for each answer."""

import re
from collections.abc import Collection
from pathlib import Path

from autograder.course.handout import pages
from autograder.course.handout.kit import kit_files
from autograder.course.handout.selection import Selection
from autograder.course.handout.starter import Texts, starter
from autograder.course.packing import write_folder, write_zip
from autograder.questions import question_names
from pacman._internal.outputs import Output

HANDOUT = Output("a handout", lambda path: False)  # a student may have zipped their work under its name


def write_handout(destination: Path, selection: Selection) -> None:
    files = handout_files(selection)
    if destination.suffix.lower() != ".zip":
        write_folder(destination, files)
    else:
        write_zip(destination, {f"{destination.stem}/{name}": text for name, text in files.items()}, HANDOUT)


def handout_files(selection: Selection) -> Texts:
    kept = selection.assignment.points
    files = starter(kept, selection.supplied)
    files |= {name: _only_grading(kept, text) for name, text in files.items() if name.startswith("agents/")}
    files |= kit_files(selection.assignment)
    files["ASSIGNMENT.md"] = pages.assignment_text(files["ASSIGNMENT.md"], selection)
    files["README.md"] = pages.readme(selection, files)
    return files | {name: pages.without_dead_links(name, files) for name in files if name.endswith(".md")}


def _only_grading(kept: Collection[str], source: str) -> str:
    """A docstring's command for grading its file must not ask for a question that has been dropped."""
    dropped = set(question_names()) - set(kept)
    return re.sub(r" -q ([\w-]+)\S*", lambda option: "" if option[1] in dropped else option[0], source)
