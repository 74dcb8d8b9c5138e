"""`assignment.toml`: the title, the questions with their points, the due date and the limits."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path
from types import MappingProxyType
from typing import Any, NamedTuple

from autograder.checks import Check
from autograder.grading.presets import PRESETS, preset_questions
from autograder.questions import load_question, question_file, question_names
from autograder.worker.watchdog import Limits
from pacman._internal.files import KIT, read_text
from pacman.errors import InputError, require_range, unknown_name

FORMAT = 1
SETTINGS = (
    "format",
    "title",
    "earlier_titles",
    "text",
    "layouts",
    "builds_on",
    "due",
    "late",
    "questions",
    "written",
    "limits",
)
POINTS_RANGE = 0, 10_000
LIMIT_RANGES = {"call_seconds": (0.1, 600), "check_seconds": (1, 3_600), "memory_mb": (200, 1_000_000)}
LATE_RANGES = {"percent_per_day": (0, 100), "grace_minutes": (0, 10_000), "most_days": (0, 1_000)}
GRADEBOOK_COLUMNS = ("student", "id", "status", "total")

# The repository and the handout keep the file beside this package. A wheel carries it inside.
_PACKAGED = KIT / "autograder" / "assignment.toml"
DEFAULT_FILE = _PACKAGED if _PACKAGED.is_file() else KIT / "assignment.toml"


class LatePolicy(NamedTuple):
    percent_per_day: float = 0  # of the points earned, for each day that has begun
    grace_minutes: float = 0
    most_days: float = 1_000  # later work earns nothing


class Assignment(NamedTuple):
    title: str
    points: Mapping[str, float]  # by question, in order
    limits: Limits
    builds_on: tuple[str, ...] = ()  # questions of an earlier lab, to which students bring their own answers
    text: Path | None = None  # a lab's own, in place of ASSIGNMENT.md
    layouts: Path | None = None  # a folder of mazes and grids to hand out beside the kit's
    settings: Mapping[str, Any] = MappingProxyType({})  # as they stand in the file
    due: datetime | None = None
    late: LatePolicy | None = None
    written: Mapping[str, float] = MappingProxyType({})  # the points of the questions that staff mark by hand
    earlier_titles: tuple[str, ...] = ()  # under which this same lab was handed out, the first one first

    def with_preset(self, preset: str | None) -> "Assignment":
        """The same, with a preset's questions in place of its own."""
        if preset is None:
            return self
        if not (names := preset_questions(_spelling(preset))):
            raise InputError(f"This kit has none of the questions of the preset {preset}.")
        return self.only(names)

    def only(self, names: Sequence[str]) -> "Assignment":
        return self._replace(points={name: n for name, n in self._with(names).items() if name in names})

    def including(self, choices: Sequence[str]) -> "Assignment":
        """The same, followed by any other question of the kit that `-q` asks for."""
        names = [_spelling(choice).partition("/")[0] for choice in choices]
        return self._replace(points=self._with([name for name in names if name in question_names()]))

    def _with(self, names: Sequence[str]) -> dict[str, float]:
        added = {name: load_question(name).points for name in names if name not in self.points}
        return {**self.points, **added}

    def checks(self, choices: Sequence[str] = ()) -> list[Check]:
        """The checks that `-q` asks for: by question, number (`q3`), preset or `question/check`. Or all."""
        wanted = {check.id for choice in choices for check in self._chosen(_spelling(choice))}
        names = [name for name in self.points if not choices or any(c.startswith(f"{name}/") for c in wanted)]
        return [
            check
            for name in names
            for check in load_question(name).checks
            if not choices or check.id in wanted
        ]

    def _chosen(self, choice: str) -> list[Check]:
        name, _, check_name = choice.partition("/")
        if name in PRESETS and (kept := [each for each in preset_questions(name) if each in self.points]):
            return [check for each in kept for check in load_question(each).checks]
        if number := re.fullmatch(r"q?([0-9]{1,6})", name):
            if not 1 <= int(number[1]) <= len(self.points):
                raise InputError(f"There is no question {name}. They run from q1 to q{len(self.points)}.")
            name = list(self.points)[int(number[1]) - 1]
        if name not in self.points:
            raise unknown_name("question", name, dict.fromkeys([*self.points, *question_names()]))
        checks = load_question(name).checks
        if check_name and check_name not in [check.name for check in checks]:
            raise unknown_name(f"check in {name}", check_name, [check.name for check in checks])
        return [check for check in checks if check_name in ("", check.name)]


