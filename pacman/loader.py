"""The one way in which a folder of agents is imported, and how faults in it are traced back."""

import sys
from collections.abc import Iterable
from functools import lru_cache
from importlib.machinery import FileFinder, ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import CodeType, FrameType
from typing import NamedTuple

NOT_WRITTEN = "not written yet: "  # a hole in the handout raises NotImplementedError(NOT_WRITTEN + question)


def bind_agents(folder: Path, *, afresh: bool = False) -> None:
    """Make this folder, and no other, the package `agents`. `afresh` forgets what was imported from it."""
    location = str(folder.resolve())
    if getattr(sys.modules.get("agents"), "__path__", None) == [location] and not afresh:
        return
    for name in [name for name in sys.modules if name.partition(".")[0] == "agents"]:
        del sys.modules[name]
    spec = ModuleSpec("agents", loader=None, is_package=True)
    spec.submodule_search_locations = [location]
    sys.modules["agents"] = module_from_spec(spec)
    sys.path_importer_cache[location] = FileFinder(location, (_SourceOnly, [".py"]))


class _SourceOnly(SourceFileLoader):
    """Runs the file as it stands. Cached bytecode can outlive a quick edit, or differ from its source."""

    def get_code(self, fullname: str) -> CodeType:
        return _compiled(self.get_data(self.path), self.path)


@lru_cache(maxsize=64)
def _compiled(source: bytes, path: str) -> CodeType:
    try:
        return compile(source, path, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        if getattr(error, "filename", None):
            raise
        raise SyntaxError("this is not UTF-8 text; save the file as UTF-8", (path, 1, 1, "")) from None


class Line(NamedTuple):
    """A line of the student's code."""

    file: str
    number: int
    function: str
    code: str

    @property
    def site(self) -> str:
        """The function, whichever of its lines this is."""
        return f"{self.file}:{self.function}"

    def __str__(self) -> str:
        place = f"{self.file}:{self.number}"
        return place if self.function.startswith("<") else f"{place} in {self.function}"


def is_student_frame(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("agents.")


def student_line(path: str, number: int, function: str) -> Line:
    import linecache

    code = linecache.getline(path, number).strip()
    linecache.clearcache()  # the file may be edited, and a class has thousands of them
    return Line(f"agents/{Path(path).name}", number, function, code)


def student_lines(frames: Iterable[tuple[FrameType, int]]) -> list[Line]:
    """The student's own lines among the frames of a stack."""
    return [
        student_line(frame.f_code.co_filename, number, frame.f_code.co_name)
        for frame, number in frames
        if is_student_frame(frame)
    ]


def lines_behind(error: BaseException) -> list[Line]:
    """The student's lines that led to an error, outermost first."""
    from traceback import walk_tb

    lines = student_lines(walk_tb(error.__traceback__))
    if isinstance(error, SyntaxError) and error.filename:
        lines.append(student_line(error.filename, error.lineno or 1, "<module>"))
    return lines


def unwritten_question(error: BaseException) -> str | None:
    """The question whose hole raised this error, if one did."""
    if isinstance(error, NotImplementedError) and str(error).startswith(NOT_WRITTEN):
        return str(error).removeprefix(NOT_WRITTEN)
    return None


def describe_fault(error: BaseException) -> str:
    """An error in an agent as a student should see it: their own lines, and none of ours."""
    lines = lines_behind(error)
    if (question := unwritten_question(error)) and lines:
        return f"Not written yet: {lines[-1]}. It belongs to the question `{question}`."
    trail = "".join(f"{line}\n    {line.code}\n" for line in lines[-4:])
    return f"{trail}{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
