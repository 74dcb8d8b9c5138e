"""The command line: one module a command. Each imports heavy libraries only when it runs."""

from importlib import import_module

from pacman.cli.requirements import requires

COMMANDS = ("play", "watch", "train", "gridworld", "replay", "solve", "fit", "compare")


@requires("typer")
def main() -> None:
    from pacman.cli.program import new_program, run_program

    app = new_program("Play Pacman, train agents, and watch them learn.")
    for name in COMMANDS:
        app.command(name)(getattr(import_module(f"pacman.cli.{name}"), name))
    run_program(app)
