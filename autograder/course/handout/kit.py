"""The files of the engine and the grader, as they go to students and to Gradescope."""

import json
from collections.abc import Iterable, Mapping

from autograder.course.handout.markers import require_no_marker
from autograder.course.imports import imported_siblings
from autograder.grading.assignment import FORMAT, Assignment
from autograder.questions import question_file, question_names
from autograder.reference.results import public_reference, require_current
from autograder.worker.faults import GraderFault
from pacman._internal.files import KIT, LAYOUTS, read_text
from pacman.errors import InputError

# Only files of these kinds are taken, so that no cache, backup or stray note can carry an answer along.
CODE = (".py", ".typed", ".html", ".css")


def kit_files(assignment: Assignment) -> dict[str, str]:
    """The engine, the layouts and the grader, with the checks of the assignment's questions only."""
    return package_files(assignment.points) | layout_files() | {"assignment.toml": _toml(assignment)}


def package_files(questions: Iterable[str]) -> dict[str, str]:
    """The engine and the grader, with these questions' checks and public results."""
    files = _code_files()
    kept = _with_imported(questions, files)
    for question in question_names():
        if question in kept:
            files[f"autograder/reference/{question}.json"] = _results_of(question)
        else:
            del files[_checks_file(question)]
    return files


def layout_files() -> dict[str, str]:
    paths = sorted([*LAYOUTS.glob("[!.]*.lay"), *LAYOUTS.glob("[!.]*.grid")])
    return {f"layouts/{path.name}": read_text(path) for path in paths}


def _code_files() -> dict[str, str]:
    paths = [path for package in ("pacman", "autograder") for path in (KIT / package).rglob("[!.]*")]
    names = sorted(path.relative_to(KIT).as_posix() for path in paths if path.suffix in CODE)
    files = {name: read_text(KIT / name) for name in names if not name.startswith("autograder/starter/")}
    for name, text in files.items():
        require_no_marker(text, name)
    return files


def _checks_file(question: str) -> str:
    return question_file(question).relative_to(KIT).as_posix()


def _with_imported(questions: Iterable[str], files: Mapping[str, str]) -> list[str]:
    """These questions, and any others from whose checks they borrow."""
    for question in (kept := list(questions)):
        imports = imported_siblings(files[_checks_file(question)], "autograder.questions")
        kept += [
            name for name in question_names() if question_file(name).stem in imports and name not in kept
        ]
    return kept


def _results_of(question: str) -> str:
    try:
        reference = public_reference(question)
        require_current(question, reference)
    except GraderFault as fault:
        raise InputError(str(fault)) from None
    return reference.to_text()


def _toml(assignment: Assignment) -> str:
    title = json.dumps(assignment.title, ensure_ascii=False).replace("\x7f", r"\u007f")  # as TOML quotes it
    return "\n".join([
        f"format = {FORMAT}",
        f"title = {title}",
        "\n[questions]",
        *(f"{name} = {points}" for name, points in assignment.points.items()),
        "\n[limits]  # seconds are of CPU time",
        *(f"{name} = {limit}" for name, limit in assignment.limits._asdict().items()),
        "",
    ])  # fmt: skip
