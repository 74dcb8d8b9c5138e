"""The hook by which states, gridworlds and plans draw themselves in a notebook."""

from importlib import import_module


def drawn(thing: object) -> bytes | None:
    """A PNG. The views are looked up only when Jupyter asks, so the engine itself never needs them."""
    png: bytes | None = import_module("pacman.views.notebook").png_of(thing)
    return png
