"""The class that `-p` names."""

import re
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from pacman.baselines import RandomAgent
from pacman.errors import InputError, unknown_name
from pacman.student_code.loading import bind_agents, outside_module

AGENT_METHODS = ("act", "best_action", "learn", "end_episode")


def agent_class(name: str, folder: Path = Path("agents")) -> Callable[..., Any]:
    """`random`, a class in the folder (`linear-q` is `LinearQ`), or `FILE.py:Class`."""
    bind_agents(folder)
    if name.lower() == "random":
        return RandomAgent
    if name.lower().endswith(".py"):
        raise InputError(f"Name the class as well as its file, as in {name}:MyAgent.")
    file, _, class_name = name.rpartition(":")
    if file:
        return _class_in_file(Path(file), class_name, folder)
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder} to find {name!r} in. Name yours with --agents DIR.")
    classes = _classes(folder)
    for spelling, (path, class_name) in classes.items():
        if _letters(spelling) == _letters(name):
            return _class_in_file(path, class_name, folder)
    players = [spelling for spelling, place in classes.items() if _may_play(*place)]
    raise unknown_name(f"agent in {folder}", name, ["random", *players])


def spelling_of(class_name: str) -> str:
    """`TDLearning` as the command line spells it: `td-learning`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", class_name).lower()


def _classes(folder: Path) -> dict[str, tuple[Path, str]]:
    """The folder's classes by their names on the command line, found without running any file."""
    found: dict[str, tuple[Path, str]] = {}
    for path in sorted(folder.glob("*.py")):
        if path.stem.isidentifier() and path.is_file():
            text = path.read_text("utf-8-sig", "replace")
            for name in re.findall(r"^class\s+([A-Z]\w*)", text, re.MULTILINE):
                if spelling_of(name) not in found or _letters(path.stem) == _letters(name):
                    found[spelling_of(name)] = path, name
    return found


def _may_play(path: Path, name: str) -> bool:
    """Whether a class has `act` or `sweeps`, or a parent that might. Helper classes are not worth suggesting."""
    text = path.read_text("utf-8-sig", "replace")
    parent, method = r"\((?!Generic|NamedTuple|Protocol)", r".*(\n(?!class\b).*)*?def (act|sweeps)\b"
    return bool(re.search(rf"^class\s+{name}\b({parent}|{method})", text, re.MULTILINE))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _class_in_file(path: Path, name: str, folder: Path) -> Callable[..., Any]:
    if not path.is_file() or path.suffix != ".py":
        raise InputError(f"There is no Python file {path}.")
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
