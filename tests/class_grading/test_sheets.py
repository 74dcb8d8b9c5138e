"""What goes back to Canvas and Moodle."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autograder.course.gradebook.moodle import Worksheet, named_columns
from autograder.reports.summary import spread
from pacman.cli.spreadsheet import as_text
from pacman.errors import InputError

SHEET = """\
Identifier,Full name,Email address,Group,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 1,Ann O'Lee,ann@example.edu,Lab 1: Tue,,14.00,-,
Participant 2,=Bob,bob@example.edu,Lab 1: Tue,,14.00,"Monday, 4 January 2027, 9:00 AM","- Well
done"
Participant 3,Cy Young,cy@example.edu,Team 1,,14.00,-,Autograder: puzzles 1/6
"""
MOODLE = "_assignsubmission_file/"


@pytest.fixture
def fill(term):
    def run(text, *prefixes, **given):
        term.hand_in(*prefixes)
        return term.grade(worksheet=term.file("sheet.csv", text), **given)

    return run


def column(term, heading="Grade"):
    return [row[heading] for row in term.rows("moodle.csv").values()]


def files_in(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    "saved",
    [
        SHEET,
        "\ufeff" + SHEET.replace("\n", "\r\n"),
        "Grades for RL\n\n" + SHEET + "\n,,,\n",
        SHEET.replace("Identifier,Full", " IDENTIFIER ,full").replace(",Grade,", ", grade,").rstrip(),
        SHEET.replace("cy@", "c" * 140_000),
    ],
    ids=["clean", "windows", "title", "case", "huge cell"],
)
def test_the_worksheet_is_filled_in_however_it_was_saved(term, fill, saved):
    assert "download the worksheet afresh" in fill(saved, f"Ann OLee_1{MOODLE}", f"=Bob_2{MOODLE}")
    written = (term.out / "moodle.csv").read_text("utf-8-sig")
    assert written.startswith(SHEET.partition("\n")[0])
    assert ',14,14.00,-,"Autograder: value-iteration 8/8, puzzles 6/6"' in written
    assert (
        """'=Bob,bob@example.edu,Lab 1: Tue,14,14.00,"Monday, 4 January 2027, 9:00 AM","- Well\ndone"""
        in written
    )
    assert "Team 1,,14.00" in written


def test_a_translated_worksheet_keeps_its_own_decimals_and_scale(term, fill):
    text = (
        "ID;Vollständiger Name;Bewertung;Bestwertung\nTeilnehmer/in1;Ann;;25,00\nTeilnehmer/in2;Bob;;25,00\n"
    )
    with pytest.raises(InputError, match="--column identifier=HEADING"):
        fill(text, f"Gruppe B_2{MOODLE}")
    term.hand_in(f"Ann_1{MOODLE}", wrong=["puzzles.py"])
    notes = fill(text, columns=named_columns(["identifier=ID", "grade=Bewertung", "maximum=Bestwertung"]))
    assert (
        (term.out / "moodle.csv").read_text("utf-8").endswith("Ann;14,29;25,00\nTeilnehmer/in2;Bob;;25,00\n")
    )
    assert "scaled from 14 points to 25" in notes and "Gruppe B" in notes


@pytest.mark.parametrize(
    ("folders", "grades"),
    [
        ([f"Lab 1 Tue_3{MOODLE}"], ["14", "14", ""]),
        (["Lab 1 Tue-Ann OLee_1_assignsubmission_file_/"], ["14", "14", ""]),
        (
            ["Lab 1 Tue-Ann OLee_1_assignsubmission_file_/", "Lab 1 Tue-=Bob_2_assignsubmission_file_/"],
            ["14", "14", ""],
        ),
        ([f"Participant_3{MOODLE}"], ["", "", "14"]),
        (["cy_young/", "dee/"], ["", "", "14"]),
        (["dee_2_900_"], ["", "", ""]),
        ([f"Cy Young_3{MOODLE}", "cy@example.edu/"], ["", "", ""]),
    ],
)
def test_whose_rows_a_submission_fills(term, fill, folders, grades):
    fill(SHEET, *folders)
    assert column(term) == grades


def test_groups_that_moodle_writes_alike_go_to_review_unless_only_one_has_handed_in(term, fill):
    sheet = "Identifier,Full name,Status,Group,Grade,Maximum Grade\n"
    sheet += "Participant 1,Ann,Submitted,Team 1,,14.00\nParticipant 2,Bob,Submitted,Team_1,,14.00\n"
    fill(sheet, f"Team 1_5{MOODLE}")
    assert column(term) == ["", ""] and term.standing() == {"Team 1": "review 14"}
    fill(sheet.replace("Bob,Submitted", "Bob,No submission"))
    assert column(term) == ["14", ""]


def test_those_whose_zero_moodle_may_skip_are_named(term, fill):
    term.adjust("id,score\n3,0\n")
    assert "check: Cy Young." in fill(SHEET, f"Cy Young_3{MOODLE}")
    assert column(term) == ["", "", "0"]


