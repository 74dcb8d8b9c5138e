"""What `import pacman` sets up for a notebook. It must load on any Python, to be told that it is too old."""

from __future__ import annotations

from collections.abc import Callable
from time import time

STARTED = time()  # an agent's file that is newer has been edited while the notebook ran

# How states, worlds and plans draw themselves, although the engine knows nothing of the views: `pacman/__init__.py`
# puts the views' function here. It returns a PNG, or None for Jupyter to show text.
draw: Callable[[object], bytes | None]
