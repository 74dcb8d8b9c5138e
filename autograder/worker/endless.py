"""Loops that plainly cannot end. There is no need to wait for the limit on those."""

import ast
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from types import CodeType, FrameType

Block = ast.While | ast.For | ast.Try | ast.TryStar | ast.With

PLAINLY_ENDLESS = "This call never finished: it is in a loop that nothing can end."
WAYS_OUT = (ast.Break, ast.Return, ast.Yield, ast.YieldFrom, ast.Raise, ast.Assert)
PLAIN = (ast.Name, ast.Constant, ast.Compare, ast.BoolOp, ast.UnaryOp, ast.BinOp, ast.Tuple)


def endless_call(calls: Sequence[FrameType]) -> FrameType | None:
    """Of the student's calls in progress, outermost first, the first that is in such a loop."""
    for call in calls:
        if call.f_trace:  # the search for a faulty line is running it, perhaps with edits
            return None
        for block in _blocks_around(call.f_code, call.f_lineno or 0):
            if not isinstance(block, ast.While | ast.For):  # an error could be meant to end a loop within
                return None
            if _cannot_end(block, call):
                return call
    return None


def _cannot_end(loop: ast.While | ast.For, call: FrameType) -> bool:
    inside = list(ast.walk(loop))
    if any(isinstance(node, WAYS_OUT) for node in inside):
        return False
    if isinstance(loop, ast.For):
        return ast.unparse(loop.iter).startswith("itertools.count(")
    test = [node for node in ast.walk(loop.test) if isinstance(node, ast.expr)]
    names = {node.id for node in test if isinstance(node, ast.Name)}
    if not all(isinstance(node, PLAIN) for node in test) or any(_may_change(node, names) for node in inside):
        return False
    with suppress(Exception):  # a name that is not a local variable, which another thread could change
        return bool(eval(ast.unparse(loop.test), {}, call.f_locals))
    return False


def _may_change(node: ast.AST, names: set[str]) -> bool:
    if isinstance(node, ast.Name):
        return node.id in names and not isinstance(node.ctx, ast.Load)
    return bool(names) and isinstance(node, ast.Call | ast.Attribute | ast.Subscript)


@lru_cache(maxsize=256)
def _blocks_around(code: CodeType, line: int) -> list[Block]:
    """The loops and `try` or `with` blocks of a function that hold a line, outermost first."""
    try:
        tree = ast.parse(Path(code.co_filename).read_bytes())
    except (OSError, SyntaxError, ValueError):  # the file has changed since it was loaded
        return []
    blocks = [node for node in ast.walk(tree) if isinstance(node, Block)]
    return [
        node
        for node in blocks
        if code.co_firstlineno <= node.lineno <= line <= (node.body[-1].end_lineno or 0)
    ]
