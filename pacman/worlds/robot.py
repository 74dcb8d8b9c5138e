"""What the machines share, from the crawler to the cart-pole."""

from typing import Any, TypeVar

from pacman.worlds.base import SimpleWorld

RobotState = TypeVar("RobotState", bound=tuple[float, ...])
Point = tuple[float, float]


class Robot(SimpleWorld[RobotState, str]):
    """A world whose state is a named tuple of numbers."""

    def from_json(self, data: Any) -> RobotState:
        return type(self.state)(*data)
