"""`compare`, its statistics and its picture."""

import numpy as np
import pytest
from PIL import Image

from pacman import plot_curves
from pacman.comparing.curves import estimate
from pacman.errors import InputError
from pacman.training import Result
from pacman.views import theme


def test_each_run_is_the_one_that_train_makes(pacman, tmp_path):
    line = "-l tiny -x 60 -n 10 --json"
    data = pacman(
        f"compare -p q-learning -p random --vary epsilon=0.1,0.4 -a alpha=0.5 --seeds 3 --seed 4 {line}"
    )
    rows = {row["label"]: row for row in data.json["agents"]}
    assert list(rows) == ["q-learning,epsilon=0.1", "q-learning,epsilon=0.4", "random"]
    row = rows["q-learning,epsilon=0.4"]
    alone = [pacman(f"train -a epsilon=0.4,alpha=0.5 --seed {seed} {line}").json for seed in (4, 5, 6)]
    for key in ("rounds", "win_rate", "mean_score"):
        assert [run[key] for run in row["runs"]] == [run[key] for run in alone]
    assert row["mean_score"] == estimate([run["mean_score"] for run in alone])._asdict()
    assert [point["games"] for point in row["curve"]] == list(range(2, 61, 2))
    assert not list(tmp_path.iterdir())


def test_a_table_and_a_picture_that_replaces_none(pacman, tmp_path):
    (tmp_path / "compare.png").write_text("mine")
    run = pacman(
        "compare -p random -p linear-q,learning_rate=1,discount=1 -l cart-pole -x 400 -n 5 --seeds 2"
    )
    random, linear = run.out.splitlines()[2:4]
    assert run.status == 0 and "±" in random and "diverged" in linear and "lower learning_rate" in run.err
    assert (tmp_path / "compare.png").read_text() == "mine" and "compare-2.png" in run.out
    with Image.open(tmp_path / "compare-2.png") as picture:
        assert (np.asarray(picture.convert("RGB")) == theme.SKY.light).all(axis=2).sum() > 500


@pytest.mark.parametrize(
    ("code", "expected"), [("1 / 0", "mine.py:5 in learn"), ("__import__('os')._exit(0)", "ended abruptly")]
)
def test_an_agents_fault_stops_every_run(pacman, student, code, expected):
    name = student(f"def learn(self, transition):\n    {code}")
    run = pacman("compare -l tiny -x 100000000 --seeds 1 -p", name, "-p", "random")
    assert run.status == 1 and expected in run.err and "Traceback" not in run.err


def test_prints_in_workers_stay_out_of_the_json(python, student):
    name = student("def end_episode(self):\n    print('done')")
    run = python("-m", "pacman", "compare", "-p", name, "-l", "tiny", "-x", 2, "--seeds", 1, "--json")
    assert run.stdout.startswith('{"world": "tiny"') and run.stderr.split() == ["done", "done"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("", "Missing option"),
        ("-p q-learning --vary epsilom=0.1,0.2", "Did you mean 'epsilon'?"),
        ("-p q-learning --vary epsilon=0.1,nan", "from 0 to 1"),
        ("-p q-learning --vary epsilon=0.1,", "from 0 to 1"),
        ("-p random -a epsilon=0.1", "no setting"),
        ("-p random,epsilon=0.1", "no setting"),
        ("-p random --seeds 0", "--seeds"),
        ("-p random --plot agent.py", ".png"),
        ("-p random --plot a.png -x 0", "training games"),
        ("-p q-learning --vary seed=1,2,3,4,5,6,7,8,9 --vary decay=1,2,3,4,5,6,7,8", "limit of 64"),
    ],
)
def test_bad_input_is_refused_before_any_run(pacman, line, message):
    run = pacman(f"compare {line}")
    assert run.status == 2 and message in run.err


@pytest.mark.parametrize(("n", "t"), [(2, 12.706), (5, 2.776), (11, 2.228), (31, 2.042), (121, 1.980)])
def test_the_margin_follows_the_published_table_of_t(n, t):
    samples = [float(k * k) for k in range(n)]
    assert estimate(samples) == pytest.approx(
        (np.mean(samples), t * np.std(samples, ddof=1) / n**0.5), rel=5e-4
    )


def test_several_seeds_get_a_band_and_one_does_not():
    low, high = ([Result(score + game, 1, False) for game in range(3)] for score in (0, 2))
    (axes,) = plot_curves({"_both $^$": [low, high], "one": low}).axes
    assert [list(line.get_ydata()) for line in axes.lines] == [[1, 2, 3], [0, 1, 2]]
    (band,) = axes.collections
    assert band.get_paths()[0].vertices[:, 1].max() == pytest.approx(3 + 12.706)
    with pytest.raises(InputError, match="same number of games"):
        plot_curves([low, high[:2]])
