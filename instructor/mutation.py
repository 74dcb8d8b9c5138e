"""Mechanical mutants of the solution blocks: one operator, constant, comparison, name or term at a time."""

import ast
import re
from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import NamedTuple

OPERATORS: dict[type[ast.AST], tuple[type[ast.AST], ...]] = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div, ast.Add),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.Pow: (ast.Mult,),
    ast.MatMult: (ast.Mult,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq, ast.LtE),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}
NAMES = {
    "max": "min", "min": "max", "any": "all", "argmax": "argmin", "sum": "max", "reversed": "list", "abs": "float",
    "state": "next_state", "next_state": "state", "after": "state", "discount": "learning_rate",
    "learning_rate": "discount", "epsilon": "learning_rate", "first_learning_rate": "learning_rate",
}  # fmt: skip


class Mutant(NamedTuple):
    question: str
    file: str
    label: str  # the function, and the code before and after
    text: str  # the whole file


def mutants(agents: Path, question: str) -> list[Mutant]:
    found: dict[str, Mutant] = {}
    for path in sorted(agents.glob("*.py")):
        source = path.read_text(encoding="utf-8")
        lines, tree = _solution_lines(source, question), ast.parse(source)
        for function in [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
            for label, text in _mutants_of(function, tree, lines):
                found.setdefault(text, Mutant(question, path.name, f"{function.name}: {label}", text))
    return list(found.values())


def _solution_lines(source: str, question: str) -> set[int]:
    blocks = re.finditer(rf"# BEGIN SOLUTION {question}\n.*?# END SOLUTION", source, re.DOTALL)
    spans = [[source.count("\n", 0, end) + 1 for end in block.span()] for block in blocks]
    return {line for first, last in spans for line in range(first, last)}


def _mutants_of(function: ast.FunctionDef, tree: ast.Module, lines: set[int]) -> Iterator[tuple[str, str]]:
    """Put each change into the tree, print the tree, and take the change out again."""
    for parent in list(ast.walk(function)):
        for field, value in ast.iter_fields(parent):
            siblings = value if isinstance(value, list) else [value]
            for index, node in enumerate(siblings):
                in_solution = getattr(node, "lineno", None) in lines and field != "annotation"
                for change in _changes(node) if in_solution else ():
                    changed = [*siblings[:index], change, *siblings[index + 1 :]]
                    setattr(parent, field, changed if isinstance(value, list) else change)
                    text = ast.unparse(ast.fix_missing_locations(tree))
                    setattr(parent, field, value)
                    yield f"{_short(node)}  ->  {_short(change)}", text


def _short(node: ast.AST) -> str:
    return ast.unparse(node).splitlines()[0]


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp() | ast.AugAssign() | ast.BoolOp():
            yield from (_with(node, op=other()) for other in OPERATORS.get(type(node.op), ()))
        case ast.Compare(ops=[operator]):
            yield from (_with(node, ops=[other()]) for other in OPERATORS.get(type(operator), ()))
    match node:
        case ast.BinOp(left=left, right=right) | ast.IfExp(body=left, orelse=right):
            yield from (left, right)
        case ast.BoolOp(values=terms):
            yield from terms
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            yield ast.Name(NAMES[name], ast.Load())
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in NAMES:
            yield _with(node, attr=NAMES[name])
        case ast.If() | ast.While():
            yield from (_with(node, test=ast.Constant(truth)) for truth in (True, False))
        case ast.AugAssign(target=target, value=value):
            yield from (ast.Assign([target], value, lineno=node.lineno), ast.Pass())
        case ast.Expr() | ast.Assign() | ast.Return() | ast.Break() | ast.Continue():
            yield ast.Pass()


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = deepcopy(node)
    vars(changed).update(fields)
    return changed
