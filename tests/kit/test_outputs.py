"""Every output takes the place of an earlier one of its kind, and of no other file."""

import sys

import pytest
from PIL import Image

windows = pytest.mark.skipif(sys.platform != "win32", reason="other systems allow this")

COMMANDS = {
    "results.json": "autograder.py -q td-learning --results",
    "submission.zip": "autograder.py submit --assignment {folder}/lab.toml --out",
    "game.png": "-m pacman watch -p random -l tiny --record",
    "game.gif": "-m pacman watch -p random -l tiny --step-limit 3 --record",
    "game.json": "-m pacman watch -p random -l tiny --json --save-game",
    "agent.json": "-m pacman train -p q-learning -l tiny -x 1 -n 1 --save",
    "curves.pdf": "-m pacman compare -p q-learning -l tiny -x 5 -n 1 --seeds 1 --plot",
}


@pytest.mark.parametrize("name", COMMANDS)
def test_only_the_kits_own_file_is_replaced(python, tmp_path, name):
    (tmp_path / "lab.toml").write_text("[questions]\ntd-learning = 1")
    command, path = [word.format(folder=tmp_path) for word in COMMANDS[name].split()], tmp_path / name
    assert [python(*command, path).returncode for _ in range(2)] == [0, 0]

    if path.suffix in (".png", ".gif", ".pdf"):
        Image.new("RGB", (4, 4)).save(path)
    else:
        path.write_text('{"score": 1, "format": 1}')
    theirs = path.read_bytes()
    done = python(*command, path)
    assert (done.returncode, "will not be replaced" in done.stderr, path.read_bytes()) == (2, True, theirs)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(f"{'x' * 300}.json", id="too long"),
        *(pytest.param(name, marks=windows) for name in ("run-12:30.json", "why?.json", "Q:/results.json")),
    ],
)
def test_a_name_that_the_system_forbids_is_refused_before_the_work(python, tmp_path, name):
    done = python(*COMMANDS["results.json"].split(), tmp_path / name)
    assert (done.returncode, "Cannot write" in done.stderr, done.stdout) == (2, True, "")
    assert not any(tmp_path.iterdir())


@windows
def test_a_file_that_is_open_in_another_program_is_named(python, tmp_path):
    with (tmp_path / "results.json").open("wb"):
        done = python(*COMMANDS["results.json"].split(), tmp_path / "results.json")
    assert (done.returncode, "close it" in done.stderr) == (2, True)
