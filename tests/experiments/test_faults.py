"""Agents that are broken in ordinary ways. Every command names the student's line, and shows none of ours."""

import errno
import json
import shutil
import sys
from textwrap import dedent

import pytest

from pacman.errors import InputError
from pacman.game.replay import load_replay

LEARNING = ["train -l tiny -x 2 -n 1", "watch -l tiny -x 2 --json", "gridworld -x 2 --record g.png"]
PLANNING = ["train -l book -n 1", "gridworld --json", "gridworld --record g.png"]


@pytest.mark.parametrize("command", LEARNING)
@pytest.mark.parametrize(
    ("code", "line", "words"),
    [
        ("def learn(self, transition):\n    sys.exit(0)", "5 in learn", "may not quit Python"),
        ("def learn(self, transition):\n    raise EOFError", "5 in learn", "input()"),
        ("def learn(self):\n    pass", "4 in learn", "takes 1 positional argument"),
        ("def act(self, state, actions):\n    pass", "4 in act", "chose None"),
        ("def best_action(self, state, actions):\n    return 'up'", "4 in ", "chose 'up'"),
        ("def q_value(self, state, action):\n    return math.nan", "4 in q_value", "it is nan"),
    ],
)
def test_a_broken_learner(pacman, student, command, code, line, words):
    if "best_action" in code:
        code += "\nact = best_action"
    run = pacman(command, "-p", student(code, "import math, sys"))
    assert run.status == 1 and words in run.err
    assert f"mine.py:{line}" in run.err and "agents/mine.py" not in run.err


def test_ctrl_c_says_where_the_agent_was(pacman, student):
    run = pacman("train -x 1 -p", student("def learn(self, transition):\n    raise KeyboardInterrupt"))
    assert run.status == 130 and "mine.py:5 in learn" in run.err and "Ctrl-C" in run.err


@pytest.mark.parametrize("command", PLANNING)
@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return None", "should `yield`"),
        ("return dict.fromkeys(mdp.states(), 0.0)", "should `yield`"),
        ("yield None", "Is a `return` missing?"),
        ("yield {}", "(0, 2) has none"),
        ("yield dict.fromkeys(map(str, mdp.states()), 0.0)", "(0, 2) has none"),
        ("yield dict.fromkeys(mdp.states())", "but it is None"),
        ("yield from (dict.fromkeys(mdp.states(), x) for x in (1.0, float('nan')))", "but it is nan"),
        ("yield ArrayValues(mdp.states(), numpy.zeros(3))", "an array of 12 values"),
        ("yield ArrayValues(mdp.states(), numpy.full(12, -numpy.inf))", "but it is -inf"),
    ],
)
def test_a_broken_planner(pacman, tmp_path, command, body, words):
    head = "import numpy\nfrom pacman.sparse import ArrayValues\nclass Mine:\n    def sweeps(self, mdp):\n"
    (tmp_path / "mine.py").write_text(f"{head}        {body}\n")
    run = pacman(command, "-p", "mine.py:Mine")
    assert run.status == 1 and run.err.startswith("mine.py:4 in sweeps") and words in run.err


@pytest.fixture
def agents(root, tmp_path):
    """A copy of the reference agents, with code added to the end of one file."""

    def add(file, code):
        folder = shutil.copytree(root / "agents", tmp_path / "agents")
        with (folder / file).open("a", encoding="utf-8") as text:
            text.write(dedent(code))
        return folder

    return add


@pytest.mark.parametrize(
    "command", ["train -x 30 -n 1 -p fitted-q", "train -x 1 -p linear-q", "watch --json -p linear-q"]
)
@pytest.mark.parametrize(
    ("result", "words"), [("{'far': float('inf')}", "The feature 'far'"), ("None", "dictionary of features")]
)
def test_a_bad_feature_is_named(pacman, agents, command, result, words):
    folder = agents("features.py", f"def my_features(state, action):\n    return {result}\n")
    run = pacman(f"{command} -l tiny -a features=mine --agents", folder)
    assert run.status == 1 and "in my_features" in run.err and words in run.err


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("def gradient_step(*given): pass", "in gradient_step"),
        ("def squared_error(*given): pass", "in squared_error"),
        ("LeastSquares.fit = lambda *given: None", "array of 2 numbers"),
        ("del gradient_step", "no attribute 'gradient_step'"),
    ],
)
def test_a_broken_fit(pacman, agents, code, words):
    run = pacman("fit --agents", agents("least_squares.py", code))
    assert run.status == 1 and words in run.err


