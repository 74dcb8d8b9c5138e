"""Going through one upload, within limits, to list what it holds."""

import json
from contextlib import suppress
from functools import cache
from itertools import pairwise

from autograder.course.handing_in import FORMAT, MANIFEST, MAX_PYTHON_MEGABYTES
from autograder.course.handout.starter import PAGES
from autograder.course.submissions.archives import DEEPEST, BadArchive, Item, content, is_zip, unzipped
from autograder.course.submissions.attempts import Candidate, python_stem
from autograder.worker.faults import GraderFault
from pacman._internal.files import KIT, MEGABYTE

MAX_MEGABYTES = 100  # of one upload, unpacked
MAX_ITEMS = 30_000
MAX_ZIPS_DEEP = 4
MAX_PYTHON_FILES = 1_000
ZIP_ENTRY = b"PK\x01\x02"  # starts each line of a zip's table of contents

VIRTUAL_ENVIRONMENT = ("pyvenv.cfg", "bin", "scripts", "lib", "lib64", "include", "share")
PACKAGES = ("pacman", "autograder")
KIT_PATHS = ("instructor/mistakes", "instructor/variants", *PAGES)
KIT_FILES = {"autograder.py", "assignment.toml", "ASSIGNMENT.md", "pyproject.toml", "requirements.txt"}


class Refused(Exception):
    """An upload that is not graded at all."""


class Contents:
    def __init__(self) -> None:
        self.python: list[Candidate] = []
        self.others: list[str] = []  # paths
        self.unopened: list[str] = []  # a sentence each
        self.has_kit = False
        self._items = self._bytes = 0

    def add(self, item: Item, name: str, order: int = 0) -> None:
        """One of the things that were handed in. A folder or zip with no `name` is the upload itself."""
        try:
            self._visit(item, (name,) if name else (), order, zips=0)
        except BadArchive as error:  # not one of the student's, but the download that holds their work
            raise GraderFault(f"Cannot read {item.name} from the download: {error}.") from None

    def _visit(self, item: Item, path: tuple[str, ...], order: int, zips: int) -> None:
        name, shown = path[-1] if path else item.name, "/".join(path) or item.name
        self._count(0 if zips and item.kind != "folder" else 1, item.size if item.kind == "file" else 0)
        if item.kind == "escape":
            raise Refused(f"An archive has a path that leads out of its folder: {item.name:.200}")
        if len(path) >= DEEPEST:
            raise Refused(f"The upload has folders nested {DEEPEST} deep, which is past the limit.")
        if item.kind == "folder":
            self._visit_folder(item, path, order, zips)
        elif name in KIT_FILES or name.endswith((".lay", ".grid")) or not _kit().isdisjoint(pairwise(path)):
            self.has_kit = True
        elif item.kind == "link":
            self.unopened.append(f"{shown} is a link, and links are not followed.")
        elif name == MANIFEST and item.size < MEGABYTE:
            _require_known_format(content(item))
        elif is_zip(name):
            self._visit_zip(item, path, order, zips + 1)
        elif not python_stem(name):
            self.others.append(shown)
        elif item.size > MAX_PYTHON_MEGABYTES * MEGABYTE:
            raise Refused(f"{shown} is larger than the limit of {MAX_PYTHON_MEGABYTES} MB for a Python file.")
        elif len(self.python) >= MAX_PYTHON_FILES:
            raise Refused(f"The upload has more than the limit of {MAX_PYTHON_FILES:,} Python files.")
        else:
            self.python.append(Candidate(path[:-1], name, content(item), order))

    def _visit_folder(self, folder: Item, path: tuple[str, ...], order: int, zips: int) -> None:
        children = folder.children()
        if any(child.name == "pyvenv.cfg" for child in children):
            children = [child for child in children if child.name.lower() not in VIRTUAL_ENVIRONMENT]
        if any(child.name == "autograder.py" for child in children):
            children = [child for child in children if child.name != "README.md"]  # the handout's own
        for child in children:
            self._visit(child, (*path, child.name), order, zips)

    def _visit_zip(self, item: Item, path: tuple[str, ...], order: int, zips: int) -> None:
        if zips > MAX_ZIPS_DEEP:
            raise Refused(f"The upload has zips within zips more than {MAX_ZIPS_DEEP} deep.")
        data, found_before = content(item), len(self.python)
        self._count(data.count(ZIP_ENTRY), 0)  # before zipfile builds an object for each
        try:
            self._visit_folder(unzipped(data, MAX_ITEMS), path, order, zips)
        except BadArchive as error:
            del self.python[found_before:]
            self.unopened.append(f"{'/'.join(path) or item.name} cannot be opened: {error}.")

    def _count(self, items: int, size: int) -> None:
        self._items += items
        self._bytes += size
        if self._bytes > MAX_MEGABYTES * MEGABYTE:
            raise Refused(f"Unpacked, the upload is larger than the limit of {MAX_MEGABYTES} MB.")
        if self._items > MAX_ITEMS:
            raise Refused(f"The upload has more than the limit of {MAX_ITEMS:,} files.")


def _require_known_format(manifest: bytes) -> None:
    with suppress(ValueError, LookupError, TypeError, RecursionError):  # not ours, then
        if (found := json.loads(manifest)["format"]) > FORMAT:
            raise GraderFault(
                f"A newer kit made this zip: it has format {found!r:.20}, and this reads {FORMAT}."
            )


@cache
def _kit() -> set[tuple[str, ...]]:
    """The steps of a path that mark a copy of the kit. A student's own folder may be called `pacman` too."""
    code = {(package, path.name) for package in PACKAGES for path in (KIT / package).iterdir()}
    return code | {tuple(path.split("/")) for path in KIT_PATHS}
