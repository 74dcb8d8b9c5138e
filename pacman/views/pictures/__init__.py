"""The picture of each world. Every module here is found, and says with `picture_of` which world it draws."""

from collections.abc import Callable
from importlib import import_module
from pkgutil import iter_modules
from typing import Any, NamedTuple, TypeVar

from pacman.activities.moves import snapshot
from pacman.views.canvas import Canvas, Surface, scale_for
from pacman.views.geometry import Rect
from pacman.views.theme import BACKGROUND

STILL_SIZE = 640, 400


class Moment(NamedTuple):
    """A moment in the step between two states."""

    phase: float = 1.0  # from 0 to 1. At the end of an episode it runs on, for anything that then fades.
    action: Any = None  # the one that is being taken, if any
    clock: float = 0.0  # in seconds, for what moves all the time

    @property
    def share(self) -> float:
        """How much of the step has gone by."""
        return min(self.phase, 1.0)


W = TypeVar("W")
Painter = Callable[[Canvas, Rect, W, W, Moment], None]  # it gets the world before the step, and after

_painters: dict[type, Painter[Any]] = {}


def picture_of(kind: type[W]) -> Callable[[Painter[W]], Painter[W]]:
    """Mark the function that draws a kind of world, and its subclasses."""
    return lambda painter: _painters.setdefault(kind, painter)


def draw_world(canvas: Canvas, area: Rect, before: Any, after: Any, moment: Moment) -> None:
    painter = next(_painters[kind] for kind in type(after).__mro__ if kind in _painters)
    with canvas.clipped(area):
        painter(canvas, area, before, after, moment)


def draw_still(surface: Surface, world: Any, state: Any, light: bool = False) -> None:
    """Fill a surface with a world at a state."""
    canvas, still = Canvas(surface, scale_for(surface.size, STILL_SIZE), light), snapshot(world, state)
    canvas.box(canvas.area, BACKGROUND)
    draw_world(canvas, canvas.area, still, still, Moment())


for module in iter_modules(__path__):
    import_module(f"{__name__}.{module.name}")
