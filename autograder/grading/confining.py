"""What a confined worker may read, and whether this machine can confine one at all."""

import os
import site
import sys
import sysconfig
from collections.abc import Callable, Collection, Iterator
from contextlib import closing
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

from autograder.student import Student
from autograder.worker.confinement import confine
from autograder.worker.faults import GraderFault, StudentFault
from autograder.worker.server import Setup
from autograder.worker.watchdog import Limits
from pacman._internal.files import KIT, LAYOUTS

SYSTEM_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
SYSTEM_FILES = ("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom")
WORKER_CODE = (KIT / "pacman", KIT / "autograder" / "worker", LAYOUTS)


def confinement_for(folder: Path) -> Callable[..., None]:
    """The `confine` for grading this folder: the worker can read it, the engine and the libraries."""
    readable, listable = _libraries()
    own = map(str, (*WORKER_CODE, folder.resolve()))
    return partial(confine, (*readable, *SYSTEM_FILES, *own), listable)


@cache
def unconfinable_reason() -> str | None:
    """Why student code cannot be confined on this machine, or None if a trial shows that it can."""
    if sys.platform != "linux":
        return "Confinement needs Linux."
    from autograder.worker import landlock

    if not landlock.version():
        return "Confinement needs Landlock, which is in Linux 5.13 and later unless it has been switched off."
    with TemporaryDirectory() as empty:
        return failure_of(confinement_for(Path(empty)), Path(empty), [Path(__file__)])


def failure_of(confinement: Callable[[], None], folder: Path, secrets: Collection[Path]) -> str | None:
    """Start a worker under this confinement. Say what is wrong if it cannot work, or can open a secret."""
    with closing(Student(Setup(folder, Limits(), confine=confinement))) as student:
        try:
            with student.sitting(patience=1):
                student.run(__import__, "decimal")  # it has a part in Python and a part in C
                exposed = [path for path in secrets if _can_open(student, path)]
        except (GraderFault, StudentFault) as fault:
            cause = str(fault).strip().splitlines()[-1]
            return f"Confinement needs seccomp and the library libseccomp2, and a trial failed: {cause}"
    return f"A confined process could still read {exposed[0]}." if exposed else None


def _can_open(student: Student, path: Path) -> bool:
    try:
        student.run(os.open, str(path), os.O_RDONLY)
    except StudentFault:
        return False
    return True


@cache
def _libraries() -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The paths that are readable and those that are only listable.

    The module search path is no guide: it may hold the master copy, or a home folder.
    """
    packages = _existing(*site.getsitepackages(), site.getusersitepackages(), sysconfig.get_path("stdlib"))
    native = _existing(*SYSTEM_LIBRARIES, f"{sys.base_prefix}/lib", f"{sys.prefix}/lib")
    installed = [path for root in native for path in root.glob("python*/*-packages/autograder")]
    secret = _existing(KIT, *installed, *(root / "autograder" for root in packages))
    readable = {str(path) for root in packages | native for path in _all_but(secret - {root}, root)}
    return tuple(sorted(readable)), tuple(sorted(str(root) for root in packages if str(root) not in readable))


def _existing(*folders: str | Path) -> set[Path]:
    return {Path(folder).resolve() for folder in folders if os.path.isdir(folder)}  # noqa: PTH112  # never raises


def _all_but(secret: set[Path], path: Path) -> Iterator[Path]:
    """Landlock cannot cut a hole in a folder. So a folder that holds a secret is allowed piece by piece."""
    inside = {each for each in secret if each.is_relative_to(path)}
    if not inside:
        yield path
    elif path not in inside:
        for child in path.iterdir():
            if not child.is_symlink():  # it can still be followed to anything that is allowed
                yield from _all_but(inside, child)
