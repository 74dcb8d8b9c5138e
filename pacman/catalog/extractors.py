"""The feature extractor that `-a features=NAME` names."""

from importlib import import_module
from typing import Any

from pacman.core import Extractor, Features, World
from pacman.errors import InputError, unknown_name
from pacman.game.world import Pacman

FOR_MAZES = {
    "basic": ("pacman.game.features", "basic_features"),
    "lecture": ("pacman.game.features", "lecture_features"),
    "mine": ("agents.features", "my_features"),
}


def make_extractor(choice: Any, world: World[Any, Any]) -> Extractor[Any, Any]:
    """`basic` is the usual four on a maze. Elsewhere it is the world's own numbers, once for each action."""

    def vector_features(state: Any, action: Any) -> Features:
        return {f"{action} {n}": x for n, x in enumerate([1.0, *world.vector(state)]) if x}

    def one_hot_features(state: Any, action: Any) -> Features:
        return {f"{world.to_json(state)} {action}": 1.0}

    if callable(choice):
        own: Extractor[Any, Any] = choice
        return own
    name = str(choice).lower()
    if name == "one-hot":
        return one_hot_features
    if name not in FOR_MAZES:
        raise unknown_name("set of features", str(choice), [*FOR_MAZES, "one-hot"])
    if isinstance(world, Pacman):
        return _imported(*FOR_MAZES[name])
    if name != "basic":
        raise InputError(f"features={name} describes Pacman, and {world.name} is not a maze.")
    return vector_features


def _imported(module: str, name: str) -> Extractor[Any, Any]:
    try:
        extractor: Extractor[Any, Any] | None = getattr(import_module(module), name, None)
    except ModuleNotFoundError as error:
        if error.name not in (module, "agents"):
            raise
        extractor = None
    if extractor is None:
        raise InputError(f"Cannot find {name} in {module.replace('.', '/')}.py.")
    return extractor
