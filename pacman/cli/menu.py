"""`python -m pacman`, with no command."""

from pathlib import Path

from typer import Context, echo

from pacman.cli import showing
from pacman.cli.program import Version, complain


def menu(context: Context, version: Version = False) -> None:
    if context.invoked_subcommand:
        return
    from pacman.activities.menu import Menu
    from pacman.views.display import display
    from pacman.views.screens.menu import MenuScreen
    from pacman.views.viewer import NoDisplay

    try:
        display(MenuScreen(Menu(Path("agents"), showing.scores_file())), report=complain)
    except NoDisplay:
        echo(
            f"{context.get_help()}\n\nThere is no display to open the menu on. Each view has --record or --text."
        )
