"""Changing a gridworld's map and rules."""

from collections.abc import Callable
from math import ceil
from pathlib import Path

from pacman.activities.activity import NewFile
from pacman.compass import Cell
from pacman.worlds.grid import OPEN, WALL, Tile
from pacman.worlds.gridworld import Gridworld

MOST_TYPED = 12  # characters, which also keeps a reward within the limit of a grid file


class GridEditor:
    """Edits apply to the selected cell. `refuse` is told why one cannot be made."""

    def __init__(self, world: Gridworld, discount: float, refuse: Callable[[str], None]) -> None:
        self.name, self.grid = world.name, world.grid
        self.discount, self.noise, self.living_reward = discount, world.noise, world.living_reward
        self.living_reward_reach = max(2, ceil(abs(world.living_reward)))
        self.selected: Cell | None = None
        self.typed: str | None = None  # a reward, while it is being typed
        self.changed = False  # since `world` was last called
        self.edited = False  # ever
        self._original, self._refuse = world, refuse

    def world(self) -> Gridworld:
        """The world as it now stands. A gridworld never changes, so each edit makes a new one."""
        self.changed = False
        world = type(self._original)(self.grid, self.noise, self.living_reward)
        world.name, world.suggested = self.name, {**self._original.suggested, "discount": self.discount}
        return world

    def saved(self) -> NewFile:
        return NewFile(Path(self.name).name, ".grid", f"{self.grid}\n")

    def set_rule(self, name: str, value: float) -> None:
        if getattr(self, name) != value:
            setattr(self, name, value)
            self.changed = self.edited = True

    def select(self, cell: Cell) -> None:
        """Select a cell, or let go of the one that is selected already."""
        inside = 0 <= cell[0] < self.grid.width and 0 <= cell[1] < self.grid.height
        self.selected = cell if inside and cell != self.selected else None

    def select_and_toggle_wall(self, cell: Cell) -> None:
        self.selected = None
        self.select(cell)
        self.toggle_wall()

    def toggle_wall(self) -> None:
        if cell := self._editable():
            self._put(cell, OPEN if self.grid.tile(cell) == WALL else WALL)

    def move_start(self) -> None:
        if cell := self._editable():
            self.grid = self.grid._replace(start=cell)
            self._put(cell, OPEN)

    def begin_typing(self) -> None:
        if self._editable():
            self.typed = ""

    def type(self, sign: str) -> None:
        self.typed = f"{self.typed}{sign}"[:MOST_TYPED]

    def backspace(self) -> None:
        self.typed = (self.typed or "")[:-1]

    def cancel_typing(self) -> None:
        self.typed = None

    def finish_typing(self) -> None:
        typed, self.typed = self.typed, None
        try:
            reward = float(typed.replace("−", "-")) if typed else None
        except ValueError:
            self._refuse(f"{typed} is not a number.")
            return
        if cell := self._editable():
            self._put(cell, OPEN if reward is None else reward)

    def _editable(self) -> Cell | None:
        if self.selected is None:
            self._refuse("Click a cell first.")
        elif self.selected == self.grid.start:
            self._refuse("This is the start. To move it, click another cell and press S.")
        else:
            return self.selected
        return None

    def _put(self, cell: Cell, tile: Tile) -> None:
        self.grid = self.grid.with_tile(cell, tile)
        self.changed = self.edited = True
