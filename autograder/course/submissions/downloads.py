"""Splitting a download into students' submissions, by the names that each platform gives to things."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Literal, NamedTuple
from unicodedata import normalize

from autograder.course.submissions.archives import BadArchive, Item, OnDisk, is_zip, unzipped
from autograder.course.submissions.attempts import first_name, python_stem
from autograder.course.submissions.gradescope_export import METADATA, submitters
from autograder.course.submissions.uploads import Part
from autograder.worker.faults import GraderFault
from pacman.errors import InputError

Platform = Literal["Canvas", "Moodle", "Gradescope", "folders"]

CANVAS = [
    re.compile(pattern, re.S)
    for pattern in (
        r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[A-Za-z0-9]+)_(?P<order>[0-9]{1,20})_(?P<file>.+)",
        r"(?P<name>.*?)(?P<late>_LATE)?_(?P<id>[0-9]+)_(?P<order>[0-9]{1,20})_(?P<file>.+)",
        r"(?P<name>.*?)(?P<late>_LATE)?_(?P<id>[0-9]+)_(?P<order>)(?P<file>(?:text|link)\.html)",
    )
]
MOODLE = re.compile(r"(?P<name>.*?)(?:_(?P<id>[0-9]+))?_assignsubmission_[a-z]+_?(?P<file>.*)", re.S)
GRADESCOPE = re.compile(r"submission_(?P<id>[0-9]+)")
ANONYMOUS = "anon"
# A folder that holds one of these is a student's work, and not a wrapper around the class.
WORK = re.compile(r"agents|autograder|(?:attempt|try|v|version|old|new|final|backup)[\W_]*[0-9]*", re.I)


class Person(NamedTuple):
    name: str
    id: str = ""  # the platform's own
    email: str = ""


@dataclass(slots=True)
class Submission:
    platform: Platform
    key: str  # the same in every download of the class
    people: list[Person]
    parts: list[Part] = field(default_factory=list)
    late: bool = False
    doubts: list[str] = field(default_factory=list)  # about whose it is

    @property
    def title(self) -> str:
        return " and ".join(person.name for person in self.people)

    @property
    def file_stem(self) -> str:
        """Safe on any system, and different for each submission."""
        plain = normalize("NFKD", self.title).encode("ascii", "ignore").decode().lower()
        words = re.findall(r"[a-z0-9]+", plain[:40]) or ["student"]
        return "-".join([*words, sha256(ascii(self.key).encode()).hexdigest()[:10]])


class Download(NamedTuple):
    submissions: list[Submission]
    unplaced: list[str]  # a sentence for each thing that belongs to nobody


def read_download(source: Path, leave_out: Collection[Path] = (), *, plain: bool = False) -> Download:
    """`plain` takes each folder or zip for one student, whatever its name looks like."""
    try:
        items, unplaced = _class_items(source, {path.resolve() for path in leave_out})
        metadata = next((item for item in items if item.name == METADATA and item.kind == "file"), None)
        roster = submitters(metadata) if metadata else {}
    except (BadArchive, GraderFault) as error:
        cause = f"Cannot read {source}: {error}." if isinstance(error, BadArchive) else error
        raise InputError(f"{cause} Name a zip or a folder of submissions.") from None
    is_canvas = _is_canvas(items)
    found: dict[str, Submission] = {}
    for item in items:
        claimed = (
            None if plain else _moodle(item) or _gradescope(item, roster) or (is_canvas and _canvas(item))
        )
        if new := claimed or _plain(item):
            known = found.setdefault(new.key, new)
            if known is not new:
                known.parts += new.parts
                known.late |= new.late
        elif item is not metadata:
            unplaced.append(_why_unplaced(item))
    if not found or (_holds_work(items) and all(each.platform == "folders" for each in found.values())):
        raise InputError(
            f"{source} holds no class of submissions. Name a Canvas, Moodle or Gradescope download, or a folder "
            "with a folder or zip for each student. To grade one student's work, use --agents DIR."
        )
    present = {item.name for item in items}
    unplaced += [f"{METADATA} names {name}, which is not there." for name in roster if name not in present]
    _note_doubles(list(found.values()))
    return Download(sorted(found.values(), key=lambda each: (each.title.casefold(), each.key)), unplaced)


def _class_items(source: Path, leave_out: Collection[Path]) -> tuple[list[Item], list[str]]:
    """The items of the folder that holds the class, which may be wrapped in others."""
    top: Item = OnDisk(source.resolve())
    items = (top if top.kind == "folder" else unzipped(source)).children()
    items = [item for item in items if not (isinstance(item, OnDisk) and item.path in leave_out)]
    beside: list[str] = []
    for _ in range(3):
        holders = [item for item in items if item.kind == "folder" or is_zip(item.name)]
        if len(holders) != 1 or holders[0].kind != "folder" or any(_is_named(item) for item in items):
            break
        inside = holders[0].children()
        if not _is_class(inside, fewest=3 if top.kind == "folder" else 2):  # zipping a folder wraps it
            break
        beside += [_why_unplaced(item) for item in items if item is not holders[0]]
        items = inside
    return items, beside


def _is_class(items: Sequence[Item], fewest: int) -> bool:
    """Rather than the work of a class's only student."""
    if any(_is_named(each) for item in items for each in (item, *(_inside(item) if len(items) == 1 else ()))):
        return True
    students = [each.title for item in items if (each := _plain(item))]
    python_files = sum(bool(python_stem(item.name)) for item in items)
    return len(students) >= max(fewest, 3 * python_files) and not any(map(WORK.fullmatch, students))


