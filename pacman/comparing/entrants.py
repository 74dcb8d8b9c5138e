"""Who takes part in a comparison."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from pacman.catalog import agent_class, make_agent, parse_settings, settings_of
from pacman.catalog.settings import parse_choices, split_settings
from pacman.core import World
from pacman.errors import InputError, unknown_name

MOST_ENTRANTS = 64


class Entrant(NamedTuple):
    label: str
    agent: str
    settings: dict[str, Any]


def list_entrants(
    agents: Sequence[str],
    shared: Sequence[str],
    varied: Sequence[str],
    world: World[Any, Any],
    folder: Path,
) -> list[Entrant]:
    """Each agent with each combination of the varied values. A setting goes to the agents that have it."""
    common, choices = parse_settings(shared), parse_choices(varied)
    named = [split_settings(text) for text in agents]
    settable = {name: settings_of(agent_class(name, folder)) for name, _ in named}
    known = dict.fromkeys(key for keys in settable.values() for key in keys)
    for key in common | choices:
        if key not in known:
            raise unknown_name("setting of these agents", key, known)
        if key in common and key in choices:
            raise InputError(f"{key} is given by both -a and --vary. Keep one.")
        if all(key in own or key not in settable[name] for name, own in named):
            raise InputError(
                f"Each agent that takes {key} has its own value, so -a or --vary would do nothing."
            )

    entrants: dict[str, Entrant] = {}
    for name, own in named:
        keys = [key for key in choices if key in settable[name] and key not in own]
        for values in product(*(choices[key] for key in keys)):
            particular = own | dict(zip(keys, values))
            label = name + "".join(f",{key}={value}" for key, value in particular.items())
            chosen = {key: value for key, value in common.items() if key in settable[name]} | particular
            make_agent(name, world, chosen, folder=folder)  # a bad setting is better found now
            entrants[label] = Entrant(label, name, chosen)
            if len(entrants) > MOST_ENTRANTS:
                raise InputError(f"That is more than the limit of {MOST_ENTRANTS} agents and settings.")
    return list(entrants.values())
