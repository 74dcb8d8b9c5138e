"""What a rule is, and applying all of them to a function."""

import ast
import re
from collections.abc import Callable, Iterator
from math import sqrt
from typing import Any, NamedTuple

from autograder.grading.locating.edits.scope import Scope
from autograder.grading.locating.source import Changes, Function, heading, original

COMMON, USUAL, RARE = 1.0, 0.35, 0.12  # how likely one edit of a rule is to be the mend
FORGOTTEN = 4.0  # how much likelier, if it brings in a variable that seems to have been forgotten

Ideas = Iterator[str | Changes]  # code for the node itself, or changes, of which the first is to blame
Suggest = Callable[[Any, Scope], Ideas]


class Rule(NamedTuple):
    suggest: Suggest
    slip: str  # what the student is told. It gives the kind of slip, and never the edit.
    likelihood: float
    mistake: tuple[str, str] | None  # a name and a hint, if such a mend leaves no doubt about it


class Edit(NamedTuple):
    rule: Rule
    scope: Scope
    node: ast.stmt | ast.expr  # that the rule looked at
    number: int  # among the rule's ideas about that node
    changes: Changes
    lines: range  # to blame
    likelihood: float

    @property
    def function(self) -> Function:
        return self.scope.function

    @property
    def size(self) -> int:
        """Of two edits that are as likely, the one to a smaller part of the code describes the slip better."""
        return self.scope.sizes[self.node]

    def redone(self, function: Function) -> "Edit | None":
        """The same idea, for another version of the function."""
        edits = edits_of(Scope(function, self.scope.kinds))
        mine = self.rule, original(self.node), self.number
        return next((edit for edit in edits if (edit.rule, original(edit.node), edit.number) == mine), None)


RULES: list[Rule] = []


def rule(
    slip: str, likelihood: float, mistake: tuple[str, str] | None = None
) -> Callable[[Suggest], Suggest]:
    def add(suggest: Suggest) -> Suggest:
        RULES.append(Rule(suggest, slip, likelihood, mistake))
        return suggest

    return add


def edits_of(scope: Scope) -> Iterator[Edit]:
    """Every edit that blames a line which the student wrote."""
    own = set(scope.function.own_lines)
    for node in scope.nodes:
        for each in RULES if node.lineno in own else ():
            ideas = list(each.suggest(node, scope))
            for number, idea in enumerate(ideas):
                changes = {node: [idea]} if isinstance(idea, str) else idea
                blamed: Any = next(iter(changes))
                likelihood = each.likelihood / sqrt(max(len(ideas) / 2, 1))  # many ideas share it
                if isinstance(idea, str) and not scope.forgotten.isdisjoint(re.findall(r"[\w.]+", idea)):
                    likelihood *= FORGOTTEN
                if blamed.lineno in own:
                    yield Edit(each, scope, node, number, changes, heading(blamed)[:3], likelihood)
