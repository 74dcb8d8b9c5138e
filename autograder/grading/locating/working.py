"""The student's own working on the failing case, in a few lines."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from autograder.grading.locating.source import Function

MOST_ROWS, MOST_VALUES = 7, 4
SHORT, LONG = 30, 160  # characters of one value
UNSHOWN = "…"

# What `diary.take_calls` gives: for each call, its inputs and its events.
Calls = Sequence[tuple[Mapping[str, str], Sequence[tuple[int, str, str, bool]]]]


def working(function: Function, calls: Calls, feedback: Sequence[str], *, spoiled: bool) -> list[str]:
    """What each line worked out. `spoiled` says that the check found something changed that should not be."""
    for _, events in calls if spoiled else ():
        for line, name, value, given in events:
            if given:
                whole = name.partition("[")[0]
                return [f"Line {line:d} changed the caller's `{whole}`: {name} became {cut(value, LONG)}."]
    inputs, events = _failing_call(calls, feedback) or ({}, [])
    rows: dict[int, dict[str, list[str]]] = {}  # for each line, each name's values
    for line, name, value, _ in events:
        if value != UNSHOWN and line in function.own_lines and (name, value) != ("return", "None"):
            rows.setdefault(line, {}).setdefault(name, []).append(value)
    if all(list(row) == ["return"] for row in rows.values()):  # the feedback has said that much
        return []
    short = _listed({name: value for name, value in inputs.items() if len(value) <= SHORT}, SHORT)
    heading = f"Your {function.tree.name}, with {short}, had:" if short else f"Your {function.tree.name} had:"
    return [heading, *(f"    line {line}:  {_row(rows[line])}" for line in sorted(rows)[-MOST_ROWS:])]


def _row(values_by_name: Mapping[str, list[str]]) -> str:
    """A call is left out if a variable took just what it gave."""
    kept = [values for name, values in values_by_name.items() if not name.endswith(")")]
    shown = {
        name: values for name, values in values_by_name.items() if not (name.endswith(")") and values in kept)
    }
    return cut(";  ".join(_story(name, values) for name, values in shown.items()), LONG)


def crash_values(frames: Sequence[tuple[str, Mapping[str, str]]]) -> list[str]:
    """The case, which is in the outermost function's arguments, and the variables where it went wrong."""
    (outer, arguments), (inner, variables) = frames
    rest = {name: value for name, value in variables.items() if outer != inner or name not in arguments}
    lines = []
    for lead, values in ((f"The case: {outer} was given", arguments), (f"By then, {inner} had", rest)):
        if listed := _listed(values, LONG):
            lines.append(f"{lead} {cut(listed, 2 * LONG)}.")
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
    first = [cut(value, LONG // min(len(values), MOST_VALUES)) for value in values[:MOST_VALUES]]
    lead = "result" if name == "return" else name
    more = f", {UNSHOWN}" if len(values) > MOST_VALUES else ""
    return f"{lead} = {', then '.join(first)}{more}"


def _listed(values: Mapping[str, str], length: int) -> str:
    return ", ".join(f"{name} = {cut(value, length)}" for name, value in values.items() if value != UNSHOWN)


def cut(value: object, length: int) -> str:
    text = str(value)
    return text if len(text) <= length else text[: length - 1] + UNSHOWN