def test_a_saved_game_replaces_only_a_saved_game(pacman, tmp_path):
    assert pacman("train -l tiny -n 0 --save agent.json").status == 0
    saved = (tmp_path / "agent.json").read_bytes()
    run = pacman("watch -l tiny --json --load agent.json --save-game agent.json")
    assert run.status == 2 and "will not be replaced" in run.err
    assert (tmp_path / "agent.json").read_bytes() == saved
    for maze in ("tiny", "small"):
        assert pacman(f"watch -p random -l {maze} --json --save-game game.json").status == 0
    assert len(json.loads((tmp_path / "game.json").read_text())["layout"]) > 5


@pytest.mark.parametrize(
    "command",
    ["watch --json --save-game {}.json", "watch --record {}.png", "compare -p random --plot {}.png"],
)
@pytest.mark.parametrize("name", ["folder", "file/inside", "long" * 100])
def test_an_output_that_cannot_be_written_is_refused_before_training(pacman, tmp_path, command, name):
    (tmp_path / "file").touch()
    for suffix in ("json", "png"):
        (tmp_path / f"folder.{suffix}").mkdir()
    run = pacman(f"{command.format(name)} -x 100000000")
    assert run.status == 2 and "Cannot write" in run.err


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("gridworld --discount 1 --living-reward 1 --json", "had not settled after 10,000 sweeps"),
        ("gridworld -p q-learning --manual --text", "--manual needs a window"),
        ("gridworld --cell 1,2 --json", "--cell needs a window"),
        ("gridworld --q-values --text", "--q-values needs a window"),
        ("gridworld -p td-learning -x 2 --compare --text", "--compare needs a window"),
        ("gridworld --speed 2 --text", "--speed has no effect"),
        ("watch -l tiny --speed 2 --json", "--speed has no effect"),
        ("gridworld -i 1 --speed 2 --record lab.png", "--speed has no effect"),
        ("gridworld -p random -x 1 --discount 0.5 --record lab.png", "random takes no discount"),
        ("watch -l tiny --text", "untrained: add -x"),
    ],
)
def test_a_result_that_could_mislead_comes_with_a_word_of_warning(pacman, command, words):
    run = pacman(command)
    assert run.status == 0 and words in run.out + run.err


def test_only_classes_that_can_play_are_suggested(pacman):
    choices = pacman("train -p nobody").err.partition("The choices are: ")[2].strip(".\n").split(", ")
    assert {"q-learning", "linear-q", "value-iteration", "model-based", "td-learning"} <= set(choices)
    assert not {"model", "rules", "least-squares"} & set(choices)


def test_weights_need_not_be_plain_numbers(pacman, student):
    code = "def end_episode(self):\n    self.weights = {'N': numpy.ones(3), 'S': numpy.ones(3)}"
    assert pacman("train -l tiny -x 2 -n 1 -p", student(code, "import numpy")).status == 0


@pytest.mark.parametrize("name", ["book.grid", "tiny.lay"])
def test_a_layout_saved_as_txt_is_the_same_world(pacman, root, tmp_path, name):
    shutil.copy(root / "layouts" / name, tmp_path / "mine.txt")
    assert pacman("solve --json -l mine.txt").json == pacman(f"solve --json -l {name}").json is not None


def test_a_full_disk_is_said_plainly(pacman, monkeypatch):
    def write(text):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(sys.stdout, "write", write)
        run = pacman("train -l tiny -n 1")
    assert (run.status, run.err) == (2, "Error: The disk is full.\n")


def test_a_saved_game_with_an_endless_number_is_refused(tmp_path):
    (tmp_path / "game.json").write_text("9" * 5_000)
    with pytest.raises(InputError, match="number too long"):
        load_replay(tmp_path / "game.json")
