"""Giving a student's functions other code for the length of one check. Their files are never touched."""

import marshal
from collections.abc import Iterable
from importlib import import_module
from operator import attrgetter


def replace_code(functions: Iterable[tuple[str, str, bytes]]) -> None:
    """Each is a module, a name such as "QLearning.learn", and compiled code."""
    for module, name, code in functions:
        function = attrgetter(name)(import_module(f"agents.{module}"))
        for wrapper in ("fget", "__func__", "__wrapped__"):  # a property, a class method, a cache
            function = getattr(function, wrapper, function)
        function.__code__ = marshal.loads(code)
