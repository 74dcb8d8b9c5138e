"""The four commands as users type them, with no display."""

import json
import sys
from io import StringIO

import pytest
from PIL import Image

from pacman.cli import main
from pacman.game.replay import load_replay


@pytest.fixture
def pacman(root, monkeypatch, capsys):
    """Run a command in this process, and return its exit status, output and errors."""
    monkeypatch.chdir(root)
    for name in ("FORCE_COLOR", "TTY_COMPATIBLE"):
        monkeypatch.delenv(name, raising=False)

    def run(line, *more, typed=""):
        monkeypatch.setattr(sys, "argv", ["pacman", *line.split(), *map(str, more)])
        monkeypatch.setattr(sys, "stdin", StringIO(typed))
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def corridor(tmp_path):
    (tmp_path / "corridor.lay").write_text("%%%%%%\n%P...%\n%%%%%%\n")
    return tmp_path / "corridor.lay"


def recorded(root, name):
    return [json.loads(line) for line in (root / "tests" / "data" / name).read_text().splitlines()]


def test_replay_prints_the_recorded_rounds(pacman, root, tmp_path):
    for game in recorded(root, "games.jsonl")[::15]:
        (tmp_path / "game.json").write_text(json.dumps(game))
        _, output, _ = pacman("replay --json", tmp_path / "game.json")
        expected = [{key: each[key] for key in ("reward", "pacman", "ghosts")} for each in game["rounds"]]
        assert list(map(json.loads, output.splitlines())) == expected


@pytest.mark.parametrize("planner", ["value-iteration", "q-value-iteration"])
def test_gridworld_prints_rows_of_values(pacman, planner):
    _, output, _ = pacman(f"gridworld -p {planner} -i 2 --discount 0.5 --noise 0 --living-reward -1 --json")
    assert json.loads(output) == {"values": [[-1.5, -1.5, -0.5, 1], [-1.5, None, -1.5, -1], [-1.5] * 4]}


@pytest.mark.parametrize("learner", ["q-learning", "td-learning", "model-based"])
def test_gridworld_prints_a_learners_values(pacman, learner):
    rows = json.loads(pacman(f"gridworld -p {learner} -x 400 --json")[1])["values"]
    assert rows[0][3] == pytest.approx(1, abs=0.05)
    assert rows[1][1] is None


def test_json_needs_no_views_and_holds_none_of_an_agents_prints(python, edited_agents):
    folder, _ = edited_agents("value_iteration.py", "sweep", "print('hello')")
    for command in ("gridworld -i 2", "watch -l book -p value-iteration"):
        done = python("-X", "importtime", "-m", "pacman", *command.split(), "--json", "--agents", folder)
        assert json.loads(done.stdout)
        assert "hello" in done.stderr
        assert "pacman.views" not in done.stderr


def test_a_window_with_no_display_says_what_to_use_instead(python, tmp_path):
    done = python("-m", "pacman", "play")
    assert done.returncode == 2
    assert done.stderr.startswith("Error: There is no display")
    assert "--record" in done.stderr
    assert "--text" in done.stderr
    assert "gridworld" in python("-m", "pacman").stdout
    assert python("-m", "pacman", "play", "--record", tmp_path / "start.png").returncode == 0
    assert Image.open(tmp_path / "start.png").size == (1280, 720)


def test_gridworld_text_has_values_and_arrows(pacman):
    assert pacman("gridworld --text")[1].splitlines()[0].split() == [
        "0.64",
        ">",
        "0.74",
        ">",
        "0.85",
        ">",
        "[1.00]",
    ]


def test_a_large_grid_is_a_heat_map_in_text_too(pacman):
    lines = pacman("gridworld -l rooms -p q-value-iteration -i 20 --text")[1].splitlines()
    assert len(lines) == 61
    assert "@" in "".join(lines[:-1])


