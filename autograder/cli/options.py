"""The options that several of the grader's commands share."""

from pathlib import Path
from typing import Annotated

from typer import Option

from pacman.errors import InputError

Questions = Annotated[
    list[str] | None,
    Option(
        "-q",
        "--question",
        metavar="NAME",
        help="A question's name or number, `core`, or QUESTION/CHECK. Repeatable.",
    ),
]
Preset = Annotated[
    str | None, Option(metavar="NAME", help="Set other questions: `core`, `mini`, `textbook` or `all`.")
]
AgentsFolder = Annotated[
    Path | None, Option("--agents", metavar="DIR", help="The folder of agents.  [default: agents]")
]
AssignmentFile = Annotated[
    Path | None, Option("--assignment", metavar="FILE", help="Another assignment.toml than the kit's own.")
]


def agents_folder(chosen: Path | None) -> Path:
    """The folder that was named; or else agents/ here, or beside autograder.py when run from elsewhere."""
    beside = Path(__file__).parents[2] / "agents"
    elsewhere = not Path("agents").is_dir() or Path.cwd() == beside  # which holds an agents/ of no agents
    folder = chosen or (beside if beside.is_dir() and elsewhere else Path("agents"))
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder} to grade. Name yours with --agents DIR.")
    return folder
