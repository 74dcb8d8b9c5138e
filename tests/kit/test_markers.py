import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from autograder.course.handout.markers import holes_in, without_answers
from pacman.errors import InputError

QUESTIONS = ("one", "two")
BEGIN, END = "# BEGIN SOLUTION one", "# END SOLUTION"


def source(begin=BEGIN, end=END):
    return f"def f():\n    {begin}\n    return 12345\n    {end}\n\ndef g():\n    pass\n"


def test_an_answer_becomes_a_hole_that_names_its_question():
    starter = without_answers(source(), "f.py", QUESTIONS)
    assert "12345" not in starter
    assert holes_in(starter) == {"one"}
    exec(starter, names := {})
    with pytest.raises(NotImplementedError, match=r"^not written yet: one$"):
        names["f"]()


def test_only_the_supplied_answer_stays():
    text = source() + source("# BEGIN SOLUTION two").replace("12345", "678")
    starter = without_answers(text, "f.py", QUESTIONS, supplied=["two"])
    assert ("678" in starter, "12345" in starter, "SOLUTION" in starter) == (True, False, False)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (source("# BEGIN SOLUTION"), 2),
        (source("# BEGIN SOLUTION won"), 2),
        (source("# BEGIN SOLUTION one two"), 2),
        (source("x = 1  # BEGIN SOLUTION one"), 2),
        (source("# begin solution one", "# end solution"), 2),
        (source("# BEGIN SOLUTON one", "# END SOLUTON"), 2),
        (source("# BEGN SOLUTOIN one", "# EDN SOLUTOIN"), 2),
        (source("# BeginSolution one", "# EndSolution"), 2),
        (source("# Solution start", "# Solution stop"), 2),
        (source("# BEGIN ANSWER one", "# END ANSWER"), 2),
        (source("### BEGIN SOLUTION", "### END SOLUTION"), 2),
        (source("#\N{NO-BREAK SPACE}BEGIN SOLUTION one"), 2),
        (source(begin=""), 4),
        (source(end="# END SOLUTION one"), 4),
        (source(end="  # END SOLUTION"), 4),
        (source(end=BEGIN), 4),
        (source(end=""), 6),
        (f"def f():\n    {BEGIN}\n    return 1\n", 2),
        (f"def f():\n    {BEGIN}\n    {END}\n    return 1\n", 3),
    ],
)
def test_a_bad_marker_stops_the_build_and_names_its_line(text, line):
    with pytest.raises(InputError, match=rf"^f\.py, line {line}: "):
        without_answers(text, "f.py", QUESTIONS)


@pytest.mark.parametrize(
    "comment",
    [
        "the solution of Ax = b",
        "end of the episode",
        "start at the answer",
        "solution",
        "answer and reward",
        "solutions are unique",
    ],
)
def test_an_ordinary_comment_is_no_marker(comment):
    assert without_answers(f"# {comment}\n", "f.py", QUESTIONS) == f"# {comment}\n"


def typos(marker):
    def slip(place, length, letter):
        return marker[:place] + letter + marker[place + length :]

    return st.builds(
        slip, st.integers(1, len(marker)), st.integers(0, 1), st.text("AEIONSTxe _-#:", max_size=1)
    )


@given(typos(BEGIN), typos(END))
def test_no_slip_in_both_markers_hands_out_the_answer(begin, end):
    assume((begin, end) != (BEGIN, END))
    try:
        starter = without_answers(source(begin, end), "f.py", QUESTIONS)
    except InputError as error:
        assert "line" in str(error)
    else:
        assert "12345" not in starter
