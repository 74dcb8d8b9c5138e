"""The engine: worlds to learn in, and the loop that runs an agent in them. Start reading at `core.py`.

What a script usually needs can be imported from here: `from pacman import make_world, make_agent, train`.
"""

from __future__ import annotations

from pacman._internal import notebook

__version__ = "0.2.0"

TYPE_CHECKING = False  # type checkers take this name as true, and it spares importing `typing`

if TYPE_CHECKING:
    from pacman.catalog import make_agent, make_world
    from pacman.planning import mdp_of, plan
    from pacman.saving import load_agent, save_agent
    from pacman.student_code.messages import plain_errors
    from pacman.training import evaluate, mean_score, train, win_rate
    from pacman.views.curves import plot_curves
    from pacman.views.notebook import show_game

__all__ = [
    "evaluate",
    "load_agent",
    "make_agent",
    "make_world",
    "mdp_of",
    "mean_score",
    "plain_errors",
    "plan",
    "plot_curves",
    "save_agent",
    "show_game",
    "train",
    "win_rate",
]


def _png_of(thing: object) -> bytes | None:
    from pacman.views.notebook import png_of

    return png_of(thing)


notebook.draw = _png_of

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """Import each name when it is first used, so that `import pacman` costs nothing."""
        from importlib import import_module

        if name in __all__:
            for home in (
                "training",
                "catalog",
                "planning",
                "saving",
                "student_code.messages",
                "views.curves",
                "views.notebook",
            ):
                if hasattr(module := import_module(f"pacman.{home}"), name):
                    return getattr(module, name)
        raise AttributeError(f"module 'pacman' has no attribute {name!r}")
