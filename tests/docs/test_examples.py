"""The worked examples in the docstrings of agents/ are right, and every hole has one."""

import ast
import doctest
from importlib import import_module
from pathlib import Path

import pytest

FILES = sorted((Path(__file__).parents[2] / "agents").glob("[!_]*.py"))


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_worked_examples(file):
    failed, attempted = doctest.testmod(import_module(f"agents.{file.stem}"))
    assert attempted and not failed


@pytest.mark.parametrize(
    "file", [each for each in FILES if each.stem != "puzzles"], ids=lambda file: file.stem
)
def test_every_hole_has_a_worked_example(file):
    """The puzzles share one, since an example of their own would be the answer."""
    source = file.read_text(encoding="utf-8")
    for function in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.FunctionDef)):
        if "# BEGIN SOLUTION" in ast.get_source_segment(source, function):
            assert ">>>" in ast.get_docstring(function), function.name
