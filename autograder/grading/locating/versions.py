"""The student's code with some edits in it."""

from collections.abc import Mapping, Sequence
from functools import reduce
from typing import NamedTuple

from autograder.grading.locating.edits import Edit
from autograder.grading.locating.source import Function, Key


class Version(NamedTuple):
    edits: Sequence[Edit] = ()
    functions: Mapping[Key, Function] = {}  # those that are edited

    def with_edit(self, edit: Edit) -> "Version":
        """The edit is one of this version's own code."""
        function = edit.function.edited(edit.changes)
        return Version([*self.edits, edit], {**self.functions, function.key: function})

    def up_to(self, last: Edit) -> "Version":
        return reduce(Version.with_edit, self.edits[: self.edits.index(last) + 1], Version())

    def without(self, left_out: Edit) -> "Version":
        version = Version()
        for edit in self.edits:
            if edit is not left_out and (redone := edit.redone(version.function(edit.function.original))):
                version = version.with_edit(redone)
        return version

    def function(self, original: Function) -> Function:
        return self.functions.get(original.key, original)
