"""The one event loop. It turns keys and clicks into a screen's actions, and draws sixty frames a second."""

import os
import sys
from collections.abc import Callable
from typing import Any

import pygame
from pygame import Event

from pacman.compass import EAST
from pacman.errors import InputError
from pacman.views.art.canvas import Canvas, Point, Zone
from pacman.views.art.scenes import draw_scene
from pacman.views.art.sprites import pacman_sprite
from pacman.views.art.widgets import Action
from pacman.views.frames import SIZE
from pacman.views.models.moves import shot_of
from pacman.views.models.pace import usual_rate
from pacman.views.screens.base import PAGE, Screen
from pacman.views.theme import NIGHT

FRAMES_A_SECOND = 60
LONGEST_FRAME = 0.1  # seconds. After a hitch, a game does not leap ahead.
REPEAT_AFTER, REPEAT_EVERY = 0.35, 0.04
INSTEAD = "Use --record FILE.png or FILE.gif to get a picture, or --text to draw in the terminal."
CAPS = {
    pygame.K_SPACE: "Space",
    pygame.K_ESCAPE: "Esc",
    pygame.K_RETURN: "Enter",
    pygame.K_KP_ENTER: "Enter",
    pygame.K_BACKSPACE: "Backspace",
    pygame.K_HOME: "Home",
    pygame.K_END: "End",
    pygame.K_LEFT: "←",
    pygame.K_UP: "↑",
    pygame.K_DOWN: "↓",
    pygame.K_RIGHT: "→",
}
SAME_KEY = {"=": "+", "-": "−", "_": "−", ",": "."}

Report = Callable[[BaseException], None]


class NoDisplay(InputError):
    pass


def show(screen: Screen, instead: str = INSTEAD, report: Report = lambda fault: None) -> None:
    """Run a screen in a window until it is closed. `report` is told of each fault as it happens."""
    screen.backstage.wait(1)  # a misspelt name or setting is refused before any window opens
    if isinstance(screen.backstage.fault, InputError):
        raise screen.backstage.fault
    Window(screen, instead, report).run()


def _open(title: str, size: tuple[int, int], instead: str) -> pygame.Window:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows stretches and blurs it
    chosen = os.environ.get("SDL_VIDEODRIVER")
    try:
        if sys.platform == "linux" and not (
            chosen or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
        ):
            raise pygame.error
        pygame.display.init()
        if pygame.display.get_driver() in ("offscreen", "dummy") and not chosen:  # SDL's own last resorts
            raise pygame.error
        width, height = pygame.display.get_desktop_sizes()[0]
        fit = min(1, 0.95 * width / size[0], 0.9 * height / size[1])
        size = round(size[0] * fit), round(size[1] * fit)
        window = pygame.Window(f"{title} - pacman-rl", size, resizable=True, allow_high_dpi=True)
    except pygame.error:
        raise NoDisplay(f"There is no display to open a window on. {instead}") from None
    window.minimum_size = 480, 270
    window.set_icon(pacman_sprite(64, EAST, 3))
    return window


class Window:
    def __init__(
        self,
        screen: Screen,
        instead: str = INSTEAD,
        report: Report = lambda fault: None,
    ) -> None:
        self.screen = screen
        self.window = _open(f"{screen.title} {screen.subtitle}", PAGE, instead)
        self.canvas = Canvas(self.window.get_surface(), PAGE)
        self._report = report
        self._reported: BaseException | None = None
        self._dragged: Zone | None = None
        self._held: tuple[int, Action, float] | None = None  # a key, what it does, and when it next repeats
        self._full_screen = False

    def run(self) -> None:
        clock, usual_interval = pygame.Clock(), sys.getswitchinterval()
        sys.setswitchinterval(0.0002)  # drawing often lets go of the interpreter, and must soon get it back
        try:
            while not self.screen.closed:
                self.frame(min(clock.tick(FRAMES_A_SECOND) / 1000, LONGEST_FRAME))
        finally:
            sys.setswitchinterval(usual_interval)
            self.close()

    def close(self) -> None:
        self.window.destroy()
        pygame.display.quit()

    def frame(self, seconds: float) -> None:
        for event in pygame.event.get():
            self._handle(event)
        self._repeat_held_key()
        self.screen.update(seconds)
        if (fault := self.screen.backstage.fault) and fault is not self._reported:
            self._reported = fault
            self._report(fault)
        self.canvas = Canvas(self.window.get_surface(), PAGE)
        self.screen.draw(self.canvas)
        self.window.flip()

    def _handle(self, event: Event) -> None:
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.screen.close()
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11:
            self._full_screen = not self._full_screen
            if self._full_screen:
                self.window.set_fullscreen(desktop=True)
            else:
                self.window.set_windowed()
        elif event.type == pygame.KEYDOWN:
            self._press(event)
        elif event.type == pygame.MOUSEBUTTONDOWN:
            point = self._point(event)
            for zone in reversed(self.canvas.zones):
                if zone.button == event.button and zone.area.collidepoint(point):
                    self._dragged = zone if zone.draggable else None
                    zone.press(point)
                    break
        elif event.type == pygame.MOUSEMOTION and self._dragged:
            self._dragged.press(self._point(event))
        elif event.type == pygame.MOUSEBUTTONUP:
            self._dragged = None

    def _press(self, event: Event) -> None:
        cap = _cap(event)
        for keys in self.screen.all_keys():
            if action := keys.actions.get(cap):
                self._held = (event.key, action, self.screen.clock + REPEAT_AFTER) if keys.repeats else None
                action()
                return

    def _repeat_held_key(self) -> None:
        if self._held:
            key, action, due = self._held
            if not pygame.key.get_pressed()[key]:
                self._held = None
            elif self.screen.clock >= due and self.screen.backstage.idle:
                self._held = key, action, self.screen.clock + REPEAT_EVERY
                action()

    def _point(self, event: Event) -> Point:
        """Where the mouse is, in points. On a dense display its own units are not pixels."""
        points_a_unit = self.canvas.area.width / self.window.size[0]
        return event.pos[0] * points_a_unit, event.pos[1] * points_a_unit


def _cap(event: Event) -> str:
    """The name of a key, as the row of keys spells it."""
    if event.key in CAPS:
        return CAPS[event.key]
    plain = chr(event.key).upper() if 0 < event.key < 128 else ""
    if getattr(event, "mod", 0) & (pygame.KMOD_CTRL | pygame.KMOD_GUI):
        return f"Ctrl+{plain}"
    typed: str = getattr(event, "unicode", "").upper() or plain
    return SAME_KEY.get(typed, typed)


class Monitor:
    """A bare window for a loop that someone else owns, such as Gymnasium's `human` mode."""

    def __init__(self, title: str = "World") -> None:
        self._window: pygame.Window | None = _open(title, SIZE, "Ask for RGB arrays instead.")
        self._clock = pygame.Clock()

    def show(self, world: Any, state: Any) -> None:
        """Draw a state, and wait as long as one step usually takes. Once the window is closed, do nothing."""
        if self._window and any(
            event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event in pygame.event.get()
        ):
            self.close()
        if self._window:
            canvas, shot = Canvas(self._window.get_surface(), SIZE), shot_of(world, state)
            canvas.surface.fill(NIGHT)
            draw_scene(canvas, canvas.area, shot, shot)
            self._window.flip()
            self._clock.tick(usual_rate(world))

    def close(self) -> None:
        if self._window:
            self._window.destroy()
            self._window = None
