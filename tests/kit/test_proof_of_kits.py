"""No kit is built that leaks an answer or fails a right one, and outdated results are never a student's fault."""

import json
import re
import shutil
from contextlib import contextmanager

import pytest

from autograder.edits import known_mistakes
from autograder.questions import question_names

ONE_QUESTION = "[questions]\nvalue-iteration = 8\n"


@pytest.fixture(scope="module")
def master(copy_master, tmp_path_factory):
    folder = copy_master(tmp_path_factory.mktemp("master"))
    (folder / "assignment.toml").write_text(ONE_QUESTION)
    return folder


@contextmanager
def changed(path, change):
    before = path.read_text("utf-8")
    assert change(before) != before
    path.write_text(change(before), "utf-8")
    try:
        yield
    finally:
        path.write_text(before, "utf-8")


def without_markers_of(function):
    markers = rf"(?s)(def {function}\(.*?)# BEGIN SOLUTION \S+(.*?)# END SOLUTION"
    return lambda text: re.sub(markers, r"\1\2", text, count=1)


def with_other_amounts(text):
    """The cases change, and the question's own file does not."""
    return (
        text
        + "\n_amounts = amounts\namounts = lambda *given, **named: [2 * x for x in _amounts(*given, **named)]\n"
    )


def statuses(alone, kit, *arguments):
    done = alone(kit, "autograder.py", "--results", "results.json", *arguments)
    tests = json.loads((kit / "results.json").read_text("utf-8"))["tests"]
    return {test["extra_data"]["status"] for test in tests} - {"passed"}, done.stdout


@pytest.mark.parametrize("function", ["q_value", "sweep"])  # a sweep calls holes, so it would earn nothing
def test_an_answer_with_no_markers_stops_the_build(master, alone, tmp_path, function):
    with changed(master / "agents/value_iteration.py", without_markers_of(function)):
        done = alone(master, "autograder.py", "handout", tmp_path / "kit")
    assert done.returncode == 2
    assert f"ValueIteration.{function}" in done.stderr
    assert not (tmp_path / "kit").exists()


def test_every_hole_has_a_known_mistake_by_which_missing_markers_are_noticed(root):
    for question in question_names():
        mistakes = "".join(mistake.code for mistake in known_mistakes(root, question))
        code = "".join(path.read_text("utf-8") for path in root.glob("agents/*.py"))
        holes = [
            re.findall(r"def \w+\(", before)[-1] for before in code.split(f"BEGIN SOLUTION {question}\n")[:-1]
        ]
        # With one hole, the build misses the question's markers themselves.
        assert len(holes) == 1 or [hole for hole in holes if hole not in mistakes] == [], question


def test_a_starter_that_earns_points_stops_the_build(master, alone, tmp_path):
    (tmp_path / "lab.toml").write_text("[questions]\npuzzles = 1\n")
    with (
        changed(master / "agents/puzzles.py", without_markers_of("never_leave")),
        changed(master / "instructor/mistakes/puzzles.py", lambda text: "MISTAKES = []"),
    ):
        done = alone(
            master, "autograder.py", "handout", tmp_path / "a.zip", "--assignment", tmp_path / "lab.toml"
        )
    assert (done.returncode, "The starter earns points for puzzles/never-leave" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "command",
    [("autograder.py", "handout", "kit"), ("-m", "hatchling", "build", "-t", "wheel")],
    ids=" ".join,
)
def test_outdated_results_stop_the_build(master, alone, command):
    with changed(master / "autograder/cases.py", with_other_amounts):
        done = alone(master, *command)
    assert done.returncode != 0
    assert "autograder.py record" in done.stderr
    assert not [*master.glob("kit/*"), *master.glob("dist/*.whl")]


def test_outdated_results_are_a_fault_of_the_grader_and_a_wrong_answer_is_not(master, alone, tmp_path):
    assert alone(master, "autograder.py", "record", "-q", "value-iteration").returncode == 0
    copy = shutil.copytree(master / "agents", tmp_path / "agents")
    with changed(master / "autograder/cases.py", with_other_amounts):
        for arguments in ((), ("--agents", copy)):
            found, output = statuses(alone, master, *arguments)
            assert (found, "autograder.py record" in " ".join(output.split())) == ({"grader-fault"}, True)
    with changed(
        master / "agents/value_iteration.py", lambda text: text + "ValueIteration.backup = lambda *_: 7"
    ):
        assert statuses(alone, master)[0] == {"wrong"}


def test_a_student_who_has_changed_the_kit_is_told_so(master, alone, tmp_path):
    assert alone(master, "autograder.py", "handout", tmp_path).returncode == 0
    shutil.copy(master / "agents/value_iteration.py", tmp_path / "agents")
    with changed(tmp_path / "autograder/cases.py", with_other_amounts):
        found, output = statuses(alone, tmp_path)
    assert (found, "autograder/cases.py is not as it was handed out" in output) == ({"grader-fault"}, True)
