"""The output folder as the lasting record: what a later run adds, keeps and refuses."""

import json
import shutil
import subprocess
from zipfile import ZipFile

import pytest

from autograder.grading.assignment import Assignment
from autograder.worker.watchdog import Limits
from pacman.errors import InputError

VALUES = ["value_iteration.py"]


@pytest.fixture
def graded(term):
    term.hand_in("leeann_11_900_")
    term.hand_in("raybob_12_901_", wrong=VALUES)
    term.grade()
    return term


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.suffix in (".csv", ".html", ".zip")}


def test_a_late_student_is_added_and_the_first_download_is_no_longer_needed(graded):
    shutil.rmtree(graded.folder / "class")
    graded.hand_in("oakcy_LATE_13_950_", source="late")
    graded.grade("late")
    assert graded.canvas() == {"leeann": "14", "oakcy": "14", "raybob": "6"}
    assert "14/14" in graded.page("leeann")


def test_a_run_with_nothing_new_changes_nothing(graded):
    before = contents(graded.out)
    graded.grade(questions=["puzzles"])
    assert contents(graded.out) == before


def test_a_new_upload_replaces_the_old_even_under_a_new_name_and_the_old_download_does_not_undo_it(graded):
    graded.hand_in("smithbob_12_960_", source="again")
    graded.grade("again")
    assert "still counts" in graded.grade()
    assert graded.totals() == {"leeann": "14", "smithbob": "14"}
    assert len(list((graded.out / "students").iterdir())) == 2
    graded.grade(afresh=True)
    assert graded.totals() == {"leeann": "14", "raybob": "6"}


def test_the_later_upload_counts_whichever_download_comes_first(term):
    term.hand_in("raybob_12_960_", source="later")
    term.hand_in("raybob_12_901_", wrong=VALUES)
    term.grade("later")
    term.grade()
    assert term.totals() == {"raybob": "14"}


def test_a_first_run_on_some_questions_is_widened_by_later_ones(term):
    term.hand_in("ann/")
    assert "cover only puzzles" in term.grade(questions=["puzzles"])
    assert term.totals() == {"ann": "6"}
    term.grade(questions=["value-iteration"])
    assert term.totals() == {"ann": "14"}


def test_a_preset_and_the_canvas_column_are_remembered(term):
    term.hand_in("ann/")
    term.grade(preset="mini", canvas_column="Lab (5)")
    term.grade()
    assert [*term.rows()["ann"]][4:] == ["value-iteration", "q-learning", "linear-q"]
    assert (term.out / "canvas.csv").read_text().splitlines()[0].endswith(",Lab (5)")


@pytest.mark.parametrize(
    ("title", "points"),
    [("Lab 2", {"value-iteration": 8, "puzzles": 6}), ("RL", {"puzzles": 6, "q-learning": 8})],
)
def test_another_lab_is_refused(graded, title, points):
    before = contents(graded.out)
    with pytest.raises(InputError, match="another assignment"):
        graded.grade(assignment=Assignment(title, points, Limits()))
    assert contents(graded.out) == before


def test_a_download_that_is_mostly_of_another_lab_leaves_no_trace(graded, zipped):
    upload = zipped(
        {"agents/puzzles.py": "", "submission.json": json.dumps({"format": 1, "assignment": "Lab 2"})}
    )
    for name in ("leeann_11_970", "oakcy_13_971"):
        graded.file(f"other/{name}_submission.zip", upload)
    with pytest.raises(InputError, match="another assignment"):
        graded.grade("other")
    graded.grade()
    assert graded.standing() == {"leeann": "graded 14", "raybob": "graded 6"}


