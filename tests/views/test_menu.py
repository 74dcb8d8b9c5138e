import shlex
import shutil
import sys
from pathlib import Path

import pytest

from pacman._internal.files import layout_names
from pacman.activities.menu import MODES, Menu
from pacman.catalog import agent_names
from pacman.catalog.worlds import WORLDS
from pacman.cli import main
from pacman.student_code.progress import MARKS, Mark, note_marks
from pacman.views.screens.menu import MenuScreen


@pytest.fixture
def menu(sit_at, root):
    shutil.copytree(root / "agents", "agents", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(root / "assignment.toml", ".")
    return sit_at(MenuScreen(Menu(Path("agents"), Path("scores.json"))))


def choose(user, name):
    return user.click(user.zone(name).center)


def test_every_world_and_agent_is_on_offer(menu):
    offered = choose(menu, "Watch").activity
    assert set(offered.places.names) == {*layout_names(".lay", ".grid"), *(w.name for w in WORLDS), "random"}
    assert offered.agents.names == agent_names(Path("agents"))


@pytest.mark.parametrize("mode", [mode.name for mode in MODES[:-1]])
def test_a_choice_opens_what_its_command_does_and_esc_comes_back(menu, mode, monkeypatch):
    front = choose(menu, mode).press("right", "down", "g", "l").activity
    opened = menu.press("return").activity
    assert menu.canvas.light
    assert menu.press("escape").wait().activity is front
    assert not menu.faults

    shown = []
    monkeypatch.setattr(
        "pacman.views.display.display", lambda screen, *_, **__: shown.append(screen.activity)
    )
    monkeypatch.setattr("pacman.cli.showing.scores_file", lambda: Path("scores.json"))
    monkeypatch.setattr(sys, "argv", shlex.split(front.command)[2:])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert (type(shown[0]), shown[0].title, shown[0].subtitle) == (
        type(opened),
        opened.title,
        opened.subtitle,
    )


def test_the_agent_suits_the_world_until_one_is_chosen(menu):
    front = choose(menu, "Watch").activity
    for place, agent in (("cart-pole", "neural-q"), ("crawler", "q-learning"), ("tiny", "linear-q")):
        front.choose(front.places, front.places.names.index(place))
        assert front.agents.chosen == agent
    front.choose(front.agents, front.agents.names.index("random"))
    assert menu.press("left", "up").activity.agents.chosen == "random"


def test_a_saved_game_can_be_replayed(menu):
    assert "no saved game" in choose(menu, "Replay").press("return").words
    choose(menu, "Play").press("return", "left").wait(0.3).press("ctrl+s", "escape").wait()
    assert "game-1.json" in choose(menu, "Replay").press("return").activity.subtitle


def test_a_choice_that_cannot_work_is_explained(menu):
    front = choose(menu, "Watch").activity
    for column, name in ((front.agents, "value-iteration"), (front.places, "crawler")):
        front.choose(column, column.names.index(name))
    menu.press("return").until(lambda: "Use a learner" in menu.words, frames=5_000)
    assert "Start" in menu.press("escape").wait().words


def test_it_shows_which_questions_are_done(menu):
    folder = Path("agents")
    note_marks(folder, {"value-iteration": Mark(8, 8), "puzzles": Mark(1, 6)})
    note_marks(folder, {"puzzles": Mark(4, 6), "td-learning": Mark(6, 6)})
    (folder / "td_learning.py").write_text("raise NotImplementedError('not written yet: td-learning')")
    for row in (
        "✓ | 8/8 | value-iteration",
        "✗ | 4/6 | puzzles",
        "to write | td-learning",
        "to grade | linear-q",
    ):
        assert row in menu.wait(3).words
    assert menu.reading("questions done") == "1 of 15"
    (folder / MARKS).write_text('{"format": 1, "marks": [3]}')
    assert menu.wait(3).reading("questions done") == "0 of 15"
