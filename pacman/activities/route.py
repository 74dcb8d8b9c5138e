"""Where a policy leads on a grid. Nothing moves."""

from pacman.activities.activity import Activity
from pacman.activities.pace import Pace
from pacman.activities.sheet import Sheet


class Route(Activity):
    def __init__(self, sheet: Sheet, caption: str, title: str) -> None:
        super().__init__("Your route", title, Pace(1))
        self.sheet, self.caption = sheet, caption

    def advance(self, seconds: float) -> None:
        pass

    @property
    def finished(self) -> bool:
        return True
