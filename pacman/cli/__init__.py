"""The command line: one module a command. Each imports heavy libraries only when it runs."""

import os
from importlib import import_module

from pacman.cli.requirements import requires

COMMANDS = ("play", "watch", "train", "gridworld", "replay", "solve", "fit", "compare")

THREAD_SETTINGS = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


def use_one_thread() -> None:
    """Call this before numpy loads. Our matrices are so small that its threads only get in each other's way."""
    for name in THREAD_SETTINGS:
        os.environ.setdefault(name, "1")


@requires("typer")
def main() -> None:
    from pacman.cli.menu import menu
    from pacman.cli.program import new_program, run_program, running_agents

    use_one_thread()
    app = new_program("Play Pacman, train agents, and watch them learn. With no command, it opens a menu.")
    app.callback(invoke_without_command=True)(menu)
    for name in COMMANDS:
        app.command(name)(running_agents(getattr(import_module(f"pacman.cli.{name}"), name)))
    run_program(app)
