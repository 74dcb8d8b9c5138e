"""The few classes and functions that a saved agent may name.

A file is never trusted to say what to import. Its names are looked up here, among the things that the
agent's own code has already loaded, and any other name is an error.
"""

import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Iterator
from random import Random
from types import CodeType, FunctionType, ModuleType, SimpleNamespace
from typing import Any

from pacman.core import Outcome, Transition, World
from pacman.game.ghosts import Ghost
from pacman.planning import Plan
from pacman.student_code.loading import is_student_module

# The built-in types whose contents can be saved, each before any that it extends.
CONTAINERS: dict[str, Any] = {
    kind.__name__: kind for kind in (defaultdict, OrderedDict, dict, list, set, deque, tuple, frozenset)
}
COMMON = (*CONTAINERS.values(), Counter, SimpleNamespace, Random, bool, int, float, str)


class Vocabulary:
    def __init__(self, agent: Any, world: World[Any, Any]) -> None:
        # What the agent was handed is not saved. On loading, it is whatever the new agent was handed.
        self.given = {"world": world}
        if isinstance(agent, Plan):
            self.given["rules"], agent = agent.mdp, agent.planner  # type: ignore[assignment]
        if callable(getattr(agent, "features", None)):
            self.given["features"] = agent.features

        self.own_modules = _own_modules(agent)
        common = (*COMMON, Transition, Outcome, Ghost, type(getattr(world, "state", ())))
        self.classes: dict[str, type] = {kind.__qualname__: kind for kind in common}
        self.functions: dict[str, Any] = {}
        self.methods: set[tuple[type, str]] = set()
        self.inner: dict[str, tuple[CodeType, dict[str, Any]]] = {}  # closures, with their globals
        for home, members in self.own_modules.items():
            for member in members.values():
                self._add_engine_classes(member)
                if isinstance(member, type | FunctionType) and member.__module__ == home:
                    self._add_own(member)

    def add_class(self, kind: type) -> bool:
        """Learn a class that an agent holds. False if its name already means another."""
        self._add_engine_classes(kind)
        return self.classes.setdefault(kind.__qualname__, kind) is kind

    def _add_engine_classes(self, member: object) -> None:
        """An agent that uses a part of the engine, such as the network, may hold that module's classes."""
        if isinstance(member, type | FunctionType | ModuleType):
            home = member.__name__ if isinstance(member, ModuleType) else member.__module__
            if str(home).startswith("pacman."):
                for kind in vars(sys.modules[home]).values():
                    if isinstance(kind, type) and kind.__module__ == home:
                        self.classes.setdefault(kind.__qualname__, kind)

    def _add_own(self, member: type | FunctionType) -> None:
        if isinstance(member, FunctionType):
            self.functions[member.__qualname__] = member
            seen = Counter[str]()
            for code in _inner_code(member.__code__):
                seen[code.co_qualname] += 1
                self.inner[f"{code.co_qualname} {seen[code.co_qualname]}"] = code, member.__globals__
            return
        self.classes[member.__qualname__] = member
        for ancestor in member.__mro__:
            if ancestor.__module__ in self.own_modules:
                self.methods |= {
                    (member, n) for n, part in vars(ancestor).items() if type(part) is FunctionType
                }
        for part in vars(member).values():
            if isinstance(part, type | FunctionType) and part.__qualname__.startswith(
                f"{member.__qualname__}."
            ):
                self._add_own(part)


def _own_modules(agent: object) -> dict[str, dict[str, Any]]:
    """The globals of the student's modules, ending with those that define the agent, whose names count most."""
    found = {name: vars(sys.modules[name]) for name in sorted(sys.modules) if is_student_module(name)}
    for kind in reversed(type(agent).__mro__):
        home = kind.__module__
        if home.partition(".")[0] not in {"pacman", *sys.stdlib_module_names}:
            found.pop(home, None)
            # The file may have been imported again since. A method still has the globals that it was made with.
            spaces = [getattr(part, "__globals__", {}) for part in vars(kind).values()]
            spaces.append(getattr(sys.modules.get(home), "__dict__", {}))
            found[home] = next((space for space in spaces if space.get("__name__") == home), {})
    return found


def _inner_code(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _inner_code(constant)