def test_a_game_in_the_terminal_is_saved_and_replayed(pacman, corridor, tmp_path):
    saved = tmp_path / "won.json"
    _, output, _ = pacman("play --text -l", corridor, "--save-game", saved, typed="wDxd\nd")
    assert "Round 3, score 527. Won!" in output
    assert load_replay(saved).end.won
    assert "%%  P . . %%" in pacman("replay --text", saved)[1]
    assert pacman("replay", saved, "--record", tmp_path / "won.gif")[0] == 0
    assert Image.open(tmp_path / "won.gif").n_frames >= 6


def test_watch_agrees_with_train_in_every_form(pacman, tmp_path):
    line = "-l tiny -x 60 -n 2 --seed 4"
    mean = json.loads(pacman(f"train {line} --json")[1])["mean_score"]
    games = list(map(json.loads, pacman(f"watch {line} --json")[1].splitlines()))
    assert sum(game["score"] for game in games) / 2 == mean
    assert f"mean score of {mean:,.1f}" in pacman(f"watch {line} --text")[1]
    assert f"mean score of {mean:,.1f}" in pacman(f"watch {line} --record", tmp_path / "end.png")[1]


def test_watch_starts_from_a_saved_agent(pacman, tmp_path):
    saved = tmp_path / "agent.json"
    pacman("train -l crawler -x 30 -n 0 --save", saved)
    assert json.loads(pacman("watch -l crawler --json --load", saved)[1])["won"]


def test_the_same_command_records_the_same_gif(pacman, tmp_path):
    for name in ("a.gif", "b.GIF"):
        assert pacman("gridworld -i 3 --record", tmp_path / name)[0] == 0
    assert (tmp_path / "a.gif").read_bytes() == (tmp_path / "b.GIF").read_bytes()
    assert Image.open(tmp_path / "a.gif").n_frames >= 4


def test_recordings_come_in_the_light_theme(pacman, tmp_path):
    for path in (tmp_path / "a.png", tmp_path / "a.gif"):
        assert pacman("gridworld -i 1 --light --large-text --record", path)[0] == 0
        assert Image.open(path).convert("RGB").getpixel((0, 0)) == pytest.approx((255, 255, 255), abs=4)


def test_a_failing_agent_is_reported_and_nothing_is_recorded(pacman, edited_agents, tmp_path):
    folder, place = edited_agents("value_iteration.py", "backup", "raise KeyError('oops')")
    status, _, errors = pacman("gridworld --agents", folder, "--record", tmp_path / "lab.png")
    assert status == 1
    assert place in errors
    assert "Traceback" not in errors
    assert not (tmp_path / "lab.png").exists()


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("gridworld --discount nan --json", "discount must be"),
        ("gridworld --noise 2", "noise must be"),
        ("gridworld --cell 4,0", "--cell is X,Y"),
        ("gridworld -p random --json", "no values"),
        ("gridworld -p value-iterashun", "Did you mean 'value-iteration'"),
        ("gridworld --text --json", "Choose one"),
        ("watch --record film.mp4", ".png or a .gif"),
        ("watch --speed nan", "--speed must be"),
        ("watch -a epsilon=7", "epsilon must be"),
        ("watch -l crawler --save-game game.json", "is for Pacman"),
        ("watch -l crawler -p value-iteration", "Use a learner"),
        ("play --save-game agents/q_learning.py", "writes a .json"),
        ("play -l book", "needs a maze"),
        ("play --arcade -l tiny", "does not go with --arcade"),
        ("play -x 5", "Name one with --race"),
        ("play --race q-learning -l crawler", "A race needs a maze"),
        ("play --race q-lerning", "Did you mean"),
        ("play -l crawler --text", "is for a plain game"),
        ("gridworld -x 5", "are for a learner"),
        ("gridworld -x 5 --json", "are for a learner"),
        ("gridworld -p q-learning -i 5", "A learner takes -x"),
        ("watch -i 5", "A learner takes -x"),
        ("gridworld --discount 0.5 -a discount=0.6", "disagree"),
        ("replay nowhere.json", "Cannot read"),
    ],
)
def test_bad_input_is_refused_before_any_window_opens(pacman, monkeypatch, line, said):
    monkeypatch.setattr("pacman.views.desktop.window.Window", None)
    status, output, errors = pacman(line)
    assert (status, output) == (2, "")
    assert said in errors