def load_assignment(path: Path | None = None) -> Assignment:
    path = path or DEFAULT_FILE
    text = read_text(path, max_megabytes=1)
    try:
        return _assignment(tomllib.loads(text), path.parent)
    except _BadKey as error:
        key = re.search(rf"^[ \t\[\"']*{re.escape(error.key)}[\"' \t]*[=\].]", text, re.MULTILINE)
        line = f", line {len(text[: key.end()].splitlines())}" if key else ""
        raise InputError(f"{path}{line}: {error.__cause__}") from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: {error}") from None


class _BadKey(Exception):
    """Carries the key at which an InputError arose, so that its line can be named."""

    def __init__(self, key: str) -> None:
        self.key = key


def _assignment(data: dict[str, Any], folder: Path) -> Assignment:
    top = _table(data, "setting", dict.fromkeys(SETTINGS))
    if top.get("format", FORMAT) != FORMAT:
        raise InputError(f"This has format {top['format']!r:.20}, and this version reads format {FORMAT}.")
    points = _table(top.get("questions", {}), "question", dict.fromkeys(question_names(), POINTS_RANGE))
    if not points:
        raise InputError("There are no questions. List them under [questions], such as `q-learning = 8`.")
    limits = _table(top.get("limits", {}), "limit", LIMIT_RANGES)
    text, layouts = (folder / str(top[key]) if key in top else None for key in ("text", "layouts"))
    builds_on = _earlier_questions(top.get("builds_on", []), points)
    settings = {key: value for key, value in top.items() if key not in ("questions", "limits")}
    title = str(top.get("title", "Assignment"))
    due, written = _due(top.get("due")), _written(top.get("written", {}))
    late = LatePolicy(**_table(top["late"], "late rule", LATE_RANGES, "late")) if "late" in top else None
    if late and not due:
        raise _BadKey("late") from InputError("[late] needs a date. Put `due = ...` under the title.")
    earlier = tuple(_texts(top.get("earlier_titles", [])))
    return Assignment(
        title, points, Limits(**limits), builds_on, text, layouts, settings, due, late, written, earlier
    )


def _texts(value: Any) -> list[str]:
    """A list of one may be written without its brackets."""
    return [str(each) for each in (value if isinstance(value, list) else [value])]


def _due(due: Any) -> datetime | None:
    """With no offset, lateness would depend on the time zone of the machine that grades."""
    if due is None or (isinstance(due, datetime) and due.tzinfo):
        return due
    raise _BadKey("due") from InputError(
        "Give the date, the time and the offset from UTC, without quotes: due = 2027-01-31 23:59:00-05:00"
    )


def _written(table: Any) -> dict[str, float]:
    for name in (names := table if isinstance(table, dict) else []):
        if not re.fullmatch(r"\w[\w -]{0,59}", name) or _spelling(name) in (
            *question_names(),
            *GRADEBOOK_COLUMNS,
        ):
            raise _BadKey(name) from InputError(f"A written question cannot be called {name!r:.80}.")
    return _table(table, "written question", dict.fromkeys(names, POINTS_RANGE), "written")


def _earlier_questions(listed: Any, points: Mapping[str, float]) -> tuple[str, ...]:
    names = [_spelling(name) for name in _texts(listed)]
    for name in names:
        if name not in question_names():
            raise _BadKey("builds_on") from unknown_name("question", name, question_names())
    return tuple(name for name in dict.fromkeys(names) if name not in points)


def _table(
    table: Any, kind: str, ranges: Mapping[str, tuple[float, float] | None], heading: str = ""
) -> dict[str, Any]:
    """A table under the proper spellings of its keys, with each number in its range."""
    if not isinstance(table, dict):
        raise InputError(
            f"Write [{heading or kind + 's'}] on a line of its own, and under it `name = number` for each {kind}."
        )
    proper, found = {_spelling(name): name for name in ranges}, {}
    for key, value in table.items():
        try:
            if not (name := proper.get(_spelling(key))):
                new = f" A new one needs autograder/questions/{question_file(_spelling(key)).name}."
                raise InputError(f"{unknown_name(kind, key, ranges)}{new if kind == 'question' else ''}")
            if name in found:
                raise InputError(f"The {kind} {key!r} is given twice.")
            if bounds := ranges[name]:
                require_range(f"The points for {name}" if kind == "question" else name, value, *bounds)
        except InputError as error:
            raise _BadKey(key) from error
        found[name] = value
    return found


def _spelling(name: str) -> str:
    return name.strip().lower().replace("_", "-")
