"""The roster and the Moodle worksheet. The record keeps the last of each, so a later run need not name them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from autograder.course.gradebook.moodle import Worksheet, is_worksheet
from autograder.course.gradebook.roster import HEADINGS, Roster, is_from_canvas, read_roster
from autograder.course.gradebook.students import Student, roster_of
from autograder.course.gradebook.tables import Table
from autograder.course.store import Entry, Store
from pacman._internal.files import read_text


class Lists:
    def __init__(
        self, store: Store, roster: Path | None, worksheet: Path | None, columns: Mapping[str, str]
    ) -> None:
        self._store = store
        before: dict[str, Any] = store.fact("lists", {})
        lists = dict(before)
        if roster:
            text = read_text(roster)
            is_moodle = is_worksheet(text, {} if worksheet else columns)
            lists["roster"] = None if is_moodle else [str(roster), text]  # None: the latest worksheet
            worksheet = worksheet or (roster if is_moodle else None)
        if worksheet:
            lists["worksheet"] = [
                str(worksheet),
                read_text(worksheet),
                columns or before.get("worksheet", [{}])[-1],
            ]
        store.remember("lists", lists)
        self._is_new = any(lists[kind] and lists[kind][1] != (before.get(kind) or "  ")[1] for kind in lists)
        self.is_complete = "roster" in lists  # then those who handed in nothing are known
        self.worksheet = Worksheet(*lists["worksheet"]) if "worksheet" in lists else None
        self._table = Table(listed[0], listed[1], HEADINGS) if (listed := lists.get("roster")) else None
        self.canvas = self._table if self._table and is_from_canvas(self._table) else None

    def roster(self, entries: Sequence[Entry]) -> Roster:
        if self._table:
            return read_roster(self._table, [(each.platform, each.people[0]) for each in entries])
        return self.worksheet.roster if self.worksheet else roster_of(entries)

    def ids(self) -> set[str]:
        return {each for member in self.roster([]).members for each in member.ids}

    def note_times(self, entries: Sequence[Entry]) -> None:
        """A list's times are of the uploads that there were when it came, and not of any that replace those."""
        if self._is_new:
            self._store.remember("timed", [entry.version for entry in entries])
        self._timed: set[str] = set(self._store.fact("timed", []))

    def time_of(self, student: Student) -> str:
        if not student.entry or (student.entry.replaced and student.entry.version not in self._timed):
            return ""
        members = [student.member] if student.member else []
        members += self.worksheet.members_for(student) if self.worksheet else []
        return next((member.time for member in members if member.time), "")
