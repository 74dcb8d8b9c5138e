"""The files of the engine and the grader, as they go to students and to Gradescope."""

import ast
import json
from collections.abc import Iterable, Mapping

from autograder.assignment import FORMAT, Assignment
from autograder.course.handout.markers import require_no_marker
from autograder.faults import GraderFault
from autograder.process import KIT
from autograder.questions import question_names
from autograder.references import public_reference, require_current
from pacman.errors import InputError
from pacman.files import LAYOUTS, read_text

# Only files of these kinds are taken, so that no cache, backup or stray note can carry an answer along.
CODE = (".py", ".typed", ".html", ".css", ".jinja")


def kit_files(assignment: Assignment) -> dict[str, str]:
    """The engine, the layouts and the grader, with the checks of the assignment's questions only."""
    files = code_files()
    kept = _with_imported(assignment.points, files)
    for question in question_names():
        if question in kept:
            files[f"autograder/reference/{question}.json"] = _results_of(question)
        else:
            del files[_checks_file(question)]
    layouts = sorted([*LAYOUTS.glob("[!.]*.lay"), *LAYOUTS.glob("[!.]*.grid")])
    return (
        files
        | {f"layouts/{path.name}": read_text(path) for path in layouts}
        | {"assignment.toml": _toml(assignment)}
    )


def code_files() -> dict[str, str]:
    paths = [path for package in ("pacman", "autograder") for path in (KIT / package).rglob("[!.]*")]
    names = sorted(path.relative_to(KIT).as_posix() for path in paths if path.suffix in CODE)
    files = {name: read_text(KIT / name) for name in names if not name.startswith("autograder/starter/")}
    for name, text in files.items():
        require_no_marker(text, name)
    return files


def _checks_file(question: str) -> str:
    return f"autograder/questions/{question.replace('-', '_')}.py"


def _with_imported(questions: Iterable[str], files: Mapping[str, str]) -> list[str]:
    """These questions, and any others from whose checks they borrow."""
    for question in (kept := list(questions)):
        imports = imported_from("autograder.questions", files[_checks_file(question)])
        kept += [name for name in question_names() if name.replace("-", "_") in imports and name not in kept]
    return kept


def imported_from(package: str, source: str) -> set[str]:
    """The names that a module of this package imports from it."""
    names: list[str] = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            module = ".".join(filter(None, [package if node.level else "", node.module]))
            names += [f"{module}.{alias.name}" for alias in node.names]
    inside = [name.removeprefix(f"{package}.") for name in names if name.startswith(f"{package}.")]
    return {name.partition(".")[0] for name in inside}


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
