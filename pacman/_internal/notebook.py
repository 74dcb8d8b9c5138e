"""How states, worlds and plans draw themselves in a notebook, although the engine knows nothing of the views."""

from collections.abc import Callable

# Returns a PNG, or None for Jupyter to show text. `pacman/__init__.py` puts the views' function here.
draw: Callable[[object], bytes | None]
