"""Known mistakes and correct variants: the reference agents, with some of their functions written another way.

Both hold only those functions, so an edit to a reference agent breaks neither. They are in instructor/.
"""

import ast
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory
from types import MappingProxyType
from typing import Any, NamedTuple

from pacman._internal.files import read_text
from pacman.errors import InputError

Definition = ast.FunctionDef | ast.ClassDef


class Mistake(NamedTuple):
    name: str  # a few words, for the class's list of commonest mistakes
    hint: str  # points at the idea, and does not give the code
    edits: Mapping[str, str] = MappingProxyType({})  # each text, which must occur once, and what replaces it
    file: str = ""  # in agents/; by default the one that holds the question's answer
    loose: bool = False  # its wrong numbers depend on a constant that each student picks for themselves
    code: str = ""  # the functions that are written wrongly


def mistake(name: str, *, file: str = "", loose: bool = False) -> Callable[[Any], Any]:
    """Marks a function of a mistakes file as a wrong answer. Its docstring is the hint.

    Unmarked functions that follow are part of the same mistake. `known_mistakes` reads them from the source.
    """
    return lambda function: function


def mistakes_file(master: Path, question: str) -> Path:
    return master / "instructor" / "mistakes" / f"{question.replace('-', '_')}.py"


def known_mistakes(master: Path, question: str) -> list[Mistake]:
    """The marked functions in the question's mistakes file, and any list `MISTAKES` in it."""
    path = mistakes_file(master, question)
    if not path.is_file():
        return []
    found = [*_marked(ast.parse(read_text(path))), *run_path(str(path)).get("MISTAKES", [])]
    file = next(iter(answer_files(master / "agents", question)), path.name)
    return [each._replace(file=each.file or file) for each in found]


def answer_files(agents: Path, question: str) -> list[str]:
    marker = f"BEGIN SOLUTION {question}\n"
    return [path.name for path in sorted(agents.glob("*.py")) if marker in read_text(path)]


def _marked(module: ast.Module) -> list[Mistake]:
    imports = [ast.unparse(node) for node in module.body if isinstance(node, ast.Import | ast.ImportFrom)]
    header = "".join(f"{line}\n" for line in imports if "autograder" not in line)
    found: list[Mistake] = []
    for owner, function in _functions(module):
        match function.decorator_list:
            case [ast.Call(ast.Name("mistake"), [ast.Constant(str(name))], keywords), *others]:
                if not (hint := ast.get_docstring(function)):
                    raise InputError(f"The mistake {name!r} needs a docstring, which is its hint.")
                options = {str(keyword.arg): ast.literal_eval(keyword.value) for keyword in keywords}
                found.append(Mistake(name, " ".join(hint.split()), code=header, **options))
                function.decorator_list, function.body = others, function.body[1:]
        if found:
            if part := copy(owner):
                part.body = [function]
            found[-1] = found[-1]._replace(code=f"{found[-1].code}{ast.unparse(part or function)}\n")
    return found


def _functions(module: ast.Module) -> Iterator[tuple[ast.ClassDef | None, ast.FunctionDef]]:
    """Each function of a file, with its class if it has one."""
    for node in module.body:
        if isinstance(node, ast.FunctionDef):
            yield None, node
        elif isinstance(node, ast.ClassDef):
            yield from ((node, each) for each in node.body if isinstance(each, ast.FunctionDef))


def edited(agents: Path, mistake: Mistake) -> dict[str, str]:
    """The file that a mistake changes, with its new text."""
    text = read_text(agents / mistake.file)
    for old, new in mistake.edits.items():
        if text.count(old) != 1:
            raise InputError(
                f"The mistake {mistake.name!r} edits {old!r}, which must occur once in {mistake.file}, "
                f"but it occurs {text.count(old)} times."
            )
        text = text.replace(old, new)
    return {mistake.file: overlaid(text, mistake.code) if mistake.code else text}


def variant_files(agents: Path, variant: Path) -> dict[str, str]:
    """The files that a variant's folder changes or adds, with their new texts."""
    texts = {path.name: read_text(path) for path in sorted(variant.glob("*.py"))}
    return {
        name: overlaid(read_text(agents / name), text) if (agents / name).is_file() else text
        for name, text in texts.items()
    }


def overlaid(source: str, code: str) -> str:
    """`source`, with the functions and methods of `code` in place of its own, and the rest of `code` added.

    An `__init__` that takes only `self` does not replace the provided one. Its lines are added to it.
    """
    module = ast.parse(source)
    _overlay(module.body, ast.parse(code).body)
    return ast.unparse(module) + "\n"


def _overlay(body: list[ast.stmt], changes: list[ast.stmt]) -> None:
    provided = {node.name: node for node in body if isinstance(node, Definition)}
    top = min(map(body.index, provided.values()), default=len(body))  # just below the imports
    for change in changes:
        match provided.get(getattr(change, "name", "")), change:
            case ast.ClassDef() as old, ast.ClassDef():
                _overlay(old.body, change.body)
            case ast.FunctionDef("__init__") as old, ast.FunctionDef() if ast.unparse(change.args) == "self":
                old.body += change.body
            case None, ast.Expr(ast.Constant()):
                pass  # a docstring
            case None, ast.ClassDef():
                body.append(change)
            case None, _:
                body.insert(top, change)
                top += 1
            case old, _:
                vars(old).update(vars(change))


@contextmanager
def agents_with(agents: Path, files: Mapping[str, str]) -> Iterator[Path]:
    """A temporary copy of a folder of agents, in which these files have these texts."""
    with TemporaryDirectory(prefix="pacman-agents-") as folder:
        for path in agents.glob("*.py"):
            shutil.copy(path, folder)
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        yield Path(folder)