@pytest.mark.parametrize(
    ("sheet", "old", "new", "total"),
    [
        ("gradebook.csv", "graded,6,", "graded,9.5,", "9.5"),
        ("gradebook.csv", "graded,6,0,", "graded,6,3,", "9"),
        ("canvas.csv", ",,,6", ",,,10", "10"),
    ],
)
def test_a_score_that_is_typed_into_a_sheet_counts_from_then_on(graded, sheet, old, new, total):
    graded.edit(f"out/{sheet}", old, new)
    for _ in range(2):
        graded.grade()
        assert graded.totals() == graded.canvas() == {"leeann": "14", "raybob": total}
    assert f"Entered by hand in {sheet}" in graded.page("raybob")
    assert len(graded.rows("adjustments.csv")) == 1


def test_a_total_that_is_typed_back_to_what_it_once_was_counts_too(graded):
    earlier = (graded.out / "gradebook.csv").read_bytes()
    graded.adjust("id,points\n12,-1\n")
    graded.grade()
    graded.file("out/gradebook.csv", earlier)
    graded.grade()
    assert graded.totals()["raybob"] == "6"


def test_a_gradebook_that_a_spreadsheet_has_sorted_and_saved_changes_no_grade(graded):
    saved = "Total;Student;ID;Status;Remark\r\n6,00;raybob;12;graded;see me\r\n14,00;leeann;11;graded;\r\n"
    graded.file("out/gradebook.csv", saved)
    assert "copies/gradebook-1.csv" in graded.grade()
    assert not graded.rows("adjustments.csv")
    assert (graded.out / "copies/gradebook-1.csv").read_bytes() == saved.encode()


def test_a_page_that_someone_has_written_in_is_kept(graded):
    page = graded.rows("details.csv")["raybob"]["page"]
    graded.edit(f"out/{page}", "</main>", "Come and see me.</main>")
    graded.grade()
    assert ["Come and see me." in path.read_text("utf-8") for path in graded.out.glob("copies/*")] == [True]


@pytest.mark.parametrize("name", ["gradebook.csv", "class.html", "canvas-feedback.zip"])
def test_an_instructors_own_file_is_never_replaced(term, name):
    term.hand_in("ann/")
    own = term.file(f"out/{name}", "student,id,status,total\nann,,graded,3\n")
    with pytest.raises(InputError, match="will not be replaced"):
        term.grade()
    assert own.read_text().endswith(",3\n")


def test_nor_is_one_that_was_saved_over_ours(graded):
    graded.file("out/gradebook.csv", "Name,Midterm\nAnn,3\n")
    with pytest.raises(InputError, match="will not be replaced"):
        graded.grade()


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_ignores_the_folder(graded):
    subprocess.run(["git", "init", "-q"], cwd=graded.folder, check=True)
    status = subprocess.run(
        ["git", "status", "--porcelain"], cwd=graded.folder, capture_output=True, text=True
    )
    assert "lab.toml" in status.stdout and "out" not in status.stdout


def test_without_its_store_the_folder_is_read_from_its_sheets(graded):
    (graded.out / "results.sqlite").unlink()
    graded.edit("out/gradebook.csv", "graded,6,", "graded,7,")
    graded.grade()
    assert graded.canvas() == {"leeann": "14", "raybob": "7"}


def test_a_folder_of_the_first_release_opens_whole(term, root):
    """That release wrote it for four students from Canvas, with `--drop puzzles/bridge`."""
    with ZipFile(root / "tests/data/class-0.1.0.zip") as archive:
        archive.extractall(term.out)
    term.edit("out/gradebook.csv", "12,graded,6", "12,graded,7")
    term.hand_in("newdan_15_990_")
    assert "puzzles/bridge" in term.grade()
    assert term.standing() == {
        "foxdee": "refused 0",
        "leeann": "graded 14",
        "newdan": "graded 14",
        "oakcy": "review 6",  # for a syntax error
        "raybob": "graded 7",
    }
    assert term.rows("canvas.csv")["raybob"]["ID"] == "12" and term.rows("details.csv")["raybob"]["late"]
    assert "the reward is discounted too" in term.page("raybob")
    term.hand_in("oakcy_13_991_")
    term.grade()
    assert term.canvas() == {"leeann": "14", "newdan": "14", "oakcy": "14", "raybob": "7"}
