"""Worlds and agents by name, as the command line's `-l`, `-p` and `-a` ask for them."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import Any

from pacman.baselines import RandomAgent
from pacman.core import World
from pacman.errors import InputError, require_range, unknown_name
from pacman.files import find_layout, layout_names
from pacman.game.features import basic_features
from pacman.game.world import Pacman
from pacman.loader import bind_agents
from pacman.worlds.gridworld import Gridworld

# Each is imported only when it is asked for.
OTHER_WORLDS = {
    "crawler": "pacman.worlds.crawler:Crawler",
    "cart-pole": "pacman.worlds.cart_pole:CartPole",
    "dribbling": "pacman.worlds.dribbling:Dribbling",
}
EXTRACTORS = {"mine": "agents.features:my_features"}
RANGES = {"discount": (0, 1), "epsilon": (0, 1), "learning_rate": (0, 1), "decay": (0, 1_000)}
OTHER_SPELLINGS = {"alpha": "learning_rate", "gamma": "discount"}


def make_world(
    name: str, *, ghosts: str = "random", step_limit: int | None = None, seed: int = 0
) -> World[Any, Any]:
    """A built-in world, or the one in a `.lay` or `.grid` file."""
    if name.lower() in OTHER_WORLDS:
        world: World[Any, Any] = _imported(OTHER_WORLDS[name.lower()])()
        world.step_limit = step_limit or world.step_limit
        return world
    try:
        path = find_layout(name, ".lay", ".grid")
    except InputError:
        raise unknown_name("world or file", name, [*layout_names(".lay", ".grid"), *OTHER_WORLDS]) from None
    if path.suffix.lower() in (".grid", ".csv", ".tsv"):
        return Gridworld(path, step_limit=step_limit)
    return Pacman(path, ghosts, step_limit)


def make_agent(
    name: str,
    world: World[Any, Any],
    settings: Mapping[str, Any] | None = None,
    *,
    seed: int = 0,
    folder: Path = Path("agents"),
) -> Any:
    """A learner or a planner for a world.

    Its constructor gets the settings and, for the keywords that it names and they leave open, the seed, the
    world itself, an extractor, and whatever the world or the extractor suggests.
    """
    kind = agent_class(name, folder)
    keywords = _keywords(kind)
    chosen = dict(settings or {})
    for key, value in chosen.items():
        if key not in keywords:
            raise unknown_name(f"setting of {name}", key, keywords)
        chosen[key] = _checked(key, value, keywords[key])
    offered = {"seed": seed, "world": world, **world.suggested}
    if "features" in keywords:
        chosen["features"] = _extractor(chosen.get("features", "basic"), world)
        offered |= getattr(chosen["features"], "suggested", {})
    chosen = {key: value for key, value in offered.items() if key in keywords} | chosen
    for key, default in keywords.items():
        if default is inspect.Parameter.empty and key not in chosen:
            raise InputError(f"{name} needs a value for {key}. Give it one with -a {key}=VALUE.")
    return kind(**chosen)


def agent_class(name: str, folder: Path = Path("agents")) -> Callable[..., Any]:
    """`random`, a class in the folder (`linear-q` is `LinearQ`), or `FILE.py:Class`."""
    bind_agents(folder)
    if name.lower() == "random":
        return RandomAgent
    file, _, class_name = name.rpartition(":")
    if file:
        return _class_in_file(Path(file), class_name, folder)
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder} to find {name!r} in. Name yours with --agents DIR.")
    classes = _classes(folder)
    for spelling, (path, class_name) in classes.items():
        if _letters(spelling) == _letters(name):
            return _class_in_file(path, class_name, folder)
    raise unknown_name(f"agent in {folder}", name, ["random", *classes])


def parse_settings(pairs: Iterable[str]) -> dict[str, Any]:
    """`["epsilon=0.1,discount=0.9", "features=mine"]` as a dictionary."""
    settings = {}
    for pair in (part for text in pairs for part in re.split(r",(?=\s*[\w-]+\s*=)", text)):
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not (key and equals and value):
            raise InputError(f"A setting is written KEY=VALUE, such as epsilon=0.1, but this is {pair!r}.")
        key = key.lower().replace("-", "_")
        settings[OTHER_SPELLINGS.get(key, key)] = _value(value)
    return settings


def _value(text: str) -> Any:
    for number in (int, float):
        try:
            return number(text.replace("\N{MINUS SIGN}", "-"))
        except ValueError:
            pass
    return {"true": True, "false": False}.get(text.lower(), text)


def _checked(key: str, value: Any, default: Any) -> Any:
    """A setting must be of its default's kind, and in range."""
    if key in RANGES:
        require_range(key, value, *RANGES[key])
    elif type(default) in (int, bool) and type(value) is not type(default):
        kind = "true or false" if isinstance(default, bool) else "a whole number"
        raise InputError(f"{key} must be {kind}, but it is {value!r}.")
    elif type(default) is int and default > 0:  # a count, such as of rounds or hidden units
        require_range(key, value, 1, 1_000_000)
    elif type(default) is float:
        require_range(key, value, -(10**12), 10**12)
    return value


