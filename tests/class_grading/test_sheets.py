import csv
from io import StringIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.course.gradebook.grades import Grade, Scheme
from autograder.course.gradebook.sheets import as_text, write_canvas
from autograder.course.gradebook.worksheet import Worksheet, named_columns
from autograder.course.submissions.submission import Person, Submission
from autograder.grading.assignment import Assignment
from autograder.reports.summary import spread
from autograder.worker.watchdog import Limits
from pacman.errors import InputError

SCHEME = Scheme(Assignment("RL", {"puzzles": 10}, Limits()))
SHEET = """\
Identifier,Full name,Email address,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 1,Ann O'Lee,ann@example.edu,Red,,10.00,-,
Participant 2,=Bob,bob@example.edu,Red,3.00,10.00,"Monday, 4 January 2027, 9:00 AM","- Well
done"
Participant 3,Cy Young,cy@example.edu,Blue,4.00,10.00,-,Autograder: earlier
"""


def grade(name, total, platform="Moodle", **more):
    return Grade(Submission(platform, name, [Person(name, **more)]), "graded", total, {"puzzles": total}, [])


@pytest.fixture
def fill(tmp_path):
    def run(text, *grades, columns=(), delimiter=","):
        (tmp_path / "in.csv").write_bytes(text.encode())
        sheet = Worksheet(tmp_path / "in.csv", named_columns(columns))
        warnings = sheet.fill_in(tmp_path / "out.csv", SCHEME, grades)
        rows = csv.DictReader(StringIO((tmp_path / "out.csv").read_text("utf-8-sig")), delimiter=delimiter)
        return list(rows), " ".join(warnings)

    return run


def column(rows, heading="Grade"):
    return [row[heading] for row in rows]


@pytest.mark.parametrize(
    "saved",
    [
        SHEET,
        "\ufeff" + SHEET.replace("\n", "\r\n"),
        "Grades for RL\n\n" + SHEET + "\n,,,\n",
        SHEET.replace("Identifier,Full", " IDENTIFIER ,full").replace(",Grade,", ", grade,").rstrip(),
    ],
)
def test_the_worksheet_is_filled_in_however_it_was_saved(fill, saved):
    rows, _ = fill(
        saved, grade("Ann OLee", 7.5, id="1"), grade("=Bob", 0, id="2"), grade("Cy Young", None, id="3")
    )
    assert column(rows) == ["7.5", "0", "4.00"]
    assert column(rows, "Identifier") == [f"Participant {n}" for n in (1, 2, 3)]
    assert column(rows, "Full name")[1] == "'=Bob"
    assert column(rows, "Last modified (grade)")[:2] == ["-", "Monday, 4 January 2027, 9:00 AM"]
    assert column(rows, "Feedback comments")[:2] == ["Autograder: puzzles 7.5/10", "- Well\ndone"]


def test_a_translated_worksheet_keeps_its_own_decimals_and_scale(fill):
    text = (
        "ID;Vollständiger Name;Bewertung;Bestwertung\nTeilnehmer/in1;Ann;;25,00\nTeilnehmer/in2;Bob;;25,00\n"
    )
    with pytest.raises(InputError, match="--column identifier=HEADING"):
        fill(text)
    columns = ["identifier=ID", "grade=Bewertung", "maximum=Bestwertung"]
    grades = grade("Ann", 7.5, id="1"), grade("Gruppe B", 1, id="2")
    rows, warnings = fill(text, *grades, columns=columns, delimiter=";")
    assert column(rows, "Bewertung") == ["18,75", ""]
    assert "scaled from 10 points to 25" in warnings and "Gruppe B" in warnings


def test_a_group_fills_its_members_and_not_the_participant_with_its_number(fill):
    assert column(fill(SHEET, grade("Red", 9, id="3"))[0]) == ["9", "9", "4.00"]


def test_blind_marking_goes_by_number_and_our_old_comment_is_replaced(fill):
    rows, _ = fill(SHEET, grade("Participant", 9, id="3"))
    assert (rows[2]["Grade"], rows[2]["Feedback comments"]) == ("9", "Autograder: puzzles 9/10")


def test_other_platforms_go_by_email_or_name_and_never_by_their_own_id(fill):
    by_email = grade("A. Lee", 1, "Gradescope", id="2", email="Ann@example.edu")
    rows, warnings = fill(SHEET, by_email, grade("cy_young", 2, "folders"), grade("dee", 3, "Canvas", id="2"))
    assert column(rows) == ["1", "3.00", "2"] and "dee" in warnings


def test_a_row_that_two_submissions_fit_is_left_alone(fill):
    rows, warnings = fill(SHEET, grade("Cy Young", 1, id="3"), grade("Blue", 2, id="8"))
    assert column(rows)[2] == "4.00" and "Several" in warnings


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Participant 3", "Participant 1", "line 5: participant 1"),
        ("Participant 1", "Total", "line 2: the identifier"),
        (",,10.00", ",,nan", "line 2: the maximum"),
        (",,10.00", ",,1.000", "line 2: the maximum"),
        ("Ann O'Lee", "Lee, Ann,x", "line 2 has 10 cells"),
        (",Grade,", ",Mark,", "no column called 'Grade'"),
        ('done"', "done", "not CSV"),
    ],
)
def test_a_faulty_worksheet_names_the_cause(fill, old, new, cause):
    with pytest.raises(InputError, match=cause):
        fill(SHEET.replace(old, new))


@given(st.lists(st.tuples(st.integers(0, len(SHEET)), st.text(',;"\n\r\t\0 a1', max_size=3)), max_size=4))
def test_a_mangled_worksheet_is_filled_in_or_refused(tmp_path_factory, edits):
    text, path = SHEET, tmp_path_factory.getbasetemp() / "mangled.csv"
    for place, new in edits:
        text = text[:place] + new + text[place + 1 :]
    path.write_bytes(text.encode())
    try:
        warnings = Worksheet(path, {}).fill_in(path, SCHEME, [grade("Cy Young", 7.25, id="3")])
    except InputError as error:
        assert "mangled.csv" in str(error)
    else:
        assert path.read_text("utf-8").count("7.25/10") <= 1 and warnings


def test_canvas_gets_only_its_own_ids_and_no_row_for_the_ungraded(tmp_path):
    grades = [
        grade("doejane", 9.5, "Canvas", id="48"),
        grade("faulty", None, "Canvas", id="49"),
        grade("anon", 1, "Canvas", id="Xy12z"),
        grade("Ann", 0, "Moodle", id="12"),
        grade("Lee, Bob", 2, "Gradescope", id="007"),
    ]
    assert "anonymous" in write_canvas(tmp_path / "canvas.csv", "RL (5)", grades)[0]
    assert (tmp_path / "canvas.csv").read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,RL (5)",
        "doejane,48,,,,9.5",
        "Ann,,,,,0",
        '"Lee, Bob",,007,,,2',
    ]


@given(st.text('=+-@;\t\r\n "a\x1b'))
def test_no_cell_starts_a_formula(text):
    assert not any(part.lstrip(' "').startswith(tuple("=+-@\t\r")) for part in as_text(text).split(";"))


@given(st.floats(0, 10_000), st.lists(st.floats(0, 1)))
def test_each_total_falls_in_one_bar_of_the_spread(possible, shares):
    totals = [share * possible for share in shares]
    bars = spread(totals, possible)
    assert sum(bar.students for bar in bars) == len(totals) and bars[-1].high == possible
    assert all(bar.students == sum(bar.low <= each < bar.high for each in totals) for bar in bars[:-1])
