"""What graded code may not reach on any system: the answers, the exact solver, and other programs.

Python's audit events enforce this, so that a shortcut fails at home as it will in marking. Code that sets out to
get round them can do so. That is what `confinement.py` is for.
"""

import os
import re
import sys
from functools import cache
from pathlib import Path
from typing import Any

from pacman._internal.files import KIT

SOLVER = Path("pacman/_internal/solver.py")
ACTIVITIES = Path("pacman/activities")  # what the windows work out, such as a learner's best value
HIDDEN_IN_ANY_COPY = re.compile(
    rf"/{SOLVER.parent.as_posix()}/(__pycache__/)?{SOLVER.stem}\.|/{ACTIVITIES.as_posix()}/"
)
WITH_ANSWERS = (KIT / "agents", KIT / "autograder", KIT / "instructor")
REFUSED_EVENTS = frozenset(
    {
        "pacman.solve",  # from a solver that was imported before grading began
        "subprocess.Popen",
        "_winapi.CreateProcess",
        *(
            f"os.{call}"
            for call in ("system", "exec", "fork", "forkpty", "spawn", "posix_spawn", "startfile")
        ),
    }
)

graded_folder: Path | None = None  # the rules hold only while this is set


@cache
def install() -> None:
    """Once for a process: a hook cannot be removed."""
    sys.addaudithook(_audit)


def lift() -> None:
    """For a trial of confinement, which must hold without these rules."""
    global graded_folder
    graded_folder = None


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "open":
        if graded_folder and not isinstance(file := arguments[0], int) and _is_hidden(file, graded_folder):
            raise PermissionError(f"{Path(os.fsdecode(file)).name} is off limits")
    elif event in REFUSED_EVENTS and graded_folder:
        raise PermissionError(f"{event} is off limits")


def _is_hidden(file: str | bytes | Path, own_folder: Path) -> bool:
    path = _plain(os.fsdecode(file))
    if HIDDEN_IN_ANY_COPY.search(path):
        return True
    return path.startswith(_folders(*WITH_ANSWERS)) and not path.startswith(
        _folders(own_folder, Path(__file__).parent)
    )


@cache
def _folders(*folders: Path) -> tuple[str, ...]:
    return tuple(f"{_plain(folder)}/" for folder in folders)


def _plain(path: str | Path) -> str:
    """One spelling for each file, also where letter case does not matter."""
    return os.path.realpath(path).replace(os.sep, "/").casefold()
