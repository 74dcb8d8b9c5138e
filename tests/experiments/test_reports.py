"""What `train` and `compare` give a report: a grid's rules, errors, CSV and a light plot."""

import csv
import sys

import pytest
from PIL import Image

from pacman.views import theme


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture
def in_a_browser(monkeypatch):
    """No process can be started there."""
    monkeypatch.setattr(sys, "platform", "emscripten")
    monkeypatch.setitem(sys.modules, "pacman.comparing.processes", None)


def test_both_commands_take_a_grids_rules(pacman):
    line = "-p value-iteration -l book --noise 0 --living-reward -0.1 -n 3 --json"
    assert pacman(f"train {line}").json["mean_score"] == pytest.approx(1 - 5 * 0.1)
    (row,) = pacman(f"compare {line} -x 0 --seeds 1").json["agents"]
    assert row["mean_score"]["mean"] == pytest.approx(1 - 5 * 0.1)


@pytest.mark.parametrize("command", ["train", "compare"])
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("-l tiny --noise 0", "tiny is not a grid"),
        ("-l crawler --living-reward 1", "crawler is not a grid"),
        ("-l book --noise 2", "from 0 to 1"),
        ("-l book --csv agent.py", "writes a .csv"),
        ("-l crawler --error", "no list of states"),
    ],
)
def test_what_cannot_be_done_is_refused(pacman, in_a_browser, command, line, words):
    run = pacman(f"{command} -p q-learning {line}")
    assert run.status == 2 and words in run.err


def test_the_error_is_measured_against_the_true_values(pacman):
    untaught = pacman("train -p td-learning -l random-walk -n 0 --json").json["error"]
    assert untaught == pytest.approx((sum((s / 10 - 1) ** 2 for s in range(1, 20)) / 19) ** 0.5)
    assert pacman("train -p value-iteration -l book -n 0 --error --json").json["error"] < 1e-9
    assert "error" not in pacman("train -p q-learning -l book -n 0 --json").json


def test_train_writes_each_game_and_replaces_only_its_own_file(pacman, tmp_path):
    (tmp_path / "=1+1.grid").write_text("S _ 1")
    for training in (9, 4):
        data = pacman(f"train -l =1+1.grid -x {training} -n 2 --error --csv out.csv --json").json
    rows = rows_of(tmp_path / "out.csv")
    assert [row["phase"][0] + row["last_game"] for row in rows] == ["t1", "t2", "t3", "t4", "s1", "s2"]
    assert sum(float(row["mean_rounds"]) for row in rows) == data["rounds"]
    assert float(rows[3]["error"]) == data["error"] and rows[0]["world"] == "'=1+1"
    (tmp_path / "out.csv").write_text("agent,my notes\n")
    assert pacman("train -l book --csv out.csv").status == 2
    assert (tmp_path / "out.csv").read_text() == "agent,my notes\n"


def test_value_learners_are_compared_by_their_error(pacman, tmp_path):
    line = "-p td-learning -p direct-evaluation -l book -x 200 -n 1 --seeds 2"
    agents = pacman(f"compare {line} --csv a.csv --plot a.png --json").json["agents"]
    for agent in agents:
        assert agent["error_curve"][-1]["mean"] == agent["error"]["mean"] < agent["error_curve"][0]["mean"]
    scored = [float(row["error"]) for row in rows_of(tmp_path / "a.csv") if row["phase"] == "scored"]
    assert scored == [run["error"] for agent in agents for run in agent["runs"]]
    with Image.open(tmp_path / "a.png") as picture:
        assert picture.convert("RGB").getpixel((0, 0)) == theme.BACKGROUND.light


def test_in_a_browser_compare_prints_its_table_and_draws_nothing(pacman, in_a_browser, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    run = pacman("compare -p q-learning -p random -l tiny -x 5 -n 5 --seeds 2")
    assert run.status == 0 and "±" in run.out and not list(tmp_path.iterdir())
