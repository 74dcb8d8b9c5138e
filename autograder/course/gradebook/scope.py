"""Which assignment a folder is the record of. Its totals cover the same questions, whatever one run refreshes."""

from collections.abc import Sequence

from autograder.course.gradebook.folder import Folder
from autograder.course.submissions.uploads import IF_RENAMED, is_among
from autograder.grading.assignment import Assignment
from autograder.grading.presets import PRESETS
from pacman.errors import InputError


def settle_scope(
    folder: Folder, assignment: Assignment, preset: str | None, choices: Sequence[str]
) -> tuple[Assignment, list[str]]:
    """The assignment as it was set, and the questions of it that the totals cover."""
    store = folder.store
    is_new = not store.fact("title", "")
    if preset or (is_new and any(choice.strip().lower() in PRESETS for choice in choices)):
        fixed = assignment.with_preset(preset).points if preset else questions_in(assignment, choices)
        store.remember("preset", list(fixed))
    assignment = assignment.only(store.fact("preset", list(assignment.points)))
    # A first run with -q covers only those questions, until a later one asks for more.
    part: list[str] = store.fact("part", [])
    is_partial = choices and (is_new or part)
    part = [*part, *questions_in(assignment.including(choices), choices)] if is_partial else []
    assignment = assignment.including(part)
    covered = [name for name in assignment.points if name in part or not part]
    _require_same(folder, assignment)
    store.remember("title", assignment.title)
    store.remember("questions", covered)
    store.remember("part", covered if part else [])
    if len(covered) < len(assignment.points):
        folder.notes.append(f"The totals cover only {', '.join(covered)}. Leave out -q to grade the rest.")
    return assignment, covered


def questions_in(assignment: Assignment, choices: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(check.question for check in assignment.checks(choices)))


def _require_same(folder: Folder, assignment: Assignment) -> None:
    """Questions may be added or taken away. With another title, or with both at once, it is another lab."""
    title = folder.store.fact("title", assignment.title)
    before: list[str] = folder.store.fact("questions", [])
    after = set(assignment.points)
    has_title = is_among(title, [assignment.title, *assignment.earlier_titles])
    if not has_title or not (after.issubset(before) or after.issuperset(before)):
        raise InputError(
            f"{folder.path} holds the grades of another assignment: {title!r}, with {', '.join(before)}.\n"
            f"This one is {assignment.title!r}, with {', '.join(assignment.points)}.\n"
            "Choose another --out, or name that assignment with --assignment FILE."
            + ("" if has_title else f"\n{IF_RENAMED}")
        )