def _inside(item: Item) -> list[Item]:
    return item.children() if item.kind == "folder" else []


def _holds_work(items: Sequence[Item]) -> bool:
    return any(item.name == "agents" and _inside(item) for item in items)


def _is_named(item: Item) -> bool:
    """By a platform."""
    return bool(_moodle(item) or _gradescope(item, {}) or _canvas(item))


def _is_canvas(items: Sequence[Item]) -> bool:
    """A name such as `ann_2027_01_hw.zip` may only look like Canvas's, and a wrong id gives away a grade."""
    people = {each.people[0] for item in items if (each := _canvas(item))}
    others = sum(bool(_plain(item)) and not _canvas(item) for item in items)
    return len(people) >= others and 2 * len({person.id for person in people}) > len(people)


def _canvas(item: Item) -> Submission | None:
    found = next(filter(None, (pattern.fullmatch(item.name) for pattern in CANVAS)), None)
    if not found:
        return None
    person, part = Person(found["name"], found["id"]), Part(item, found["file"], int(found["order"] or 0))
    submission = Submission(
        "Canvas", f"Canvas/{person.id}/{person.name}", [person], [part], bool(found["late"])
    )
    if re.match(r"[0-9]+_", part.name):
        submission.doubts.append(
            f"The name {item.name} has several numbers, so the id may not be {person.id}."
        )
    return submission


def _moodle(item: Item) -> Submission | None:
    if not (found := MOODLE.fullmatch(item.name)) or item.kind == "escape":
        return None
    person = Person(found["name"], found["id"] or "")
    return Submission("Moodle", f"Moodle/{person.id}/{person.name}", [person], [Part(item, found["file"])])


def _gradescope(item: Item, roster: dict[str, list[dict[str, str]]]) -> Submission | None:
    if not (found := GRADESCOPE.fullmatch(item.name)) or item.kind != "folder":
        return None
    people = [
        Person(each.get("name") or item.name, each.get("sid", ""), each.get("email", ""))
        for each in roster.get(item.name, [])
    ]
    doubts = [] if people else [f"No {METADATA} says whose {item.name} is."]
    people = people or [Person(item.name)]
    return Submission("Gradescope", f"Gradescope/{found['id']}", people, [Part(item)], doubts=doubts)


def _plain(item: Item) -> Submission | None:
    if item.kind == "folder":
        return Submission("folders", f"folders/{item.name}", [Person(item.name)], [Part(item)])
    if item.kind == "file" and is_zip(item.name):
        name = item.name[: -len(".zip")]
        return Submission("folders", f"folders/{name}", [Person(name)], [Part(item, item.name)])
    return None


def _why_unplaced(item: Item) -> str:
    reasons = {"escape": "its path leads out of the archive", "link": "links are not followed"}
    return f"{item.name:.200}: {reasons.get(item.kind, 'its name does not say whose it is')}."


def _note_doubles(submissions: Sequence[Submission]) -> None:
    ids = Counter((each.platform, person.id) for each in submissions for person in each.people)
    plain = {each.title for each in submissions if each.platform == "folders"}
    for each in submissions:
        for person in each.people:
            if person.id and ids[each.platform, person.id] > 1:
                each.doubts.append(f"Another submission has the id {person.id} too.")
        if (
            each.platform == "folders"
            and (first := first_name(each.title)[0]) != each.title
            and first in plain
        ):
            each.doubts.append(f"This may be another attempt by {first}. It was graded on its own.")
