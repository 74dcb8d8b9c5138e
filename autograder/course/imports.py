"""What a Python file imports."""

import ast
import re

GAP = r"(?:[. \t]|\\\r?\n)*+"  # between the words of a module's name
IMPORT = re.compile(
    rf"(?:\bfrom\b{GAP}(?:(?!import\b)\w++{GAP}){{0,4}}+)?\bimport\b"
    r"(?:\\\r?\n|[^\n(#])*+"  # the rest of the line
    r"(?:\((?:#[^\n]*|[^()#])*+)?"  # and a list in brackets, which may have comments
)


def imported_names(source: str, package: str) -> set[str]:
    """For a file of ours, in this package: the full name of each module, and of each thing taken from one."""
    names: set[str] = set()
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            base = package.rsplit(".", node.level - 1)[0] if node.level else ""
            module = ".".join(filter(None, [base, node.module]))
            names |= {module, *(f"{module}.{alias.name}" for alias in node.names)}
    return names


def imported_siblings(source: str, package: str) -> set[str]:
    """The short names of those that are in the same package."""
    inside = (name for name in imported_names(source, package) if name.startswith(f"{package}."))
    return {name.removeprefix(f"{package}.").partition(".")[0] for name in inside}


def imported_words(source: bytes) -> set[str]:
    """For a student's file, which may not parse: every word of every import."""
    return set(re.findall(r"\w+", " ".join(IMPORT.findall(source.decode(errors="replace")))))
