"""Changing an agent's settings while it runs."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from pacman.catalog import settings_of

_settings_of: Callable[[Any], dict[str, Any]] = lru_cache(maxsize=8)(settings_of)


def is_tunable(agent: Any, name: str) -> bool:
    """Whether the agent has this number, and its constructor takes it."""
    return name in _settings_of(type(agent)) and isinstance(getattr(agent, name, None), int | float)


def tune(agent: Any, name: str, value: float) -> None:
    """A rate that decays is worked out anew from its first value, so that has to change in proportion."""
    if hasattr(agent, f"first_{name}"):
        now, first = getattr(agent, name), getattr(agent, f"first_{name}")
        setattr(agent, f"first_{name}", value * first / now if now else value)
    setattr(agent, name, value)
