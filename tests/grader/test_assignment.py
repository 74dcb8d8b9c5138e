import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.grading.assignment import load_assignment
from pacman.errors import InputError

CLEAN = 'title = "Week 5"\n[questions]\nq-learning = 10\nvalue-iteration = 2.5\n[limits]\ncall_seconds = 4\n'


@pytest.fixture(scope="module")
def load(tmp_path_factory):
    path = tmp_path_factory.mktemp("assignment") / "assignment.toml"

    def load(text):
        path.write_bytes(text.encode())
        return load_assignment(path)

    return load


def test_questions_can_be_dropped_reordered_and_reweighed(load):
    assignment = load(CLEAN)
    assert list(assignment.points.items()) == [("q-learning", 10), ("value-iteration", 2.5)]
    assert assignment.limits.call_seconds == 4
    assert {check.question for check in assignment.checks(["Q2"])} == {"value-iteration"}
    assert [check.id for check in assignment.checks(["1/update"])] == ["q-learning/update"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "# Spring\n\n" + CLEAN.replace("\n", " \t\n\n").rstrip(),
        CLEAN.replace("[questions]", "[Questions]")
        .replace("q-learning", "Q_Learning")
        .replace("call_", "Call-"),
    ],
)
def test_files_as_people_save_them(load, text):
    assert load(text) == load(CLEAN)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("q-learning", "q-lerning", "line 3.*Did you mean 'q-learning'"),
        ("= 10", "= nan", "line 3.*points for q-learning"),
        ("= 10", "= -1", "points for q-learning"),
        ("= 10", '= "10"', "points for q-learning"),
        ("= 10", "= true", "points for q-learning"),
        ("2.5", "2,5", "line 4"),
        ("= 4", "= 0", "line 6.*call_seconds"),
        ("[limits]", "[limit]", "line 5.*Did you mean 'limits'"),
        ("value-iteration", "Q-Learning", "line 4.*twice"),
        ("title", "format = 2\ntitle", "format 2"),
        ("q-learning = 10\nvalue-iteration = 2.5\n", "", "no questions"),
    ],
)
def test_mistakes_are_named(load, old, new, words):
    with pytest.raises(InputError, match=words):
        load(CLEAN.replace(old, new))


@given(st.integers(0, len(CLEAN)), st.integers(0, 8), st.text('[]{}=".,-\n 1qtrue', max_size=8))
def test_any_damage_gives_an_assignment_or_a_clear_error(load, start, length, filling):
    try:
        assert load(CLEAN[:start] + filling + CLEAN[start + length :]).points
    except InputError as error:
        assert "assignment.toml" in str(error)
