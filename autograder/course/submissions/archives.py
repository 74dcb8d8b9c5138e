"""Folders and zips, read through one interface. Nothing is ever unpacked to disk, and no link is followed."""

import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from pathlib import Path
from typing import IO, Literal, Protocol
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from autograder.worker.faults import GraderFault

Kind = Literal["file", "folder", "link", "escape"]  # pipes and devices count as links
CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|site-packages|node_modules|Thumbs\.db|desktop\.ini", re.S)
UTF8_NAME, ENCRYPTED = 0x800, 0x1  # flags of a zip's entry
DEEPEST = 60  # folders within folders


class BadArchive(Exception):
    """A zip that is damaged, locked, or packed in a way that cannot be read safely."""


class Item(Protocol):
    name: str
    kind: Kind
    size: int

    def children(self) -> list["Item"]:
        """A folder's items in order of name, without what systems and tools leave lying about."""

    def opened(self) -> IO[bytes]: ...


class OnDisk:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, _proper(os.fsencode(path.name).decode(errors="replace"))
        with _our_fault(path):
            status = path.lstat()
        self.size = status.st_size
        self.kind: Kind = (
            "folder" if stat.S_ISDIR(status.st_mode) else "file" if stat.S_ISREG(status.st_mode) else "link"
        )

    def children(self) -> list[Item]:
        with _our_fault(self.path):
            return _tidy([OnDisk(path) for path in self.path.iterdir()])

    def opened(self) -> IO[bytes]:
        with _our_fault(self.path):
            return self.path.open("rb")


class InZip:
    def __init__(self, archive: ZipFile, name: str, kind: Kind, entry: ZipInfo | None = None) -> None:
        self.name, self.kind, self.size = name, kind, entry.file_size if entry else 0
        self._archive, self._entry = archive, entry
        self._folders: dict[str, InZip] = {}
        self._files: list[ZipInfo] = []

    def add(self, entry: ZipInfo) -> int:
        """Returns how many folders that made."""
        folder, made = self, 0
        for name in _place(entry)[0][:DEEPEST]:
            if name not in folder._folders:
                folder._folders[name] = InZip(self._archive, name, "folder")
                made += 1
            folder = folder._folders[name]
        folder._files.append(entry)
        return made

    def children(self) -> list[Item]:
        files = [InZip(self._archive, *_place(entry)[1:], entry) for entry in self._files]
        return _tidy([*self._folders.values(), *(file for file in files if file.name)])

    def opened(self) -> IO[bytes]:
        assert self._entry
        if self._entry.flag_bits & ENCRYPTED:
            raise BadArchive("it needs a password")
        if self._entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks others with no cap
            raise BadArchive("it is not packed in the ordinary way (Deflate)")
        with _damage():
            return self._archive.open(self._entry)


def content(item: Item) -> bytes:
    """No more than the size that the item claims, which the caller has checked."""
    with item.opened() as file, _our_fault(item.path) if isinstance(item, OnDisk) else _damage():
        return file.read(item.size)


def unzipped(source: Path | bytes, most_folders: int = 5_000_000) -> Item:
    """A zip as a folder."""
    with _damage():
        archive = ZipFile(BytesIO(source) if isinstance(source, bytes) else source)
    top, folders = InZip(archive, "", "folder"), 0
    for entry in archive.infolist():
        folders += top.add(entry)
        if folders > most_folders:
            raise BadArchive(f"it has more than the limit of {most_folders:,} folders")
    return top


def is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _place(entry: ZipInfo) -> tuple[list[str], str, Kind]:
    """An entry's folders, name and kind. One that leads out belongs to the last folder before it does."""
    path = entry.filename
    if not entry.flag_bits & UTF8_NAME:
        with suppress(UnicodeError):  # macOS and some servers write UTF-8 without setting the flag
            path = path.encode("cp437").decode()
    path = _proper(path).replace("\\", "/")
    *folders, name = path.split("/")
    folders = [folder for folder in folders if folder not in ("", ".")]
    if re.match(r"/+[^/]|[A-Za-z]:/", path):
        return [], path, "escape"
    if ".." in (steps := [*folders, name]):
        inside = steps[: steps.index("..")]
        return [step for step in inside if not CLUTTER.fullmatch(step)], path, "escape"
    return folders, name, "link" if stat.S_ISLNK(entry.external_attr >> 16) else "file"


def _proper(name: str) -> str:
    """macOS spells an accented letter as two characters, and everything else as one."""
    return normalize("NFC", name)


def _tidy(items: list[Item]) -> list[Item]:
    kept = [item for item in items if item.kind == "escape" or not CLUTTER.fullmatch(item.name)]
    return sorted(kept, key=lambda item: item.name)


@contextmanager
def _damage() -> Iterator[None]:
    try:
        yield
    except Exception:  # zipfile raises a dozen kinds of error on damaged data
        raise BadArchive("it is damaged, or is not a zip") from None


@contextmanager
def _our_fault(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GraderFault(f"Cannot read {path}: {error.strerror}.") from None
