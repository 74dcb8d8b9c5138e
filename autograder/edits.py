"""Known mistakes, as small edits to the reference agents. The edits themselves are in instructor/mistakes."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from pacman.errors import InputError


class Mistake(NamedTuple):
    name: str  # a few words, for the class's list of commonest mistakes
    hint: str  # points at the idea, and does not give the code
    edits: Mapping[str, str]  # each text, which must occur once in the file, and what replaces it
    file: str = ""  # in agents/; by default the one named after the question
    loose: bool = False  # its wrong numbers depend on a constant that each student picks for themselves


def known_mistakes(master: Path, question: str) -> list[Mistake]:
    """The `MISTAKES` in the master copy's instructor/mistakes/<question>.py, if it has one."""
    from runpy import run_path

    file = f"{question.replace('-', '_')}.py"
    path = master / "instructor" / "mistakes" / file
    mistakes: list[Mistake] = run_path(str(path))["MISTAKES"] if path.is_file() else []
    return [mistake._replace(file=mistake.file or file) for mistake in mistakes]


def edited(agents: Path, mistake: Mistake) -> dict[str, str]:
    """The file that a mistake changes, with its new text."""
    text = (agents / mistake.file).read_text(encoding="utf-8-sig")
    for old, new in mistake.edits.items():
        if text.count(old) != 1:
            raise InputError(
                f"The mistake {mistake.name!r} edits {old!r}, which must occur once in {mistake.file}, "
                f"but it occurs {text.count(old)} times."
            )
        text = text.replace(old, new)
    return {mistake.file: text}


@contextmanager
def agents_with(agents: Path, files: Mapping[str, str]) -> Iterator[Path]:
    """A temporary copy of a folder of agents, in which these files have these texts."""
    with TemporaryDirectory(prefix="pacman-agents-") as folder:
        for path in agents.glob("*.py"):
            shutil.copy(path, folder)
        for name, text in files.items():
            Path(folder, name).write_text(text, encoding="utf-8")
        yield Path(folder)