def test_what_a_person_entered_in_moodle_is_kept_and_what_we_did_is_refreshed(term, fill):
    fill(SHEET, f"Lab 1 Tue_7{MOODLE}", f"Team 1_8{MOODLE}")
    uploaded = (term.out / "moodle.csv").read_text("utf-8-sig").replace(",14,", ",14.00,")
    term.adjust("id,points\n*,-1\n")
    notes = fill(uploaded.replace("Team 1,14.00", "Team 1,4.00").replace('6/6"', '6/6. Neat"', 1))
    assert column(term) == ["13", "13", "4.00"] and "Cy Young keeps the grade 4.00" in notes
    assert column(term, "Feedback comments")[0].endswith("Neat")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Participant 3", "Participant 1", "line 5: 1 is on line 2"),
        ("Participant 1", "Total", "line 2: the identifier"),
        (",,14.00", ",,nan", "line 2: the maximum"),
        (",,14.00", ",,1.000", "line 2: the maximum"),
        ("Ann O'Lee", "Lee, Ann,x", "line 2 has 10 cells"),
        (",Grade,", ",Mark,", "no column called 'Grade'"),
        ("Maximum Grade", "Scale", "grades on a scale"),
        ('done"', "done", "not CSV"),
    ],
)
def test_a_faulty_worksheet_names_the_cause(old, new, cause):
    with pytest.raises(InputError, match=cause):
        Worksheet("sheet.csv", SHEET.replace(old, new), {})


@given(st.lists(st.tuples(st.integers(0, len(SHEET)), st.text(',;"\n\t\0 a1', max_size=3)), max_size=4))
def test_a_mangled_worksheet_is_read_or_refused(edits):
    text = SHEET
    for place, new in edits:
        text = text[:place] + new + text[place + 1 :]
    try:
        assert all(member.person.id.isdigit() for member in Worksheet("mangled.csv", text, {}).roster.members)
    except InputError as error:
        assert "mangled.csv" in str(error)


def test_canvas_gets_only_its_own_ids_under_a_heading_that_it_does_not_ignore(term):
    term.hand_in("doejane_48_900_", "anon_Xy12z_901_")
    term.hand_in(f"Ann_12{MOODLE}", source="moodle")
    term.grade("moodle")
    notes = term.grade(canvas_column="Pacman Final Grade (5)")
    assert "anonymous" in notes and "Canvas ignores" in notes
    assert (term.out / "canvas.csv").read_text().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Pacman Final-Grade (5)",
        "Ann,,,,,14",
        "doejane,48,,,,14",
    ]


def test_canvas_can_place_each_file_of_feedback_and_it_opens_under_the_students_own_name(term, zipped):
    upload = zipped({"agents/puzzles.py": "", "agents/value_iteration.py": ""})
    term.file("class/leeann_11_900_submission.zip", upload)
    term.file("class/team_3_13_902_submission.zip", upload)
    term.file("class/foxdee_14_903_notes.txt", "")
    term.hand_in("raybob_LATE_12_901_", wrong=["puzzles.py"])
    term.adjust("id,points,note\n13,-1,Private\n11,1,Bonus\n")
    term.grade(roster=term.file("roster.csv", "id,name,team\n11,Ann,\n12,Bob,\n13,Cy,3\n14,Dee,\n15,Eve,3\n"))
    found = {
        (*re.findall(r"(?<![^_])[0-9]+(?=_)", name)[:2], name.rpartition(".")[2]): content
        for name, content in files_in(term.out / "canvas-feedback.zip").items()
    }
    assert set(found) == {("11", "900", "zip"), ("12", "901", "py"), ("13", "902", "zip")}
    assert files_in(BytesIO(found["11", "900", "zip"]))["feedback.html"].decode() == term.page("Ann")
    assert b"Bob: 8/14" in found["12", "901", "py"] and b"Private" not in found["13", "902", "zip"]


def test_moodle_gets_feedback_under_the_numbers_of_its_own_download(term, fill):
    fill(SHEET, f"Lab 1 Tue_7{MOODLE}", f"Cy Young_3{MOODLE}")
    pages = files_in(term.out / "moodle-feedback.zip")
    assert sorted(name.split("_") for name in pages) == [
        ["Cy Young", "3", "assignsubmission", "file", "/feedback.html"],
        ["Lab 1 Tue", "7", "assignsubmission", "file", "/feedback.html"],
    ]
    assert not any(b"STAFF" in page for page in pages.values())


@given(st.text('=+-@;\t\r\n "a\x1b'))
def test_no_cell_starts_a_formula(text):
    assert not any(part.lstrip(' "').startswith(tuple("=+-@\t\r")) for part in as_text(text).split(";"))


@given(st.floats(0, 10_000), st.lists(st.floats(0, 1)))
def test_each_total_falls_in_one_bar_of_the_spread(possible, shares):
    totals = [share * possible for share in shares]
    bars = spread(totals, possible)
    assert sum(bar.students for bar in bars) == len(totals) and bars[-1].high == possible
    assert all(bar.students == sum(bar.low <= each < bar.high for each in totals) for bar in bars[:-1])
