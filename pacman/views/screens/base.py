"""What every screen has: a heading, a row of keys, and a calm way to show an agent's trouble."""

from abc import ABC, abstractmethod
from functools import partial
from typing import Any, Generic, TypeVar

from pacman.activities.activity import Activity
from pacman.activities.tuning import is_tunable, tune
from pacman.compass import EAST, NORTH, SOUTH, WEST
from pacman.student_code.messages import describe_fault
from pacman.student_code.tracebacks import unwritten_question
from pacman.views.art import widgets
from pacman.views.art.widgets import GAP, Keys, Slider
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, cut_bottom, cut_top
from pacman.views.theme import BACKGROUND, ORANGE, SKY, brief

ARROWS = {"←": WEST, "↑": NORTH, "↓": SOUTH, "→": EAST}

Readings = list[tuple[str, str]]
Shown = TypeVar("Shown", bound=Activity)


class Screen(ABC, Generic[Shown]):
    def __init__(self, activity: Shown) -> None:
        self.activity = activity
        self._key_room = 0.0, 0

    @abstractmethod
    def draw_body(self, canvas: Canvas, area: Rect) -> None: ...

    @abstractmethod
    def own_keys(self) -> list[Keys]: ...

    @abstractmethod
    def readings(self) -> Readings:
        """The figures for the heading."""

    def all_keys(self) -> list[Keys]:
        activity, pace = self.activity, self.activity.pace
        return [
            Keys("play" if pace.paused else "pause", {"Space": activity.toggle_pause}),
            Keys("step", {".": activity.step}, repeats=True),
            Keys("speed", {"−": pace.slower, "+": pace.faster}),
            *self.own_keys(),
            Keys("quit", {"Esc": activity.close}),
        ]

    def draw(self, canvas: Canvas, notice: str) -> None:
        activity = self.activity
        canvas.box(canvas.area, BACKGROUND)
        head, rest = cut_top(canvas.area.inflate(-36, -22), 46, GAP)
        rows = widgets.key_rows(canvas, rest.width, self.all_keys())
        width, most_rows = self._key_room  # a key's meaning may get shorter, and the page must not jump
        self._key_room = rest.width, max(len(rows), most_rows if width == rest.width else 0)
        foot, body = cut_bottom(rest, widgets.KEY_ROW * self._key_room[1], 10)
        speed = "paused" if activity.pace.paused else f"{brief(activity.pace.speed)}×"
        widgets.header(canvas, head, activity.title, activity.subtitle, [*self.readings(), ("speed", speed)])
        self.draw_body(canvas, body)
        if fault := activity.jobs.fault:
            _draw_fault(canvas, body, fault)
        elif notice:
            widgets.toast(canvas, head, notice)
        widgets.key_bar(canvas, foot, rows)


def setting_sliders(agent: Any, *names: str) -> list[Slider]:
    return [
        Slider(name.replace("_", " "), getattr(agent, name), partial(tune, agent, name))
        for name in names
        if is_tunable(agent, name)
    ]


def _draw_fault(canvas: Canvas, area: Rect, fault: BaseException) -> None:
    words = describe_fault(fault).removeprefix("Error: ")
    if unwritten_question(fault):
        advice = "Write it, save the file, and press R."
        widgets.message_card(canvas, area, "This part is yours to write", words, advice, SKY)
    else:
        advice = "Once it is mended, press R to start again with your latest code."
        widgets.message_card(canvas, area, "The agent has stopped", words, advice, ORANGE)
