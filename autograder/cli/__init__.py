"""The grader's command line. With no command it grades; each other command has a module of its own."""

from importlib import import_module

from pacman.cli.requirements import requires

COMMANDS = {
    "submit": "submit",
    "handout": "handout",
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
        app.command(command)(getattr(import_module(f"autograder.cli.{name}"), name))
    run_program(app)
