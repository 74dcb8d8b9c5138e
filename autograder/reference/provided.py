"""Telling the lines that the starter provides from those that a student wrote, with no starter at hand."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from zlib import crc32

ANSWER = re.compile(r"^[ \t]*# BEGIN SOLUTION .*?# END SOLUTION", re.MULTILINE | re.DOTALL)


def statements(tree: ast.Module | ast.ClassDef, owner: str = "") -> Iterator[tuple[str, ast.stmt]]:
    """Every statement in a file, with the name of the function or class that holds it."""
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            yield from statements(node, f"{owner}{node.name}.")
        else:
            name = owner + (node.name if isinstance(node, ast.FunctionDef) else "")
            yield from ((name, each) for each in ast.walk(node) if isinstance(each, ast.stmt))


def checksum(file: str, function: str, line: str) -> int:
    return crc32(f"{file} {function} {''.join(line.split())}".encode())


def provided_lines(agents: Path, question: str) -> list[int]:
    """A checksum of each statement outside the answers, in the files where a question is answered."""
    found = set()
    for path in agents.glob("*.py"):
        source = path.read_text(encoding="utf-8-sig")
        if f"# BEGIN SOLUTION {question}\n" in source:
            lines = ANSWER.sub(lambda answer: "\n" * answer[0].count("\n"), source).split("\n")
            for function, statement in statements(ast.parse(source)):
                if line := lines[statement.lineno - 1]:
                    found.add(checksum(path.name, function, line))
    return sorted(found)
