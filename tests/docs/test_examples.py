"""The worked examples in the docstrings of agents/ are right, and every hole has one."""

import ast
import doctest
from functools import wraps
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest

FILES = sorted((Path(__file__).parents[2] / "agents").glob("[!_]*.py"))


def holes(file):
    """Each function that a student writes, with the name of its class or None."""
    source = file.read_text(encoding="utf-8")
    for node in ast.parse(source).body:
        owner, members = (node.name, node.body) if isinstance(node, ast.ClassDef) else (None, [node])
        for member in members:
            if "# BEGIN SOLUTION" in ast.get_source_segment(source, member):
                yield owner, member


def restyled(function, number):
    """The same function, but with each float of its result passed through `number`."""

    def changed(value):
        if type(value) is dict:
            return {key: changed(each) for key, each in value.items()}
        if type(value) is list:
            return [changed(each) for each in value]
        return number(value) if isinstance(value, float) else value

    return wraps(function)(lambda *arguments, **keywords: changed(function(*arguments, **keywords)))


@pytest.mark.parametrize(
    "number", [float, np.float64, lambda x: x or 0], ids=["float", "numpy", "whole zero"]
)
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_worked_examples_hold_for_any_kind_of_number(file, number, monkeypatch):
    module = import_module(f"agents.{file.stem}")
    for owner, function in holes(file):
        holder = getattr(module, owner) if owner else module
        monkeypatch.setattr(holder, function.name, restyled(getattr(holder, function.name), number))
    failed, attempted = doctest.testmod(module)
    assert attempted and not failed


@pytest.mark.parametrize(
    "file", [each for each in FILES if each.stem != "puzzles"], ids=lambda file: file.stem
)
def test_every_hole_has_a_worked_example(file):
    """The puzzles share one, since an example of their own would be the answer."""
    for _, function in holes(file):
        assert ">>>" in ast.get_docstring(function), function.name
