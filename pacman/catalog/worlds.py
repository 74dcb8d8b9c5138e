"""The world that `-l` names, and the one list of built-in worlds."""

import re
from pathlib import Path
from typing import Any

from pacman._internal.files import find_layout, layout_names, read_text
from pacman._internal.maps import is_foreign_grid, is_maze
from pacman.catalog.settings import split_settings
from pacman.errors import InputError, unknown_name
from pacman.game.ghosts import GHOST_KINDS
from pacman.game.world import Pacman
from pacman.worlds.base import BaseWorld
from pacman.worlds.cart_pole import CartPole
from pacman.worlds.corridors import MaxBias, RandomWalk, ShortCorridor
from pacman.worlds.crawler import Crawler
from pacman.worlds.double_pole import DoublePole
from pacman.worlds.dribbling import Dribbling
from pacman.worlds.gridworld import Gridworld
from pacman.worlds.levitation import Levitation
from pacman.worlds.mountain_car import MountainCar
from pacman.worlds.slot_car import SlotCar
from pacman.worlds.steering import Steering
from pacman.worlds.suspension import Suspension
from pacman.worlds.testbed import Testbed
from pacman.worlds.textbook_grids import CliffWalk, DynaMaze, FourByFour

# The registry of worlds that need no file. Each gets its `-l` name, its Gymnasium id and the contract test from here.
WORLDS: list[type[BaseWorld[Any, Any]]] = [
    Crawler,
    CartPole,
    Dribbling,
    SlotCar,
    DoublePole,
    Suspension,
    Steering,
    Levitation,
    Testbed,
    FourByFour,
    CliffWalk,
    MaxBias,
    RandomWalk,
    DynaMaze,
    MountainCar,
    ShortCorridor,
]
MAZE_SETTINGS = ("seed", "ghosts", "capsules")


def make_world(
    name: str | Path,
    *,
    ghosts: str = "random",
    step_limit: int | None = None,
    seed: int = 0,
    noise: float | None = None,
    living_reward: float | None = None,
) -> BaseWorld[Any, Any]:
    """A built-in world, a maze or grid file, a new maze (`random`), or a Gymnasium one (`gym:ID`).

    `ghosts` is their kind, and the seed chooses the new maze. Only a grid takes `noise` and `living_reward`.
    """
    name, ghosts = str(name), ghosts.lower()
    if ghosts not in GHOST_KINDS:
        raise unknown_name("kind of ghost", ghosts, GHOST_KINDS)
    world = _named_world(name, ghosts, step_limit, seed)
    if ghosts != "random" and not isinstance(world, Pacman):
        raise InputError(f"{world.name} is not a maze, so it has no ghosts to {ghosts}. Leave out -g.")
    return world if noise is None and living_reward is None else _with_rules(world, noise, living_reward)


def _with_rules(world: BaseWorld[Any, Any], noise: float | None, living_reward: float | None) -> Gridworld:
    if not isinstance(world, Gridworld):
        raise InputError(f"{world.name} is not a grid. Only a grid takes --noise and --living-reward.")
    noise = world.noise if noise is None else noise
    living_reward = world.living_reward if living_reward is None else living_reward
    changed = type(world)(world.grid, noise, living_reward, world.step_limit)
    changed.name = world.name
    return changed


def _named_world(name: str, ghosts: str, step_limit: int | None, seed: int) -> BaseWorld[Any, Any]:
    built_in = {kind.name: kind for kind in WORLDS}
    if name.lower() in built_in:
        world = built_in[name.lower()].for_run(seed)
        world.step_limit = step_limit or world.step_limit
        return world
    if re.match(r"random($|[:,])", name, re.IGNORECASE):
        return _new_maze(name, ghosts, step_limit, seed)
    if name.lower().startswith("gym:"):
        return _gym_world(name[len("gym:") :], step_limit)
    try:
        path = find_layout(name, ".lay", ".grid", ".board")
    except InputError:
        known = [*layout_names(".lay", ".grid"), *built_in, "random", "gym:ID"]
        raise unknown_name("world or file", name, known) from None
    if _is_grid(path):
        return Gridworld(path, step_limit=step_limit)
    return Pacman(path, ghosts, step_limit)


def _is_grid(path: Path) -> bool:
    """A suffix such as .txt does not say, and pacai's .board is used for both kinds."""
    if path.suffix.lower() in (".grid", ".csv", ".tsv"):
        return True
    text = read_text(path)
    return is_foreign_grid(text) if path.suffix.lower() == ".lay" else not is_maze(text)


def _new_maze(text: str, ghosts: str, step_limit: int | None, seed: int) -> Pacman:
    """`random`, `random:31x21`, or `random:31x21,ghosts=4,capsules=6,seed=7`."""
    from pacman.game.generator import generate_maze

    name, settings = split_settings(text)
    size = re.fullmatch(r"random(?::\s*(\d{1,9})\s*[x×]\s*(\d{1,9}))?", name, re.IGNORECASE)
    if not size:
        raise InputError(f"A new maze is written like random:31x21,ghosts=4, but this is {text!r:.100}.")
    for key, value in settings.items():
        if key not in MAZE_SETTINGS:
            raise unknown_name("setting of a new maze", key, MAZE_SETTINGS)
        if type(value) is not int:
            raise InputError(f"{key} of a new maze must be a whole number, but it is {value!r:.60}.")
    seed = settings.pop("seed", seed)
    sides = {"width": int(size[1]), "height": int(size[2])} if size[1] else {}
    world = Pacman(generate_maze(seed, **sides, **settings), ghosts, step_limit)
    spelt = "".join(f",{key}={value}" for key, value in {**settings, "seed": seed}.items())
    world.name = f"random:{world.maze.width}x{world.maze.height}{spelt}"  # as -l, it gives this maze again
    return world


def _gym_world(text: str, step_limit: int | None) -> BaseWorld[Any, Any]:
    """`FrozenLake-v1`, or `FrozenLake-v1,is_slippery=false`."""
    from pacman.worlds.gym_world import GymWorld

    name, settings = split_settings(text)
    return GymWorld(name, step_limit=step_limit, settings=settings)
