"""A user at a window: real events go through the real loop, on SDL's driver that needs no display."""

import shutil

import pygame
import pytest

from pacman.activities.recipe import Recipe
from pacman.views.canvas import Canvas
from pacman.views.desktop.window import Window
from pacman.views.desktop.worker import Worker


class User:
    def __init__(self, screen, written, patient):
        screen.activity.patient = patient  # wait for the agent in every frame, so that tests do not race it
        self.faults, self._written = [], written
        self.window = Window(screen, Worker(), report=self.faults.append)
        self.resize(640, 360)

    def wait(self, seconds=0.0, frames=1):
        for _ in range(frames):
            self._written.clear()
            self.window.frame(seconds / frames)
        return self

    def until(self, condition, seconds=0.1, frames=400):
        for _ in range(frames):
            if condition():
                return self
            self.wait(seconds)
        raise AssertionError(f"It never happened. The window says: {self.words}")

    def press(self, *names):
        for name in names:
            mod = pygame.KMOD_LCTRL if name.startswith("ctrl+") else 0
            name = name.removeprefix("ctrl+")
            key, typed = (ord(name), name) if len(name) == 1 else (pygame.key.key_code(name), "")
            place = getattr(pygame, f"KSCAN_{name.upper()}", 0)
            for kind in (pygame.KEYDOWN, pygame.KEYUP):
                self._post(kind, key=key, mod=mod, unicode=typed, scancode=place)
            self.wait()
        return self

    def key(self, kind, typed, place, mod=0):
        """One event from a key in any layout."""
        scancode = getattr(pygame, f"KSCAN_{place}")
        key = ord(typed) if typed else getattr(pygame, f"K_{place}")
        self._post(kind, key=key, mod=mod, unicode=typed, scancode=scancode)
        return self.wait()

    def click(self, point, button=1, drag_to=None):
        self._post(pygame.MOUSEBUTTONDOWN, pos=self.canvas.pixel(point), button=button)
        if drag_to:
            self._post(pygame.MOUSEMOTION, pos=self.canvas.pixel(drag_to))
        self._post(pygame.MOUSEBUTTONUP, pos=self.canvas.pixel(drag_to or point), button=button)
        return self.wait()

    def zone(self, name):
        return next(zone.area for zone in self.canvas.zones if zone.name == name)

    def slide(self, name, share):
        track = self.zone(name).inflate(-36, 0)
        return self.click(track.center, drag_to=(track.left + share * track.width, track.centery))

    def resize(self, width, height):
        self.window.window.size = width, height
        return self.wait()

    @property
    def activity(self):
        return self.window.viewer.activity

    @property
    def canvas(self):
        return self.window.viewer.canvas

    @property
    def image(self):
        return self.canvas.surface.image

    def pixels(self):
        return pygame.image.tobytes(self.image, "RGB")

    @property
    def words(self):
        """All that the last frame wrote, apart from what is in cached pictures."""
        return " | ".join(self._written)

    def reading(self, label):
        return self._written[self._written.index(label) + 1]

    def _post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, fields))


@pytest.fixture
def sit_at(monkeypatch, tmp_path):
    """Open a screen in a window, in an empty current folder."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.chdir(tmp_path)
    written, users, write = [], [], Canvas.text

    def noting(canvas, words, *arguments, **keywords):
        written.append(words)
        return write(canvas, words, *arguments, **keywords)

    def open_screen(screen, patient=True):
        users.append(User(screen, written, patient))
        return users[-1]

    monkeypatch.setattr(Canvas, "text", noting)
    yield open_screen
    for user in users:
        user.window.window.destroy()
    pygame.display.quit()


@pytest.fixture
def recipe(root):
    return lambda name, **settings: Recipe(name, settings, folder=root / "agents")


@pytest.fixture
def edited_agents(root, tmp_path):
    """The reference agents, with a line put in at the start of one function."""

    def edit(file, function, line):
        folder = tmp_path / "agents"
        shutil.copytree(
            root / "agents", folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("__pycache__")
        )
        lines = (folder / file).read_text("utf-8").split("\n")
        start = next(n for n, text in enumerate(lines) if f"def {function}(" in text)
        place = next(n for n in range(start, len(lines)) if "BEGIN SOLUTION" in lines[n])
        lines.insert(place, f"        {line}")
        (folder / file).write_text("\n".join(lines), "utf-8")
        return folder, f"agents/{file}:{place + 1}"

    return edit
