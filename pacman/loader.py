"""The one way in which a folder of agents is imported, and how faults in it are traced back."""

import sys
from collections.abc import Iterable
from importlib import invalidate_caches
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path
from types import FrameType
from typing import NamedTuple

NOT_WRITTEN = "not written yet: "  # a hole in the handout raises NotImplementedError(NOT_WRITTEN + question)


def bind_agents(folder: Path) -> None:
    """Make this folder, and no other, the package `agents`."""
    location = [str(folder.resolve())]
    if getattr(sys.modules.get("agents"), "__path__", None) == location:
        return
    for name in [name for name in sys.modules if name.partition(".")[0] == "agents"]:
        del sys.modules[name]
    spec = ModuleSpec("agents", loader=None, is_package=True)
    spec.submodule_search_locations = location
    sys.modules["agents"] = module_from_spec(spec)
    invalidate_caches()


class Line(NamedTuple):
    """A line of the student's code."""

    file: str
    number: int
    function: str
    code: str

    def __str__(self) -> str:
        return f"{self.file}:{self.number} in {self.function}"


def is_student_frame(frame: FrameType) -> bool:
    return str(frame.f_globals.get("__name__")).startswith("agents.")


def student_line(path: str, number: int, function: str) -> Line:
    from linecache import getline

    return Line(f"agents/{Path(path).name}", number, function, getline(path, number).strip())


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