def _extractor(choice: Any, world: World[Any, Any]) -> Any:
    """`basic` is the usual four on a maze. Elsewhere it is the world's own numbers, once for each action."""
    if callable(choice):
        return choice
    if choice == "basic":
        if isinstance(world, Pacman):
            return basic_features
        return lambda state, action: {
            f"{action} {n}": x for n, x in enumerate([1.0, *world.vector(state)]) if x
        }
    if choice == "one-hot":
        return lambda state, action: {f"{world.to_json(state)} {action}": 1.0}
    if choice not in EXTRACTORS:
        raise unknown_name("set of features", str(choice), ["basic", "one-hot", *EXTRACTORS])
    if not isinstance(world, Pacman):
        raise InputError(f"features={choice} describes Pacman, and {world.name} is not a maze.")
    return _imported(EXTRACTORS[choice])


def _imported(address: str) -> Any:
    module, _, name = address.partition(":")
    try:
        return getattr(import_module(module), name)
    except (ModuleNotFoundError, AttributeError) as error:
        if error.name not in (module, name):
            raise
        raise InputError(f"Cannot find {name} in {module.replace('.', '/')}.py.") from None


def _keywords(kind: Callable[..., Any]) -> dict[str, Any]:
    """A constructor's keywords with their defaults, and its parents' where it passes **keywords on."""
    found: dict[str, Any] = {}
    for ancestor in getattr(kind, "__mro__", [kind]):
        if ancestor is object:
            break
        parameters = inspect.signature(ancestor).parameters.values()
        found = {
            p.name: p.default for p in parameters if p.kind not in (p.VAR_KEYWORD, p.VAR_POSITIONAL)
        } | found
        if not any(p.kind is p.VAR_KEYWORD for p in parameters):
            break
    return found


def _classes(folder: Path) -> dict[str, tuple[Path, str]]:
    """The folder's classes by their names on the command line, found without running any file."""
    found: dict[str, tuple[Path, str]] = {}
    for path in sorted(folder.glob("*.py")):
        if path.stem.isidentifier():
            for name in re.findall(r"\bclass ([A-Z]\w*)\s*[(:\[]", path.read_text("utf-8", "replace")):
                spelling = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "-", name).lower()
                if spelling not in found or _letters(path.stem) == _letters(name):
                    found[spelling] = path, name
    return found


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


def _class_in_file(path: Path, name: str, folder: Path) -> Callable[..., Any]:
    if not path.is_file() or path.suffix != ".py":
        raise InputError(f"There is no Python file {path}.")
    if path.resolve().parent == folder.resolve():
        members = vars(import_module(f"agents.{path.stem}"))
    else:
        from runpy import run_path

        members = run_path(str(path), run_name=f"agents.{path.stem} (outside)")
    if not isinstance(members.get(name), type):
        raise unknown_name(
            f"class in {path}", name, [key for key in members if isinstance(members[key], type)]
        )
    kind: Callable[..., Any] = members[name]
    missing = [
        method for method in ("act", "best_action", "learn", "end_episode") if not hasattr(kind, method)
    ]
    if missing and not hasattr(kind, "sweeps"):
        raise InputError(
            f"{name} is neither a planner (no `sweeps`) nor an agent (no `{'`, `'.join(missing)}`)."
        )
    return kind
