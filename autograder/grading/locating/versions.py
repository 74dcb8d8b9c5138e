"""The student's code with some edits in it."""

from collections.abc import Iterable, Mapping, Sequence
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

    def function(self, original: Function) -> Function:
        return self.functions.get(original.key, original)


def version_of(edits: Iterable[Edit]) -> Version:
    """Some edits, without others that came before them. One that cannot do without those is left out."""
    version = Version()
    for edit in edits:
        if redone := edit.redone(version.function(edit.function.original)):
            version = version.with_edit(redone)
    return version
