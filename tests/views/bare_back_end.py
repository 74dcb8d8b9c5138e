"""A back end like a browser's: no pygame, pillow or threads, and drawing calls that are sent on as JSON.

It goes through every screen, presses every key and touches every zone, and prints what each wrote.
"""

import _thread
import json
import sys
import threading
from itertools import count
from pathlib import Path

from pacman.activities.difference import Difference
from pacman.activities.menu import Menu
from pacman.views.screens.difference import DifferenceScreen
from pacman.views.screens.menu import MenuScreen
from pacman.views.viewer import Key, Viewer
from pacman.worlds.grid import parse_grid

calls, numbers = [], count()


class ListSurface:
    def __init__(self, size):
        self.size, self.number = size, next(numbers)

    @classmethod
    def new(cls, size, colour, clear):
        return cls(size)

    @classmethod
    def from_rgb(cls, size, pixels):
        assert len(pixels) == 3 * size[0] * size[1]
        return cls(size)

    @staticmethod
    def measure(words, size, bold):
        return len(words) * size // 2, size

    def resized(self, size, smooth):
        return ListSurface(size)

    def paste(self, other, top_left):
        calls.append(["paste", self.number, other.number, top_left])

    def __getattr__(self, name):
        assert name in ("clip", "box", "disc", "polygon", "trace", "text")
        return lambda *arguments: calls.append([name, self.number, *arguments])


def save(file):
    Path(f"{file.stem}-1{file.suffix}").write_text(file.text)
    return file.stem


def frame(viewer):
    calls.clear()
    viewer.update(0.2)
    viewer.activity.jobs.work()
    viewer.draw(ListSurface((640, 360)))
    if viewer.activity.jobs.fault:
        raise viewer.activity.jobs.fault
    return [call[2] for call in json.loads(json.dumps(calls)) if call[0] == "text"]


def use(viewer):
    title = frame(viewer) and viewer.activity.title
    for zone in viewer.canvas.zones:
        if zone.draggable or zone.name in ("cell", "maze"):
            viewer.pointer_down(viewer.canvas.pixel(zone.area.center))
            viewer.pointer_up()
    for cap in [cap for keys in viewer.screen.all_keys() for cap in keys.actions if cap not in ("E", "Esc")]:
        name = cap.removeprefix("Ctrl+")
        viewer.key_down(key := Key(name, name, name != cap))
        frame(viewer)
        viewer.key_up(key)
    print(json.dumps({"title": title, "words": frame(viewer), "numpy": "numpy" in sys.modules}))
    viewer.key_down(Key("Esc", "Esc"))
    frame(viewer)


def forbidden(*arguments):
    raise AssertionError("There are no threads here.")


def main(folder, *visits):
    assert not {"pygame", "PIL", "matplotlib"} & set(sys.modules)
    sys.modules.update(dict.fromkeys(["pygame", "PIL", "matplotlib"]))
    threading.Thread.start = _thread.start_new_thread = forbidden
    difference = Difference(parse_grid("S 1"), {(0, 0): 1}, {(0, 0): 2}, "sweep")
    use(Viewer(DifferenceScreen(difference), save, len))
    menu = Menu(Path(folder), Path("scores.json"))
    viewer = Viewer(MenuScreen(menu), save, len)
    for visit in visits:
        for attribute, name in zip(("modes", "places", "agents"), visit.split()):
            column = getattr(menu, attribute)
            menu.choose(column, column.names.index(name))
        frame(viewer)
        viewer.key_down(Key("Enter", "Enter"))
        use(viewer)


if __name__ == "__main__":
    main(*sys.argv[1:])
