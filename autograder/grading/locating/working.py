"""The student's own working on the failing case, in a few lines."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from autograder.grading.locating.source import Function

MOST_ROWS, MOST_VALUES = 7, 4
SHORT, LONG = 30, 160  # characters of one value
UNSHOWN = "…"

Calls = Sequence[
    tuple[Mapping[str, str], Sequence[tuple[int, str, str, bool]]]
]  # as `diary.take_calls` gives


def working(function: Function, calls: Calls, feedback: Sequence[str], *, spoiled: bool) -> list[str]:
    """What each line worked out. `spoiled` says that the check found something changed that should not be."""
    if not (call := _failing_call(calls, feedback)):
        return []
    inputs, events = call
    rows: dict[tuple[int, str], list[str]] = {}
    for line, name, value, given in events:
        if given and spoiled:
            whole = name.partition("[")[0]
            return [
                f"Line {line:d} changed `{whole}`, which belongs to the caller: {name} became {_cut(value, LONG)}."
            ]
        if value != UNSHOWN and line in function.own_lines:
            rows.setdefault((int(line), str(name)), []).append(str(value))
    by_line: dict[int, list[str]] = {}
    for (line, name), values in sorted(rows.items(), key=lambda row: row[0][0]):
        by_line.setdefault(line, []).append(_story(name, values))
    shown = [f"    line {line}:  {_cut(';  '.join(parts), LONG)}" for line, parts in by_line.items()]
    if not any(name != "return" for _, name in rows):
        return []
    given_text = _listed({name: value for name, value in inputs.items() if len(value) <= SHORT}, SHORT)
    return [
        f"Your {function.tree.name}{given_text and f', with {given_text},'} worked out:",
        *shown[-MOST_ROWS:],
    ]


def crash_values(frames: Sequence[tuple[str, Mapping[str, str]]]) -> list[str]:
    """The case, which is in the outermost function's arguments, and the variables where it went wrong."""
    (outer, arguments), (inner, variables) = frames
    rest = {name: value for name, value in variables.items() if outer != inner or name not in arguments}
    lines = []
    for lead, values in ((f"The case: {outer} was given", arguments), (f"By then, {inner} had", rest)):
        if listed := _listed(values, LONG):
            lines.append(f"{lead} {_cut(listed, 2 * LONG)}.")
    return lines


def _failing_call(calls: Calls, feedback: Sequence[str]) -> Any:
    """One message from the grader may make many calls. The one to show is the one that gave the wrong answer."""
    if len(calls) == 1 or (calls and all(call == calls[0] for call in calls)):
        return calls[0]
    wrong = re.findall(r" is (\S+); expected", "\n".join(feedback))[-1:]
    for call in calls:
        if any(value in wrong and name.startswith(("return", "self.")) for _, name, value, _ in call[1]):
            return call
    return None


def _story(name: str, values: Sequence[str]) -> str:
    """Such as "best = 0, then 2.5"."""
    first = [_cut(value, LONG // min(len(values), MOST_VALUES)) for value in values[:MOST_VALUES]]
    lead = "result" if name == "return" else name
    more = f", {UNSHOWN}" if len(values) > MOST_VALUES else ""
    return f"{lead} = {', then '.join(first)}{more}"


def _listed(values: Mapping[str, str], length: int) -> str:
    return ", ".join(f"{name} = {_cut(value, length)}" for name, value in values.items() if value != UNSHOWN)


def _cut(value: object, length: int) -> str:
    text = str(value)
    return text if len(text) <= length else text[: length - 1] + UNSHOWN
