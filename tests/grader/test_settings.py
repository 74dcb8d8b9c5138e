"""The questions that are answered with settings: `pacman-q` and `puzzles`."""

import shutil

import pytest

from autograder.reports.pictures import show_first_failure
from instructor.proof import graded
from pacman._internal import files


@pytest.mark.parametrize(
    ("discount", "learning_rate", "epsilon", "enough"),
    [
        (0.8, 0.2, 0.05, False),
        (0.99, 0.9, 0, False),
        (0.99, 0.5, 0.02, False),
        (0.8, 0.9, 0.5, False),
        (0.97, 0.5, 0.5, True),
    ],
)
def test_pacman_q_takes_both_exploring_and_patience(discount, learning_rate, epsilon, enough):
    text = f"def settings(): return dict({discount=}, {learning_rate=}, {epsilon=})"
    (verdict,) = graded({"pacman_q.py": text}, ["pacman-q"])
    assert verdict.passed == enough
    assert "learners scored 650 or more" in verdict.score


@pytest.mark.parametrize(
    ("question", "layout", "drawing", "failing"),
    [
        ("puzzles", "bridge.grid", "50 S _ _ 3", ["bridge"]),
        ("puzzles", "bridge.grid", "1 S _ _ 30", []),
        ("pacman-q", "detour.lay", "%%%%\n%P.%\n%%%%", ["mastery"]),
        ("exploration", "cliff.grid", "_ _ _ _\nS -9 -9 30", []),
    ],
)
def test_a_question_is_graded_on_the_layout_that_students_see(
    tmp_path, monkeypatch, question, layout, drawing, failing
):
    monkeypatch.setattr(files, "LAYOUTS", shutil.copytree(files.LAYOUTS, tmp_path / "layouts"))
    (files.LAYOUTS / layout).write_text(drawing)
    assert [verdict.check for verdict in graded({}, [question]) if not verdict.passed] == failing


@pytest.mark.parametrize(("living_reward", "last_cell"), [(0, (6, 2)), (5, None)])
def test_a_puzzle_shows_the_route_that_its_rules_give(tmp_path, living_reward, last_cell):
    text = f"def near_exit_risky_path(): return 0.9, 0, {living_reward}"
    verdict, *_ = graded({"puzzles.py": text}, ["puzzles"])
    *before, last = verdict.picture.cells
    assert last == last_cell or last in before
    show_first_failure([verdict], tmp_path / "route.png")
    assert (tmp_path / "route.png").read_bytes().startswith(b"\x89PNG")
