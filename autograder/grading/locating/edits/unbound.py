"""Many edits read a variable before it has a value. That can be seen without running them."""

import ast
from functools import lru_cache

from autograder.grading.locating.source import Function

COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp
FIRST = {"generators": -2, "iter": -1, "value": -1}  # these fields are worked out before the others


def read_too_soon(edited: Function, before: Function) -> bool:
    assigned, already = _uses(before)
    return bool(_uses(edited)[1] & assigned - already)


@lru_cache(maxsize=16)
def _uses(function: Function) -> tuple[set[str], set[str]]:
    """The names that are ever given a value, and those that are read before they have one."""
    assigned, early = set[str](), set[str]()

    def visit(node: ast.AST, bound: set[str]) -> None:
        if isinstance(node, ast.arg):
            bound.add(node.arg)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.add(node.id)
            assigned.add(node.id)
        elif isinstance(node, ast.Name) and node.id not in bound:
            early.add(node.id)
        elif (
            isinstance(node, ast.AugAssign)
            and isinstance(node.target, ast.Name)
            and node.target.id not in bound
        ):
            early.add(node.target.id)
        bound = set(bound) if isinstance(node, (*COMPREHENSIONS, ast.Lambda)) else bound
        for field in sorted(node._fields, key=lambda field: FIRST.get(field, 0)):
            value = getattr(node, field, None)
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and child._fields:
                    visit(child, bound)

    visit(function.tree, set())
    return assigned, early
