"""`python autograder.py`, as a student runs it."""

import os
import re
import subprocess
import sys

import pytest

from autograder.grading.assignment import load_assignment
from autograder.worker.confinement import unconfinable_reason

BLOCK = re.compile(r"^( *)# BEGIN SOLUTION (\S+)\n.*?# END SOLUTION", re.DOTALL | re.MULTILINE)
IN_PLACE = (
    "return {state: self.backup(mdp, values, state) for state in mdp.states()}",
    "new = dict(values)\n        for s in mdp.states():\n            new[s] = self.backup(mdp, new, s)\n        return new",
)


def test_the_reference_agents_get_full_marks_from_any_folder(autograder, tmp_path):
    done = autograder(cwd=tmp_path)
    assert done.returncode == 0, done.stdout
    total = sum(load_assignment().points.values())
    assert done.results["score"] == pytest.approx(total)
    assert sum(test["max_score"] for test in done.tests.values()) == pytest.approx(total, abs=0.01)
    assert {test["tags"][0] for test in done.tests.values()} == set(load_assignment().points)


def test_the_quick_start_reads_options_as_typer_does(root):
    def run(*words):
        command = [sys.executable, "-X", "importtime", "autograder.py", *words]
        return subprocess.run(command, cwd=root, capture_output=True, errors="replace")

    quick = run("-q", "q-learning/update", "--agents", "agents", "--preset", "all", "-q", "td-learning")
    full = run("--question=q-learning/update", "--agents=agents", "--preset=all", "--question=td-learning")
    assert (quick.returncode, quick.stdout) == (0, full.stdout)
    assert "pydantic" not in quick.stderr


def test_an_empty_folder_scores_zero(autograder, tmp_path):
    (tmp_path / "empty").mkdir()
    done = autograder("--agents", tmp_path / "empty")
    assert (done.returncode, done.results["score"]) == (1, 0)
    assert done.failed == list(done.tests)


def test_unwritten_work_is_calm_and_points_to_the_next_step(autograder, submission):
    path = submission.folder / "td_learning.py"
    path.write_text(BLOCK.sub(r'\1raise NotImplementedError("not written yet: \2")', path.read_text()))
    done = autograder("--agents", submission.folder, "-q", "td-learning")
    assert done.returncode == 1
    assert "not written yet" in done.stdout
    assert "✗" not in done.stdout
    assert "Error" not in done.stdout
    assert re.search(r"Next: write agents/td_learning.py:\d+ in moving_average", done.stdout)


def test_a_failure_shows_the_case_the_arithmetic_and_the_mistake(autograder, submission):
    submission.edit("value_iteration.py", *IN_PLACE)
    done = autograder("--agents", submission.folder, "-q", "q1")
    assert (done.returncode, done.results["score"]) == (1, 6)
    feedback = done.tests["value-iteration/sweep"]["output"]
    assert re.search(r"After sweep 1, V\(1, 0\) is [\d.]+; expected 0\.", feedback)
    assert "0 = max(1 × (0 + " in feedback
    assert "overwrites values while it still reads them" in feedback
    assert len(feedback.splitlines()) <= 20  # with the working and the faulty line
    assert "-q value-iteration/sweep --show" in done.stdout


def test_show_draws_the_first_wrong_step(autograder, submission, tmp_path):
    submission.edit("value_iteration.py", *IN_PLACE)
    done = autograder(
        "--agents", submission.folder, "-q", "value-iteration/sweep", "--record", tmp_path / "a.png"
    )
    assert done.returncode == 1
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_show_replays_a_lost_game(autograder, submission, tmp_path):
    (submission.folder / "pacman_q.py").write_text(
        "def settings(): return dict(discount=0, learning_rate=1, epsilon=0)"
    )
    done = autograder("--agents", submission.folder, "-q", "pacman-q", "--record", tmp_path / "lost.gif")
    assert done.results["score"] == 0
    assert (tmp_path / "lost.gif").read_bytes().startswith(b"GIF")


@pytest.mark.parametrize("questions", [["-q", "q-learning", "-q", "linear-q"], ["-q", "linear-q"]])
def test_a_slip_in_an_earlier_answer_costs_points_only_there(autograder, submission, questions):
    submission.edit("q_learning.py", "return max([self.q_value", "return min([self.q_value")
    done = autograder("--agents", submission.folder, *questions)
    assert done.tests["linear-q/update"]["status"] == "passed"
    assert ("q-learning/best-value" in done.failed) == ("q-learning" in questions)


def test_the_same_work_gets_the_same_report(autograder, submission):
    submission.edit(
        "q_learning.py",
        "if self.rng.random() < self.epsilon:",
        "import random\n        if random.random() < 0.2:",
    )
    first, second = (
        autograder("--agents", submission.folder, "-q", "exploration", env={"PYTHONHASHSEED": seed})
        for seed in "12"
    )
    assert first.returncode == 1
    assert first.stdout == second.stdout


def test_student_text_cannot_steer_the_terminal_and_any_terminal_will_do(autograder, submission):
    submission.edit(
        "value_iteration.py", IN_PLACE[0], "print('\\x1b[2J é'); raise ValueError('\\x1b]0;title\\x07')"
    )
    done = autograder("--agents", submission.folder, "-q", "q1", env={"PYTHONIOENCODING": "ascii"})
    assert "\x1b" not in done.stdout
    assert "\\x1b]0;title" in done.stdout
    assert done.stdout.isascii()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-q", "q-lerning"], "Did you mean 'q-learning'?"),
        (["-q", "q99"], "from q1 to q15"),
        (["-q", "q-learning/updat"], "Did you mean 'update'?"),
        (["--agents", "nowhere"], "no folder nowhere"),
        (["--assignment", "nowhere.toml"], "Cannot read nowhere.toml"),
    ],
)
def test_bad_usage(autograder, arguments, words):
    done = autograder(*arguments)
    assert done.returncode == 2
    assert words in done.stderr


def test_debug_gives_the_worker_the_terminal(root, submission):
    submission.edit(
        "puzzles.py",
        "    return Rules(discount=0.9, noise=0.01",
        "    secret = 6 * 7; breakpoint()\n    return Rules(discount=0.9, noise=0.01",
    )
    command = [
        sys.executable,
        root / "autograder.py",
        "--agents",
        submission.folder,
        "-q",
        "puzzles/bridge",
        "--debug",
    ]
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONBREAKPOINT"}
    done = subprocess.run(
        command, input="p secret\nc\n", capture_output=True, errors="replace", env=environment, timeout=60
    )
    assert done.returncode == 0
    assert "(Pdb) 42" in done.stdout


def test_where_it_can_be_graded_code_is_confined(autograder, submission, root):
    if reason := unconfinable_reason():
        pytest.skip(reason)
    (submission.folder / "td_learning.py").write_text(
        f"exec(open({str(root / 'agents' / 'td_learning.py')!r}).read())"
    )
    done = autograder("--agents", submission.folder, "-q", "td-learning")
    assert done.results["score"] == 0
    assert "may not use other files" in done.stdout


def test_ones_own_work_is_graded_where_nothing_can_be_confined(python):
    program = """
import functools, os, sys
from autograder.cli import main
from autograder.worker import confinement
confinement.confinement_for = lambda folder: functools.partial(os.close, -1)
sys.argv[1:] = ["-q", "td-learning"]
main()"""
    done = python("-c", program)
    assert done.returncode == 0, done.stdout
    assert ("not confined" in done.stderr) == (sys.platform == "linux")
