"""Noticing a case that goes wrong only because of something that an earlier case left behind."""

import ast

from autograder.grading.locating.reruns import Call
from autograder.grading.locating.source import Function
from autograder.grading.locating.traces import Trace
from autograder.student import Remote

MUTABLE = ast.List, ast.Dict, ast.Set, ast.Call, ast.ListComp, ast.DictComp


def all_but_the_case(trace: Trace) -> dict[int, Call]:
    """The earlier cases, and also the earlier questions of the same kind that this case's agent was asked."""
    repeats = {
        number: call
        for number, call in enumerate(trace.calls[: trace.case_start])
        if _is_same(call.function, trace.calls[trace.last].function)
        and not isinstance(call.value, Remote | None)
    }
    return trace.earlier_cases() | repeats


def _is_same(one: object, other: object) -> bool:
    if isinstance(one, Remote) and isinstance(other, Remote):
        return one.__reduce__() == other.__reduce__()
    return one is other


def shared_container(function: Function) -> int | None:
    """The line on which the student made something that this function uses, and that all its calls share."""
    file = function.file
    used = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(function.tree)}
    lines = [each.lineno for each in function.tree.args.defaults if isinstance(each, MUTABLE)]
    in_classes = [each for node in file.tree.body if isinstance(node, ast.ClassDef) for each in node.body]
    for statement in [*in_classes, *file.tree.body]:
        match statement:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                lines += [statement.lineno] if name in used and isinstance(value, MUTABLE) else []
    return next((line for line in lines if line not in file.provided), None)
