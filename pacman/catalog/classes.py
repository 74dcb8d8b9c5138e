"""The class that `-p` names."""

import ast
import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from pacman.baselines import Classical, RandomAgent
from pacman.errors import InputError, unknown_name
from pacman.student_code.loading import bind_agents, outside_module

BUILT_IN: dict[str, Callable[..., Any]] = {"random": RandomAgent, "classical": Classical}
AGENT_METHODS = ("act", "best_action", "learn", "end_episode")
NO_AGENT_PARENTS = {"Generic", "NamedTuple", "Protocol"}


def agent_class(name: str, folder: Path = Path("agents")) -> Callable[..., Any]:
    """A built-in agent, a class in the folder (`linear-q` is `LinearQ`), or `FILE.py:Class`."""
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]
    if name.lower().endswith(".py"):
        raise InputError(f"Name the class as well as its file, as in {name}:MyAgent.")
    file, _, class_name = name.rpartition(":")
    if not folder.is_dir() and not (file and folder == Path("agents")):
        raise InputError(f"There is no folder {folder} to find {name!r} in. Name yours with --agents DIR.")
    return _class_in_file(*((Path(file), class_name) if file else _find(name, folder)), folder)


def spelling_of(class_name: str) -> str:
    """`TDLearning` as the command line spells it: `td-learning`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", class_name).lower()


def agent_names(folder: Path) -> list[str]:
    """What `-p` takes: a built-in agent, or a class with `act`, `sweeps` or a parent that may have them."""
    names = list(BUILT_IN)
    for node in (node for path in _files(folder) for node in _classes(path) or []):
        parents = {ast.unparse(base).partition("[")[0] for base in node.bases} - NO_AGENT_PARENTS
        if parents or any(getattr(part, "name", "") in ("act", "sweeps") for part in node.body):
            names.append(spelling_of(node.name))
    return names


def _find(name: str, folder: Path) -> tuple[Path, str]:
    """The file and the class that a name stands for, found without running any file."""
    wanted = _letters(name)
    for path in sorted(_files(folder), key=lambda path: _letters(path.stem) != wanted):
        classes = _classes(path)
        for node in classes or []:
            if _letters(node.name) == wanted:
                return path, node.name
        if classes is None and f"class{wanted}" in _letters(path.read_text("ascii", "ignore")):
            return path, name  # importing the file will show its syntax error
    raise unknown_name(f"agent in {folder}", name, agent_names(folder))


def _files(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*.py")) if path.stem.isidentifier() and path.is_file()]


def _classes(path: Path) -> list[ast.ClassDef] | None:
    """None if the file cannot be parsed."""
    try:
        return [node for node in ast.parse(path.read_bytes()).body if isinstance(node, ast.ClassDef)]
    except (SyntaxError, ValueError):
        return None


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _class_in_file(path: Path, name: str, folder: Path) -> Callable[..., Any]:
    if not path.is_file() or path.suffix != ".py":
        raise InputError(f"There is no Python file {path}.")
    if folder.is_dir():
        bind_agents(folder)
    inside = path.parent.resolve() == folder.resolve() and path.stem.isidentifier()
    members = vars(import_module(f"agents.{path.stem}") if inside else outside_module(path))
    classes = {key: member for key, member in members.items() if isinstance(member, type)}
    if name not in classes:
        players = [key for key, kind in classes.items() if hasattr(kind, "act") or hasattr(kind, "sweeps")]
        raise unknown_name(f"class in {path}", name, players)
    missing = [method for method in AGENT_METHODS if not hasattr(classes[name], method)]
    if missing and not hasattr(classes[name], "sweeps"):
        raise InputError(
            f"{name} is neither a planner (no `sweeps`) nor an agent (no `{'`, `'.join(missing)}`)."
        )
    return classes[name]
