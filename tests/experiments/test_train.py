"""`train` and `solve`, as users run them."""

import json
import shutil

import pytest

from pacman import __version__
from pacman.catalog import make_agent, make_world, parse_settings
from pacman.catalog.settings import parse_choices


def outcome(data):
    return {key: value for key, value in data.items() if key != "seconds"}


def test_json_is_the_contract_and_counts_training_rounds(pacman):
    scored = pacman("train -p random -l tiny -n 20 --json").json
    trained = pacman("train -p random -l tiny -x 30 -n 0 --json").json
    assert list(scored) == ["rounds", "seconds", "win_rate", "mean_score"]
    assert 0 <= scored["win_rate"] <= 1 and scored["seconds"] > 0
    assert trained["rounds"] >= 30 and trained["win_rate"] is None and trained["mean_score"] is None


def test_reaching_the_step_limit_is_not_a_win(pacman):
    data = pacman("train -p random -l classic -n 7 --step-limit 2 --json").json
    assert (data["rounds"], data["win_rate"]) == (14, 0)


def test_the_report_shows_learning(pacman):
    out = pacman("train -l tiny -x 1000 -n 50 --best").out
    rows = [line.split() for line in out.splitlines()]
    first, last = (next(row for row in rows if label in row) for label in ("1-200", "801-1,000"))
    assert float(first[3]) < float(last[3])
    assert "50 scored" in out and "best possible" in out


def test_a_seed_fixes_the_run_whatever_the_hash_seed(python, pacman):
    line = "train -p linear-q -l random -g chase -a features=lecture -x 4 -n 4 --json --seed"
    here = outcome(pacman(line, 3).json)
    for hash_seed in ("1", "2"):
        there = python("-m", "pacman", *line.split(), 3, env={"PYTHONHASHSEED": hash_seed})
        assert outcome(json.loads(there.stdout)) == here
    assert outcome(pacman(line, 4).json) != here


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("train -p q-lerning", "Did you mean 'q-learning'?"),
        ("train -l clasic", "Did you mean 'classic'?"),
        ("train -l randm", "Did you mean 'random'?"),
        ("train -l book -g chace", "Did you mean 'chase'?"),
        ("train -a epsilom=0.1", "Did you mean 'epsilon'?"),
        ("train -p linear-q -a features=lectur", "Did you mean 'lecture'?"),
        ("train -p linear-q -a features=lecture -l book", "not a maze"),
        ("train -a epsilon", "KEY=VALUE"),
        ("train -a epsilon=1.5", "from 0 to 1"),
        ("train -a epsilon=nan", "from 0 to 1"),
        ("train -a discount=inf", "from 0 to 1"),
        ("train -a learning_rate=fast", "from 0 to 1"),
        ("train -a seed=nan", "whole number"),
        ("train -p prioritized-sweeping -l book -a threshold=nan", "must be a number"),
        ("train -p model-based -a tries=0.5", "whole number"),
        ("train -p fitted-q -l book -a draws=-1", "from 0 to"),
        ("train -p td-learning -a policy=left", "Python object"),
        ("train -x -1", "--train"),
        ("train -n nan", "--games"),
        ("train --step-limit 0", "--step-limit"),
        ("train -i 5", "planner"),
        ("gridworld -p q-learning -i 5 --json", "planner"),
        ("compare -p random -p q-learning -i 5", "planner"),
        ("compare -p q-learning,epsilon=0 -a epsilon=0.5", "its own value"),
        ("compare -p q-learning -a epsilon=0.5 --vary epsilon=0,1", "both -a and --vary"),
        ("train -l book -g chase", "no ghosts"),
        ("train -l gym:Taxi -g chase", "no ghosts"),
        ("compare -p random -l crawler -g chase", "no ghosts"),
        ("solve -l book -g chase", "no ghosts"),
        ("watch -l book -g chase --json", "no ghosts"),
        ("train -l random:3x3", "width"),
        ("train -l random:9999x9", "width"),
        ("train -l random:big", "random:31x21"),
        ("train -l random,gosts=3", "Did you mean 'ghosts'?"),
        ("train -l random,ghosts=nan", "whole number"),
        ("train -p nowhere.py:Mine", "no Python file"),
        ("train -p mine.py", "mine.py:MyAgent"),
        ("train --agents nowhere", "no folder"),
        ("train -p value-iteration -l cart-pole", "Use a learner"),
        ("solve -l arcade", "too many states"),
        ("solve --discount nan", "from 0 to 1"),
    ],
)
def test_bad_input_names_its_cause(pacman, line, message):
    run = pacman(line)
    assert (run.status, run.out) == (2, "")
    assert message in run.err and "Traceback" not in run.err


def test_settings_may_be_spelt_in_other_ways():
    typed = parse_settings(["Alpha = 0.5,gamma=1", "step-size=\N{MINUS SIGN}2", "greedy=True,features=mine"])
    assert typed == {"learning_rate": 0.5, "discount": 1, "step_size": -2, "greedy": True, "features": "mine"}


