"""What every screen has: a heading, a pace, keys, and a calm way to show an agent's trouble."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import count
from math import inf
from pathlib import Path
from time import perf_counter
from typing import Any

from pygame import FRect

from pacman.catalog import settings_of
from pacman.errors import InputError
from pacman.student_code.messages import describe_fault
from pacman.student_code.tracebacks import unwritten_question
from pacman.views.art import widgets
from pacman.views.art.canvas import Canvas, cut_bottom, cut_top
from pacman.views.art.widgets import GAP, Keys, Slider
from pacman.views.models.backstage import Backstage
from pacman.views.models.pace import Pace
from pacman.views.theme import NIGHT, ORANGE, SKY, brief

PAGE = 1280, 720  # points
WORK_SECONDS = 0.009  # of each frame, for agents
NOTICE_SECONDS = 3.0
SLOW = 1.0  # seconds after which the window says what it is waiting for

Readings = list[tuple[str, str]]

_settings_of: Callable[[Any], dict[str, Any]] = lru_cache(maxsize=8)(settings_of)


class Screen(ABC):
    def __init__(self, title: str, subtitle: str, pace: Pace) -> None:
        self.title, self.subtitle, self.pace = title, subtitle, pace
        self.backstage = Backstage()
        self.clock = 0.0
        self.patient = False  # a recording waits for the agent, and so is the same on every machine
        self.closed = False
        self._notice, self._notice_until = "", 0.0
        self._key_room = 0.0, 0

    @abstractmethod
    def advance(self, seconds: float) -> None:
        """Let time pass. This is not called while the agent is at work."""

    @abstractmethod
    def draw_body(self, canvas: Canvas, area: FRect) -> None: ...

    @abstractmethod
    def own_keys(self) -> list[Keys]: ...

    @abstractmethod
    def readings(self) -> Readings:
        """The figures for the heading."""

    @property
    @abstractmethod
    def finished(self) -> bool:
        """Whether a recording has seen all that there is to see."""

    def toggle_pause(self) -> None:
        self.pace.toggle()

    def step(self) -> None:
        self.pace.step()

    def close(self) -> None:
        self.closed = True

    def all_keys(self) -> list[Keys]:
        return [
            Keys("play" if self.pace.paused else "pause", {"Space": self.toggle_pause}),
            Keys("step", {".": self.step}, repeats=True),
            Keys("speed", {"−": self.pace.slower, "+": self.pace.faster}),
            *self.own_keys(),
            Keys("quit", {"Esc": self.close}),
        ]

    def update(self, seconds: float) -> None:
        self.clock += seconds
        if self.backstage.idle:
            self.advance(seconds)
        self.backstage.wait(None if self.patient else WORK_SECONDS + 0.002)

    def deadline(self) -> float:
        """When a job that could go on for ever should stop for this frame."""
        return inf if self.patient else perf_counter() + WORK_SECONDS

    def notify(self, words: str) -> None:
        self._notice, self._notice_until = words, self.clock + NOTICE_SECONDS

    def save_as_new(self, stem: str, suffix: str, write: Callable[[Path], None]) -> None:
        """Write a file in the current folder, under a name that nothing there has yet."""
        try:
            path = next(path for n in count(1) if not (path := Path(f"{stem}-{n}{suffix}")).exists())
            write(path)
            self.notify(f"Saved {path}")
        except (InputError, OSError) as error:
            self.notify(str(error))

    def draw(self, canvas: Canvas) -> None:
        canvas.surface.fill(NIGHT)
        head, rest = cut_top(canvas.area.inflate(-36, -22), 46, GAP)
        rows = widgets.key_rows(canvas, rest.width, self.all_keys())
        width, most_rows = self._key_room  # a key's meaning may get shorter, and the page must not jump
        self._key_room = rest.width, max(len(rows), most_rows if width == rest.width else 0)
        foot, body = cut_bottom(rest, widgets.KEY_ROW * self._key_room[1], 10)
        speed = "paused" if self.pace.paused else f"{brief(self.pace.speed)}×"
        widgets.header(canvas, head, self.title, self.subtitle, [*self.readings(), ("speed", speed)])
        self.draw_body(canvas, body)
        if fault := self.backstage.fault:
            _draw_fault(canvas, body, fault)
        elif notice := self.notice():
            widgets.toast(canvas, head, notice)
        widgets.key_bar(canvas, foot, rows)

    def notice(self) -> str:
        """A few words for the top of the window."""
        if (delay := self.backstage.delay()) > SLOW:
            line = self.backstage.whereabouts()
            return f"Working for {delay:.0f} s{f', now at {line}' if line else ''}"
        return self._notice if self.clock < self._notice_until else ""


def _draw_fault(canvas: Canvas, area: FRect, fault: BaseException) -> None:
    words = describe_fault(fault).removeprefix("Error: ")
    if unwritten_question(fault):
        advice = "Write it, save the file, and press R."
        widgets.message_card(canvas, area, "This part is yours to write", words, advice, SKY)
    else:
        advice = "Once it is mended, press R to start again with your latest code."
        widgets.message_card(canvas, area, "The agent has stopped", words, advice, ORANGE)


def setting_sliders(agent: Any, *names: str) -> list[Slider]:
    """A slider for each of these settings that the agent has, and that its constructor takes."""
    taken = _settings_of(type(agent))
    return [
        Slider(name.replace("_", " "), getattr(agent, name), partial(_change_setting, agent, name))
        for name in names
        if name in taken and isinstance(getattr(agent, name, None), int | float)
    ]


def _change_setting(agent: Any, name: str, value: float) -> None:
    """A rate that decays is worked out anew from its first value, so that has to change in proportion."""
    if hasattr(agent, f"first_{name}"):
        now, first = getattr(agent, name), getattr(agent, f"first_{name}")
        setattr(agent, f"first_{name}", value * first / now if now else value)
    setattr(agent, name, value)
