"""Slips that leave a new student stuck, and that can be seen in the code without running it."""

import ast
from typing import NamedTuple

from autograder.grading.locating.source import Function
from pacman.student_code.loading import NOT_WRITTEN


class Slip(NamedTuple):
    line: int
    name: str
    hint: str


def raise_left_in(function: Function) -> Slip | None:
    """The starter's `raise`, in a function that the student has begun to write."""
    for statement in function.body:
        if isinstance(statement, ast.Raise) and NOT_WRITTEN in ast.unparse(statement):
            if any(line > (statement.end_lineno or 0) for line in function.own_lines):
                hint = "`raise` ends the function, so your code below it never runs. Delete the line with the `raise`."
                return Slip(statement.lineno, "code below the raise", hint)
            if function.own_lines[0] < statement.lineno:
                hint = "Your code runs on into the starter's `raise`. Delete that line once your answer is written."
                return Slip(statement.lineno, "the raise is still there", hint)
    return None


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
