"""The student's code as syntax trees. It is parsed and compiled here, but it only ever runs in a worker."""

import ast
import builtins
import marshal
import re
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from functools import cached_property
from importlib.util import decode_source
from pathlib import Path
from threading import Lock
from types import CodeType
from typing import Any

from autograder.grading.verdicts import Place
from autograder.reference.provided import checksum, statements

MOST_BYTES = 200_000  # a larger file is graded, but not searched
UNREADABLE = (OSError, SyntaxError, ValueError, RecursionError, MemoryError)

Spot = tuple[str, int]  # a file's name and a line
Key = tuple[str, str]  # a file's name and a function's
Changes = Mapping[Any, Any]  # for each node, a list of the nodes or the code to put in its place

_parsing = Lock()  # on Python 3.11, two threads may not convert syntax trees at once


@contextmanager
def _quietly() -> Iterator[None]:
    with _parsing, warnings.catch_warnings(action="ignore"):
        yield


class Function:
    """A function or a method, as the student wrote it or with some edits."""

    def __init__(self, file: "File", name: str, tree: ast.FunctionDef) -> None:
        self.file, self.name, self.tree = file, name, tree
        start = min([tree.lineno, *(decorator.lineno for decorator in tree.decorator_list)])
        self.span = range(start, (tree.end_lineno or start) + 1)

    @property
    def key(self) -> Key:
        return self.file.name, self.name

    @property
    def original(self) -> "Function":
        return self.file.functions[self.name]

    @cached_property
    def body(self) -> list[ast.stmt]:
        """Without the docstring."""
        return self.tree.body[1:] if ast.get_docstring(self.tree) is not None else self.tree.body

    @cached_property
    def own_lines(self) -> list[int]:
        """The lines of code in it that the starter did not provide."""
        nodes = [node for statement in self.body for node in ast.walk(statement)]
        lines = {node.lineno for node in nodes if isinstance(node, ast.stmt | ast.expr)}
        return sorted(lines - self.file.provided)

    @property
    def place(self) -> Place:
        return self.file.place(self.span.start, self.span[-1])

    def edited(self, changes: Changes) -> "Function":
        """Changes that make no sense as Python leave it as it is."""
        with suppress(SyntaxError):
            return Function(self.file, self.name, _rebuilt(self.tree, changes))
        return self

    @cached_property
    def compiled(self) -> tuple[str, str, bytes] | None:
        """What `editing.replace_code` takes, or None if an edit has made nonsense of the function."""
        *owners, name = self.name.split(".")
        bare = copy(self.tree)
        bare.decorator_list, bare.returns = [], None
        with suppress(*UNREADABLE, TypeError), _quietly():
            module = ast.parse(f"class {owners[-1]}: pass" if owners else "")  # `super()` needs its class
            holder: Any = module.body[0] if owners else module
            holder.body = [bare]
            code = compile(module, str(self.file.path), "exec", dont_inherit=True)
            found = next(each for each in _codes(code) if each.co_name == name)
            return self.file.path.stem, self.name, marshal.dumps(found.replace(co_firstlineno=bare.lineno), 2)
        return None


class File:
    """One that cannot be parsed has no functions."""

    def __init__(self, path: Path, provided: Collection[int]) -> None:
        self.path, self.name = path, path.name
        self.lines: list[str] = []
        self.tree = ast.Module([], [])
        with suppress(*UNREADABLE), _quietly():
            if path.is_file() and not path.is_symlink() and path.stat().st_size <= MOST_BYTES:
                self.lines = decode_source(path.read_bytes()).split("\n")
                self.tree = ast.parse("\n".join(self.lines))
        self.provided: set[int] = set()  # the numbers of the starter's lines
        self.functions: dict[str, Function] = {}
        for name, node in statements(self.tree):
            if checksum(self.name, name, self.lines[node.lineno - 1]) in provided:
                self.provided.update(heading(node))
            if isinstance(node, ast.FunctionDef) and node.name == name.rpartition(".")[2]:
                self.functions[name] = Function(self, name, node)

    @cached_property
    def known_names(self) -> set[str]:
        """Those that mean something in any function of the file."""
        names = {"self", *dir(builtins)}
        for statement in self.tree.body:
            if isinstance(statement, ast.FunctionDef | ast.ClassDef):
                names.add(statement.name)
            elif not isinstance(statement, ast.Expr):
                names.update(re.findall(r"\w+", ast.unparse(statement)))
        return names

    def place(self, first: int, last: int) -> Place:
        return Place(file=f"agents/{self.name}", first=first, last=last)


class Source:
    """A folder of agents. Each file is read when it is first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.provided: set[int] = set()  # checksums, which must be here before their file is read
        self._paths = {path.name: path for path in folder.glob("*.py")}
        self._files: dict[str, File] = {}

    def file(self, name: str) -> File | None:
        """The name may come from the worker, so it is never made into a path."""
        name = str(name).removeprefix("agents/")
        if name in self._paths and name not in self._files:
            self._files[name] = File(self._paths[name], self.provided)
        return self._files.get(name)

    def function_at(self, name: str, line: int) -> Function | None:
        file = self.file(name)
        return next((each for each in file.functions.values() if line in each.span), None) if file else None

    def functions_at(self, spots: Iterable[Spot]) -> list[Function]:
        return list(dict.fromkeys(filter(None, (self.function_at(*spot) for spot in spots))))


def heading(node: ast.stmt | ast.expr) -> range:
    """A node's lines, without those of any block under it."""
    block = getattr(node, "body", None)
    if isinstance(block, list):
        return range(node.lineno, max(block[0].lineno, node.lineno + 1))
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _codes(code: CodeType) -> Iterator[CodeType]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield inner
            yield from _codes(inner)


def original(node: ast.AST) -> ast.AST:
    """The node as the student wrote it, if this is a copy with some edit below it."""
    return getattr(node, "original", node)


def _rebuilt(node: Any, changes: Changes) -> Any:
    """A node with the changes made below it. Whatever they leave alone is shared, and not copied."""
    new = node
    for field, old in ast.iter_fields(node):
        if isinstance(old, list) and old:
            value: Any = [part for item in old for part in _replacing(item, changes)]
        elif isinstance(old, ast.expr):
            (value,) = _replacing(old, changes)
        else:
            continue
        if value != old:
            new = copy(node) if new is node else new
            new.original = original(node)
            setattr(new, field, value)
    return new


def _replacing(node: Any, changes: Changes) -> Iterator[Any]:
    if not isinstance(node, ast.AST) or (isinstance(node, ast.Name | ast.Constant) and node not in changes):
        yield node
        return
    for part in changes.get(node, [node]):
        yield _parsed(part, node) if isinstance(part, str) else _rebuilt(part, changes)


def _parsed(code: str, like: Any) -> ast.AST:
    """Code to stand in a node's place, with that node's line."""
    with _quietly():
        if isinstance(like, ast.stmt):
            new: ast.AST = ast.parse(code).body[0]
        elif isinstance(getattr(like, "ctx", None), ast.Store):
            new = ast.parse(f"{code} = 0").body[0].targets[0]  # type: ignore[attr-defined]
        else:
            new = ast.parse(code, mode="eval").body
    for node in ast.walk(new):
        ast.copy_location(node, like)
    return new
