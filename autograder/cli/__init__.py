"""The grader's command line. With no command it grades; each other command has a module of its own."""

from importlib import import_module
from pathlib import Path

from pacman.cli.requirements import requires
from pacman.errors import InputError

COMMANDS = {
    "submit": "submit",
    "update": "update",
    "contest": "contest",
    "handout": "handout",
    "site": "site",
    "class": "grade_class",
    "gradescope": "gradescope",
    "record": "record",
}


@requires("typer", "numpy", "psutil")  # a worker that lacked one of the last two would blame the student
def main() -> None:
    from autograder.cli.grade import grade
    from pacman.cli.program import new_program, run_program

    app = new_program("Grade the agents. Exits with 0 on full marks, 1 on lost points and 2 on bad input.")
    app.callback(invoke_without_command=True)(grade)
    for command, name in COMMANDS.items():
        if Path(__file__).with_name(f"{name}.py").exists():
            app.command(command)(getattr(import_module(f"autograder.cli.{name}"), name))
        else:  # a handout has no instructor's tools
            anything = {"allow_extra_args": True, "ignore_unknown_options": True}
            app.command(command, hidden=True, add_help_option=False, context_settings=anything)(_left_out)
    run_program(app)


def _left_out() -> None:
    raise InputError(
        "This command needs the master copy: the instructor's repository, which has the answers."
    )
