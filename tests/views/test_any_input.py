"""Whatever keys are pressed and wherever the mouse goes, at any size of window, no view breaks."""

from functools import partial
from pathlib import Path
from random import Random

import pytest

from pacman.activities.arcade import Arcade
from pacman.activities.drive import Drive
from pacman.activities.lab import Lab
from pacman.activities.play import Play
from pacman.activities.race import Race
from pacman.activities.watch import Watch
from pacman.catalog import make_world
from pacman.views.screens.arcade import ArcadeScreen
from pacman.views.screens.drive import DriveScreen
from pacman.views.screens.lab import LabScreen
from pacman.views.screens.play import PlayScreen
from pacman.views.screens.race import RaceScreen
from pacman.views.screens.watch import WatchScreen

KEYS = [
    *"wasdeqftcrblxg.-=05",
    "space",
    "return",
    "left",
    "right",
    "up",
    "down",
    "home",
    "end",
    "ctrl+s",
    "f1",
]
SIZES = [(480, 270), (480, 900), (1100, 270), (640, 360)]
SCREENS = {
    "arcade": lambda recipe: ArcadeScreen(Arcade(Path("scores.json"))),
    "race": lambda recipe: RaceScreen(Race(partial(make_world, "tiny"), recipe("q-learning"), 5)),
    "drive": lambda recipe: DriveScreen(Drive(make_world("cart-pole"))),
    "play": lambda recipe: PlayScreen(Play(make_world("ambush"))),
    "watch": lambda recipe: WatchScreen(Watch(partial(make_world, "tiny"), recipe("linear-q"), 20, 3)),
    "robot": lambda recipe: WatchScreen(Watch(partial(make_world, "dribbling"), recipe("q-learning"))),
    "planner": lambda recipe: LabScreen(Lab(make_world("bridge"), recipe("prioritized-sweeping"))),
    "learner": lambda recipe: LabScreen(Lab(make_world("book"), recipe("q-learning"))),
}


@pytest.mark.parametrize("name", SCREENS)
def test_random_input_breaks_nothing(sit_at, recipe, name):
    user, rng = sit_at(SCREENS[name](recipe), patient=False), Random(name)
    for _ in range(90):
        area, luck = user.canvas.area, rng.random()
        points = [(rng.uniform(0, area.width), rng.uniform(0, area.height)) for _ in range(2)]
        if luck < 0.5:
            user.press(rng.choice(KEYS))
        elif luck < 0.8:
            user.click(points[0], rng.choice([1, 1, 3]), drag_to=points[1])
        elif luck < 0.85:
            user.resize(*rng.choice(SIZES))
        else:
            user.wait(0.3)
    user.activity.patient = True
    assert not user.wait().faults
