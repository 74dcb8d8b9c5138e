"""Worlds and agents by name, as the command line's `-l`, `-p` and `-a` ask for them."""

from pacman.catalog.agents import make_agent, settings_of
from pacman.catalog.classes import agent_class, agent_names
from pacman.catalog.settings import parse_settings
from pacman.catalog.worlds import make_world

__all__ = ["agent_class", "agent_names", "make_agent", "make_world", "parse_settings", "settings_of"]
