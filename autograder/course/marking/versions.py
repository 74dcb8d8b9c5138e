"""What the result of a question depends on, so that work is done again only when one of those changes."""

import ast
import re
from collections.abc import Iterable, Mapping
from functools import cache
from hashlib import sha256
from pathlib import Path

from autograder.course.imports import imported_names, imported_words
from autograder.questions import question_file
from pacman._internal.files import KIT, LAYOUTS

GRADER = KIT / "autograder" / "grading" / "whole_folder.py"
CONFINER = KIT / "autograder" / "grading" / "confining.py"
NO_PART_IN_GRADING = ("cli", "views")  # of the engine
# With one of these words, a file can reach another without naming it.
INDIRECT = re.compile(
    rb"\b(?:importlib|pkgutil|runpy|__import__|__file__|__path__|__spec__|__loader__|exec|eval)\b"
)


def digest(*parts: str | bytes) -> str:
    whole = sha256()
    for part in parts:
        whole.update(sha256(part if isinstance(part, bytes) else ascii(part).encode()).digest())
    return whole.hexdigest()


@cache
def checks_version(question: str) -> str:
    """A digest of the question's checks, of the parts of the grader that run them, and of the engine."""
    return digest(_engine_version(), *map(_text, _grader_files(GRADER, question_file(question))))


def confinement_version() -> str:
    return digest(*map(_text, _grader_files(CONFINER)))


def files_behind(question: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    """The agent files that a question's checks may reach. It errs on the side of too many."""
    reached: dict[str, bytes] = {}
    named = set(_modules_called(question))
    while new := {name: text for name, text in files.items() if name[:-3] in named and name not in reached}:
        if any(INDIRECT.search(text) for text in new.values()):
            return dict(sorted(files.items()))
        reached |= new
        named = {word for text in new.values() for word in imported_words(text)}
    return dict(sorted(reached.items()))


def files_version(files: Mapping[str, bytes]) -> str:
    return digest(*(part for file in files.items() for part in file))


@cache
def _modules_called(question: str) -> frozenset[str]:
    """Every attribute and text in the checks: `student.q_learning` and `getattr(student, "q_learning")` alike."""
    nodes = _code_run_by(question_file(question))
    attributes = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
    texts = [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    names = [*attributes, *texts, question_file(question).stem]
    return frozenset(name.removeprefix("agents.") for name in names)


def _code_run_by(checks: Path) -> list[ast.AST]:
    """A question's file and all that it imports, less the functions and classes that none of this names."""
    nodes: list[ast.AST] = []
    waiting: dict[str, list[ast.stmt]] = {}
    for path in _grader_files(checks):
        for statement in _statements(path):
            if path != checks and isinstance(statement, ast.FunctionDef | ast.ClassDef):
                waiting.setdefault(statement.name, []).append(statement)
            else:
                nodes += ast.walk(statement)
    for node in nodes:  # which grows
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) | ast.alias(name=name):
                nodes += [inner for statement in waiting.pop(name, []) for inner in ast.walk(statement)]
    return nodes


@cache
def _statements(path: Path) -> list[ast.stmt]:
    return ast.parse(_text(path), path).body


@cache
def _engine_version() -> str:
    engine = KIT / "pacman"
    code = [
        path for path in engine.rglob("*.py") if path.relative_to(engine).parts[0] not in NO_PART_IN_GRADING
    ]
    layouts = [*LAYOUTS.glob("*.lay"), *LAYOUTS.glob("*.grid")]
    return digest(*map(_text, _in_order(code) + _in_order(layouts)))


def _grader_files(*starts: Path) -> list[Path]:
    """These files of the grader, and those that they import."""
    found, waiting = set(starts), list(starts)
    while waiting:
        new = _imported_by(waiting.pop()) - found
        found |= new
        waiting += new
    return _in_order(found)


@cache
def _imported_by(path: Path) -> frozenset[Path]:
    modules = imported_names(_text(path), ".".join(path.relative_to(KIT).parent.parts))
    places = [KIT.joinpath(*module.split(".")) for module in modules if module.startswith("autograder.")]
    files = [file for place in places for file in (place.with_suffix(".py"), place / "__init__.py")]
    return frozenset(file for file in files if file.is_file())


def _in_order(paths: Iterable[Path]) -> list[Path]:
    """The same order on every system."""
    return sorted(paths, key=lambda path: path.parts)


def _text(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig")
