"""Saving trained agents as plain JSON, and loading them without running or importing anything."""

from pacman.saving.agents import load_agent, save_agent
from pacman.saving.runs import Saver, open_agent, resume

__all__ = ["Saver", "load_agent", "open_agent", "resume", "save_agent"]
