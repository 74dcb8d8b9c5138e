"""As pacman/__init__.py beside this folder, for a file whose first import is from `agents`."""

import pacman  # noqa: F401
