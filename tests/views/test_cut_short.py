"""However a training episode ends, the learner is told so once."""

from functools import partial

import pytest

from pacman.activities.lab import Lab
from pacman.activities.recipe import Recipe
from pacman.activities.watch import Watch
from pacman.catalog import make_world
from pacman.views.screens.lab import LabScreen
from pacman.views.screens.watch import WatchScreen

COUNTER = """
from pacman.baselines import RandomAgent

class Counter(RandomAgent):
    steps, lengths = 0, ()

    def learn(self, transition):
        self.steps += 1

    def end_episode(self):
        self.steps, self.lengths = 0, (*self.lengths, self.steps)
"""


@pytest.fixture
def counter(tmp_path):
    (tmp_path / "counter.py").write_text(COUNTER)
    return Recipe("counter", folder=tmp_path)


@pytest.mark.parametrize("key", ["t", "r", "escape"])
def test_in_watch(sit_at, counter, key):
    user = sit_at(WatchScreen(Watch(partial(make_world, "book"), counter)))
    agent = user.activity.games.agent
    user.press(key, "escape")
    assert agent.lengths == (1,)


@pytest.mark.parametrize(
    "interrupt",
    [
        lambda user: user.slide("noise", 0.5),
        lambda user: user.slide("discount", 0.5),
        lambda user: user.click(user.zone("cell").center, button=3),
        lambda user: user.press("r"),
        lambda user: user.press("escape"),
    ],
    ids=["noise", "discount", "wall", "restart", "quit"],
)
def test_in_the_lab(sit_at, counter, interrupt):
    user = sit_at(LabScreen(Lab(make_world("book"), counter, episodes=0))).press("up", "up")
    agent = user.activity.bench.trial.agent
    assert interrupt(user).wait() and agent.lengths == (2,)
    user.press("escape")
    assert agent.lengths == (2,)
