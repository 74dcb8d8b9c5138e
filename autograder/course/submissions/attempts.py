"""Names that were changed on the way to us, and which of several attempts is the one to grade."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from pacman.student_code.loading import NOT_WRITTEN

# What Canvas, browsers and file managers add to a name that is already in use.
SUFFIX = re.compile(
    r"(?:-(?P<uuid>[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})"
    r"|(?:-| |_v?| ?\()(?P<number>[0-9]{1,4})\)?"
    r"|(?P<copy>(?: - |[ _-])copy))$",
    re.I,
)
AFTER_EVERY_NUMBER = 10_000  # Canvas turns to UUIDs once its counter has run out
SET_ASIDE = re.compile(r"(?<![a-z])(?:old|older|backups?|bak|copy|original|starter|draft)(?![a-z])", re.I)


class Candidate(NamedTuple):
    """A Python file in an upload."""

    folder: tuple[str, ...]  # a zip counts as a folder
    name: str
    text: bytes
    order: int = 0  # of uploading, where the platform tells

    @property
    def path(self) -> str:
        return "/".join([*self.folder, self.name])


def first_name(stem: str) -> tuple[str, int]:
    """A name without its added suffixes, and how late a version they mark. A "copy" is a spare: -1."""
    version = 0
    for _ in range(3):
        if found := SUFFIX.search(stem):
            number = AFTER_EVERY_NUMBER if found["uuid"] else int(found["number"] or 0)
            stem, version = stem[: found.start()], -1 if found["copy"] else version + number
    return stem, version


def python_stem(name: str) -> str:
    """The name before `.py`, or "" if there is none. Notepad adds `.txt`, and some students a second `.py`."""
    found = re.fullmatch(r"(.+?)\.py(?:\.py|\.txt)?", name, re.I)
    return found[1] if found else ""


def meant_as(name: str, expected: Collection[str]) -> str | None:
    """`Q-Learning (2).py` was meant as `q_learning.py`."""
    stem = python_stem(name)
    proper = {_letters(python_stem(each)): each for each in expected}
    return (
        name if name in expected else proper.get(_letters(stem)) or proper.get(_letters(first_name(stem)[0]))
    )


def latest(versions: Sequence[Candidate]) -> Candidate:
    """Of one file's versions in one folder."""
    return max(
        versions, key=lambda each: (each.order, first_name(python_stem(each.name))[1], -len(each.name))
    )


def likeliest_attempt(folders: dict[tuple[str, ...], list[Candidate]]) -> tuple[str, ...]:
    """The folder to grade. Of `attempt1` and `attempt2` only the later is in the running."""
    families: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
    for folder in folders:
        family = tuple(re.sub(r"[0-9]+", "", first_name(_without_zip(name))[0]) for name in folder)
        families.setdefault(family, []).append(folder)

    def order(folder: tuple[str, ...]) -> int:
        return max(each.order for each in folders[folder])

    def lateness(folder: tuple[str, ...]) -> tuple[object, ...]:
        return order(folder), [_numbering(_without_zip(name)) for name in folder]

    def promise(folder: tuple[str, ...]) -> tuple[object, ...]:
        finished = sum(NOT_WRITTEN.encode() not in each.text for each in folders[folder])
        in_use = not any(SET_ASIDE.search(name) for name in folder)
        return finished > 0, in_use, finished, order(folder), folder[-1:] == ("agents",), -len(folder)

    return max((max(family, key=lateness) for family in families.values()), key=promise)


def _numbering(name: str) -> list[int]:
    """Puts `try9` before `try10`, dates in order, a spare copy first and a UUID last."""
    version = first_name(name)[1]
    if not 0 <= version < AFTER_EVERY_NUMBER:
        return [version]
    return [0, *map(int, re.findall(r"[0-9]{1,20}", name))]


def _without_zip(name: str) -> str:
    return re.sub(r"\.zip$", "", name, flags=re.I)


def _letters(stem: str) -> str:
    return re.sub(r"[\s_-]", "", stem.casefold())
