"""Slips that leave a new student stuck, and that can be named with no search."""

import ast
from typing import NamedTuple

from autograder.grading.locating.source import Function, Source, heading
from autograder.grading.locating.traces import Trace
from autograder.student import is_number
from pacman.student_code.loading import NOT_WRITTEN

LARGE = 2  # for a feature


class Slip(NamedTuple):
    line: int
    name: str
    hint: str


def raise_left_in(function: Function) -> Slip | None:
    """The starter's `raise`, in a function that the student has begun to write."""
    holes = [
        each for each in function.body if isinstance(each, ast.Raise) and NOT_WRITTEN in ast.unparse(each)
    ]
    written = [line for line in function.own_lines if not any(line in heading(hole) for hole in holes)]
    if not holes or not written:
        return None
    if written[-1] > holes[0].lineno:
        hint = (
            "`raise` ends the function, so your code below it never runs. Delete the line with the `raise`."
        )
        return Slip(holes[0].lineno, "code below the raise", hint)
    hint = "Your code runs on into the starter's `raise`. Delete that line once your answer is written."
    return Slip(holes[0].lineno, "the raise is still there", hint)


def return_for_yield(function: Function) -> Slip | None:
    """A function that promises an iterator, and returns a single item."""
    nodes = list(ast.walk(function.tree))
    promised = ast.unparse(function.tree.returns or ast.Constant(None)).startswith(("Iterator", "Generator"))
    if promised and not any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes):
        for loop in (node for node in nodes if isinstance(node, ast.For | ast.While)):
            for node in ast.walk(loop):
                if isinstance(node, ast.Return) and isinstance(node.value, ast.Name):
                    hint = "`return` ends the function for good. `yield` hands out one item, and then carries on."
                    return Slip(node.lineno, "return in place of yield", hint)
    return None


def unscaled_feature(source: Source, trace: Trace) -> tuple[Function, Slip] | None:
    """The largest feature that any call returned, if it is large enough to make weights run away."""
    features = [
        (abs(value), str(name), lines)
        for call, lines in zip(trace.calls, trace.lines)
        for name, value in (call.value.items() if isinstance(call.value, dict) and lines else ())
        if is_number(value) and abs(value) > LARGE
    ]
    if not features:
        return None
    size, name, lines = max(features, key=lambda feature: feature[0])
    spots = sorted(lines)
    naming = [(file, line) for file, line in spots if name in _quoted(source, file, line)]
    file, line = naming[0] if naming else spots[-1]
    hint = (
        f"The feature {name!r:.60} reaches {size:.3g}. Each update is multiplied by it, so the weights overshoot "
        "further every time. Bring every feature to between about -1 and 1."
    )
    function = source.function_at(file, line)
    return (function, Slip(line, "the features are not scaled", hint)) if function else None


def _quoted(source: Source, name: str, line: int) -> list[object]:
    """The constants in a line."""
    nodes = ast.walk(file.tree) if (file := source.file(name)) else ()
    return [node.value for node in nodes if isinstance(node, ast.Constant) and node.lineno == line]
