"""Three gridworlds from the examples of Sutton and Barto's "Reinforcement Learning: An Introduction".

Each brings its own rules: no move slips. As in every gridworld here, leaving by an exit is a step of its own.
"""

from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING

from pacman.core import Outcome
from pacman.worlds.grid import Grid, parse_grid
from pacman.worlds.gridworld import END, GridState, Gridworld

if TYPE_CHECKING:
    from pacman.sparse import SparseMDP


class TextbookGrid(Gridworld):
    """A gridworld with a map and a living reward of its own. A win is reaching any exit."""

    drawing: str  # its rows, with a / between them
    usual_reward = -1.0  # for a move

    def __init__(
        self,
        grid: Grid | str | Path | None = None,
        noise: float = 0.0,
        living_reward: float | None = None,
        step_limit: int | None = None,
    ) -> None:
        grid = grid or parse_grid(self.drawing.replace("/", "\n"))
        living_reward = self.usual_reward if living_reward is None else living_reward
        super().__init__(grid, noise, living_reward, step_limit or 5_000)

    def won(self) -> bool:
        return self.state == END


class FourByFour(TextbookGrid):
    """Example 4.1: reach either corner."""

    name = "four-by-four"
    drawing = "0 _ _ _ / _ _ _ _ / _ _ _ _ / S _ _ 0"
    suggested = MappingProxyType({"discount": 1.0, "epsilon": 0.1})


class CliffWalk(TextbookGrid):
    """Example 6.6: a move into a cell with a number below 0 pays that number, and leads back to the start."""

    name = "cliff-walk"
    drawing = f"{'_ ' * 12}/" * 3 + f"S {'-100 ' * 10} 0"
    suggested = MappingProxyType({"discount": 1.0, "epsilon": 0.1, "learning_rate": 0.5})

    def _outcomes_by_action(self, state: GridState) -> dict[str, list[Outcome[GridState]]]:
        rules = super()._outcomes_by_action(state)
        return {action: list(map(self._with_fall, outcomes)) for action, outcomes in rules.items()}

    def _with_fall(self, outcome: Outcome[GridState]) -> Outcome[GridState]:
        end = outcome.next_state
        if isinstance(end, str) or isinstance(tile := self.grid.tile(end), str) or tile >= 0:
            return outcome
        return Outcome(outcome.probability, self.start, tile)

    def sparse(self) -> "SparseMDP":
        from pacman.sparse import listed_form

        return listed_form(self)


class DynaMaze(TextbookGrid):
    """Nothing pays but the goal. As in example 8.1, there are 47 open cells and the shortest way takes 14 moves."""

    name = "dyna-maze"
    drawing = """
        _ _ _ _ # _ _ _ 1
        _ _ _ _ # _ _ # _
        S _ _ _ # _ _ _ _
        _ _ _ _ # _ # _ _
        _ _ _ _ _ _ _ _ _
        _ _ # _ _ _ _ _ _
    """
    usual_reward = 0.0
    suggested = MappingProxyType({"discount": 0.95, "epsilon": 0.1, "learning_rate": 0.1})
