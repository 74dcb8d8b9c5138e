"""What a back end talks to. It reports keys and the pointer as they happen, and then for each frame:

viewer.update(seconds)
viewer.activity.jobs.work()
viewer.draw(surface)
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from pacman.activities.activity import Activity, NewFile
from pacman.errors import InputError
from pacman.views.art.widgets import Action
from pacman.views.canvas import Canvas, Surface, Zone, scale_for
from pacman.views.geometry import Point
from pacman.views.screens.base import Screen

PAGE = 1280, 720  # points
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.04
SAME_KEY = {"=": "+", "-": "−", "_": "−", ",": "."}


class Key(NamedTuple):
    """A key by two names: a sign such as "R", or Space, Esc, Enter, Backspace, Home, End, ←, ↑, ↓ or →."""

    typed: str  # what it gives in the user's layout
    place: str  # what the key in its place gives on a US keyboard
    control: bool = False  # Ctrl or Cmd is down


class Viewer:
    """`save` stores a file, and returns the name that it got."""

    def __init__(self, screen: Screen[Any], save: Callable[[NewFile], str]) -> None:
        self.screen, self._save = screen, save
        self.canvas: Canvas | None = None  # the last that was drawn
        self._dragged: Zone | None = None
        self._held: tuple[str, Action, float] | None = None  # a key, what it does, and when it next repeats

    @property
    def activity(self) -> Activity:
        activity: Activity = self.screen.activity
        return activity

    def update(self, seconds: float) -> None:
        activity = self.activity
        if self._held and activity.clock >= self._held[2] and activity.jobs.idle:
            place, action, _ = self._held
            self._held = place, action, activity.clock + REPEAT_EVERY
            self._follow(action())
        activity.update(seconds)

    def draw(self, surface: Surface, notice: str = "") -> None:
        """A back end's own notice takes the place of the activity's."""
        self.canvas = Canvas(surface, scale_for(surface.size, PAGE))
        self.screen.draw(self.canvas, notice or self.activity.notice)

    def key_down(self, key: Key) -> None:
        name = key.typed.upper() if len(key.typed) == 1 else key.typed
        cap = f"Ctrl+{name}" if key.control else SAME_KEY.get(name, name)
        for keys in self.screen.all_keys():
            if action := keys.actions.get(cap):
                self._held = (key.place, action, self.activity.clock + REPEAT_AFTER) if keys.repeats else None
                self._follow(action())
                return

    def key_up(self, key: Key) -> None:
        if self._held and self._held[0] == key.place:
            self._held = None

    def pointer_down(self, pixel: Point, secondary: bool = False) -> None:
        """A touch or a mouse button. `secondary` is the right one."""
        point = self._point(pixel)
        for zone in reversed(self.canvas.zones if self.canvas else []):
            if zone.secondary == secondary and zone.area.holds(point):
                self._dragged = zone if zone.draggable else None
                self._follow(zone.press(point))
                return

    def pointer_move(self, pixel: Point) -> None:
        if self._dragged:
            self._dragged.press(self._point(pixel))

    def pointer_up(self) -> None:
        self._dragged = None

    def _point(self, pixel: Point) -> Point:
        scale = self.canvas.scale if self.canvas else 1
        return pixel[0] / scale, pixel[1] / scale

    def _follow(self, outcome: object) -> None:
        """An action may hand back a file to be saved."""
        if isinstance(outcome, NewFile):
            try:
                self.activity.notify(f"Saved {self._save(outcome)}")
            except (InputError, OSError) as error:
                self.activity.notify(str(error))
