"""Saving trained agents as plain JSON, and loading them without running or importing anything."""

from pacman.saving.agents import load_agent, save_agent
from pacman.saving.runs import Saver, resume

__all__ = ["Saver", "load_agent", "resume", "save_agent"]