def test_settings_may_be_tuples_and_lists():
    typed = parse_settings(["a=(1,-1, 0.5),b=[SF,'F G'],c=None,d=((1,),[])"])
    assert typed == {"a": (1, -1, 0.5), "b": ["SF", "F G"], "c": None, "d": ((1,), [])}
    assert parse_choices(["a=(1,2),(3,4)"]) == {"a": [(1, 2), (3, 4)]}


def test_a_planner_says_that_training_games_teach_it_nothing(pacman):
    assert "learns nothing" in pacman("train -p value-iteration -l book -x 2 -n 1").err


def test_the_version(python):
    assert __version__ in python("-m", "pacman", "--version").stdout


def test_a_class_is_found_in_any_file_and_a_broken_file_stops_no_other(pacman, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/a.py").write_text("class Broken(:\n")
    (tmp_path / "mine/b.py").write_text('"""\nclass Ghost:\n"""\nraise SystemExit')
    (tmp_path / "mine/c.py").write_text("from pacman.baselines import *\nclass Ghost(RandomAgent): pass")
    assert pacman("train -l tiny -n 1 --agents mine -p ghost").status == 0
    assert "a.py:1" in pacman("train --agents mine -p broken").err


def test_a_setting_beats_what_the_world_suggests(root):
    world = make_world("crawler")
    agent = make_agent("Q_Learning", world, {"epsilon": 0.25}, folder=root / "agents")
    assert (agent.epsilon, agent.discount) == (0.25, world.suggested["discount"])


def test_a_new_maze_follows_the_seed_and_its_name_gives_it_again():
    world = make_world("random:31x15,ghosts=5", seed=8)
    assert (world.maze.width, world.maze.height, len(world.maze.ghost_starts)) == (31, 15, 5)
    assert make_world(world.name, seed=0).maze is world.maze
    assert make_world("random:31x15,ghosts=5", seed=9).maze is not world.maze


def test_a_class_in_a_file_plays_and_its_prints_stay_out_of_the_json(pacman, student):
    name = student(
        "def best_action(self, state, actions):\n    print('hm')\n    return '-'", "print('loaded')"
    )
    run = pacman("train -l classic -n 2 --step-limit 3 --json -p", name)
    assert run.json["mean_score"] == -3
    assert run.err.split() == ["loaded", *["hm"] * 6]
    assert "Did you mean 'Mine'?" in pacman("train -p", name.replace(":Mine", ":Mien")).err


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "def learn(self, transition):\n    return 1 / 0",
            ["mine.py:5 in learn", "return 1 / 0", "ZeroDivision"],
        ),
        ("def learn(self, transition)\n    pass", ["mine.py:4", "SyntaxError"]),
        ("def act(self, state, actions):\n    return 'up'", ["chose 'up'", "legal actions"]),
    ],
)
def test_an_error_in_an_agent_shows_only_the_students_lines(pacman, student, body, expected):
    run = pacman("train -l tiny -x 1 -p", student(body))
    assert run.status == 1 and all(text in run.err for text in expected)
    assert "core.py" not in run.err and "Traceback" not in run.err


def test_diverging_weights_stop_training(pacman):
    run = pacman("train -p linear-q -l cart-pole -a learning_rate=1,discount=1 -x 2000 --json")
    assert (run.status, run.out) == (1, "")
    assert "diverging" in run.err and "learning_rate" in run.err


def test_only_the_named_folder_is_used(pacman, root, tmp_path):
    (tmp_path / "mine").mkdir()
    shutil.copy(root / "agents/q_learning.py", tmp_path / "mine")
    assert pacman("train -l tiny -n 1 --agents mine").status == 0
    assert "no agent in mine called 'linear-q'" in pacman("train -p linear-q --agents mine").err


def test_spaces_accents_and_a_terminal_that_is_not_utf8(python, pacman, root, tmp_path):
    folder = tmp_path / "Zoë's öwn work"
    folder.mkdir()
    code = (root / "agents/q_learning.py").read_text("utf-8")
    (folder / "q_learning.py").write_text(code, "utf-8-sig", newline="\r\n")
    maze = shutil.copy(root / "layouts/tiny.lay", folder / "迷路 é.lay")
    arguments = "--agents", folder, "-l", maze, "-x", 50, "--save", folder / "é.json"
    run = python("-m", "pacman", "train", *arguments, env={"PYTHONIOENCODING": "ascii"})
    assert (run.returncode, run.stderr) == (0, "")
    assert run.stdout.splitlines()[1:8] == pacman("train -l tiny -x 50").out.splitlines()[1:8]
    assert pacman("train -l tiny --load", folder / "é.json").status == 0


def test_solve_gives_the_best_score_and_a_planner_earns_it(pacman, tmp_path):
    (tmp_path / "hall.lay").write_text("%%%%%%\n%P ..%\n%%%%%%\n")
    assert pacman("solve -l hall.lay --json").json == {"states": 6, "value": pytest.approx(517)}
    assert "worth 517.00" in pacman("solve -l hall.lay").out
    data = pacman("train -p value-iteration -l hall.lay -n 3 --best --json").json
    assert data["mean_score"] == 517 == pytest.approx(data["best_score"])
