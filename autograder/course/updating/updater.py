"""Replacing a kit's files with those of a new handout."""

import zlib
from collections.abc import Iterator
from itertools import count
from pathlib import Path, PureWindowsPath
from zipfile import BadZipFile, ZipFile
from zipfile import Path as ZipPath

from autograder.course.updating.merging import merge
from autograder.reference.release import RELEASE_FILE, Release, digest
from pacman._internal.files import MEGABYTE
from pacman._internal.outputs import Output, replacing
from pacman.errors import InputError

MAX_MEGABYTES = 500
STUDENTS_OWN = (".ipynb", ".gitignore")  # outside agents/, the files that students are meant to change
ACCOUNTED_FOR = Output("a file", lambda path: True)  # by `update`, which has merged it or set it aside


def read_handout(path: Path) -> tuple[Release, dict[str, bytes]]:
    """A handout's release and files, from a zip or from the folder that a browser has unpacked it to."""
    try:
        if path.is_dir():
            return _handout_in(path, path)
        with ZipFile(path) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_MEGABYTES * MEGABYTE:
                raise InputError(f"{path} holds more than the limit of {MAX_MEGABYTES} MB.")
            return _handout_in(ZipPath(archive), path)
    except OSError as error:
        raise InputError(
            f"Cannot read {error.filename or path}: {error.strerror or 'it lacks a file'}."
        ) from None
    except (BadZipFile, zlib.error, EOFError, RuntimeError):
        raise InputError(f"{path} is not a whole zip file. Download the handout again.") from None


def _handout_in(top: Path | ZipPath, source: Path) -> tuple[Release, dict[str, bytes]]:
    root = next((each for each in [top, *top.iterdir()] if (each / RELEASE_FILE).is_file()), None)
    if root is None:
        raise InputError(f"{source} is not a handout: it has no {RELEASE_FILE}.")
    release = Release.from_text((root / RELEASE_FILE).read_bytes(), source)
    for name in (*release.digests, *release.starter):
        if PureWindowsPath(name).anchor or ".." in PureWindowsPath(name).parts:
            raise InputError(f"{source} names a file outside the kit: {name!r:.100}.")
    files = {name: (root / name).read_bytes() for name in release.digests}
    if changed := [name for name, content in files.items() if digest(content) != release.digests[name]]:
        raise InputError(f"In {source}, {changed[0]} is not as it was handed out. Download it again.")
    return release, files


def update(kit: Path, old: Release, new: Release, files: dict[str, bytes]) -> Iterator[str]:
    """Yield what the student should know. If it is cut short, running it again finishes the job."""
    for name, text in new.starter.items():
        yield from _update_agent(kit, name, old.starter.get(name), text)
    for name, content in files.items():
        if not new.is_changed(kit, name) and (kit / name).exists():
            continue
        if old.is_changed(kit, name):
            if name.endswith(STUDENTS_OWN):
                if old.digests.get(name) != new.digests[name]:
                    yield _set_beside(kit, name, content, "You have changed it, so it stays as it is.")
                continue
            yours = _unused(kit / name, "yours")
            _write(yours, (kit / name).read_bytes())
            yield f"{name}: you had changed it. Your version is now {yours.name}."
        _write(kit / name, content)
    for name in old.digests.keys() - files.keys():
        if not old.is_changed(kit, name):
            (kit / name).unlink(missing_ok=True)
    starter = {**old.starter, **new.starter}  # a later lab may use a file that this one does not
    _write(kit / RELEASE_FILE, new._replace(starter=starter).to_text().encode())


def _update_agent(kit: Path, name: str, old: str | None, new: str) -> Iterator[str]:
    if not (kit / name).exists():
        _write(kit / name, new.encode())
        yield f"{name}: added."
        return
    students = (kit / name).read_bytes()
    if old is None:
        text, complete = students, digest(students) == digest(new.encode())
    else:
        text, complete = merge(old.encode(), new.encode(), students)
    if text != students:
        _write(kit / name, text)
        yield f"{name}: the provided code is updated. Your lines are as they were."
    if not complete:
        yield _set_beside(
            kit, name, new.encode(), "Some corrections are to lines of yours, and were not made."
        )


def _set_beside(kit: Path, name: str, content: bytes, reason: str) -> str:
    beside = _unused(kit / name, "new")
    _write(beside, content)
    return f"{name}: {reason} Compare it with {beside.name}."


def _unused(path: Path, word: str) -> Path:
    """A name beside this file that nothing has, and that no import or list of layouts will find."""
    names = (path.with_name(f"{path.name}.{word}{n if n > 1 else ''}") for n in count(1))
    return next(name for name in names if not name.exists())


def _write(path: Path, content: bytes) -> None:
    with replacing(path, ACCOUNTED_FOR) as draft:
        draft.write_bytes(content)
