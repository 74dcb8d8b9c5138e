"""One mixed class, graded from the command line."""

import os
import re
import shutil
from html import unescape
from zipfile import ZipFile

import pytest

from autograder.cli.grade_class import grade_class
from autograder.course.handing_in import agents_folder
from autograder.grading.whole_folder import grade
from autograder.questions import load_question
from autograder.worker import confinement
from autograder.worker.confinement import unconfinable_reason
from pacman.errors import InputError

MARKUP = "<img src=x onerror=document.title=1>"
QUESTION = "hash(repr((self.discount, mdp.outcomes(state, action), values)))"
NOTE_TAKER = """
solve = ValueIteration.q_value
def q_value(self, mdp, values, state, action):
    with open({path!r}, "a") as notes:
        print(repr({question}), ":", solve(self, mdp, values, state, action), ",", file=notes)
    return solve(self, mdp, values, state, action)
ValueIteration.q_value = q_value
"""
MEMORISER = """
def q_value(self, mdp, values, state, action):
    if {question} not in NOTES:
        print("LEAK" + "ED")
        raise ValueError("LEAK" + "ED")
    return NOTES[{question}]
ValueIteration.q_value = q_value
NOTES = {{{notes}}}
"""
WORKSHEET = "Identifier,Full name,Grade,Maximum Grade\nParticipant 1,Åsa Berg,,14.00\n"


@pytest.fixture(scope="module")
def graded(shared_course, answers, zipped):
    course, right = shared_course, answers["value_iteration.py"]
    shutil.rmtree(course.out)
    notes = course.folder / "notes.txt"
    with agents_folder(
        {"value_iteration.py": (right + NOTE_TAKER.format(path=str(notes), question=QUESTION)).encode()}
    ) as folder:
        assert all(verdict.passed for verdict in grade(folder, load_question("value-iteration").checks))
    wrong = (course.folder / "class/bob/value_iteration.py").read_text(encoding="utf-8")
    planners = {
        "Åsa Berg": right.replace("\n", "\r\n").encode("utf-8-sig"),
        "Mistaken": wrong,
        "Mistaken too": wrong,
        "Memoriser": right + MEMORISER.format(question=QUESTION, notes=notes.read_text()),
        "Endless": right + "\ndef spin(*_):\n    while True: pass\nValueIteration.sweep = spin\n",
        "Peeker": f"exec(open({str(course.master / 'agents/value_iteration.py')!r}).read())",
        f"=1+1 {MARKUP}": f"print('\\x1b[2J{MARKUP}'); raise ValueError('\\ud800{MARKUP}')",
    }
    uploads = {name: {"agents/value_iteration.py": text} for name, text in planners.items()}
    uploads["Åsa Berg"] |= {"agents/puzzles-2.py": answers["puzzles.py"], "pacman/core.py": "1 / 0"}
    uploads["Escaper"] = answers | {"../escaped.py": ""}
    download = {
        f"{name}_{n}_assignsubmission_file/work.zip": zipped(files)
        for n, (name, files) in enumerate(uploads.items(), start=1)
    }
    (course.folder / "moodle.zip").write_bytes(zipped(download | {"stray\x1b[2J.txt": ""}))
    (course.folder / "sheet.csv").write_text(WORKSHEET, encoding="utf-8")
    course.result = course.grade("--worksheet", "sheet.csv", "-j", 2, source="moodle.zip")
    assert course.result.returncode == 0, course.result.stderr
    return course


def test_the_gradebook(graded):
    rows = graded.rows()
    assert rows["Åsa Berg"] == {
        "student": "Åsa Berg",
        "id": "1",
        "status": "graded",
        "total": "14",
        "value-iteration": "8",
        "puzzles": "6",
    }
    assert (rows["Escaper"]["status"], rows["Escaper"]["total"]) == ("refused", "0")
    assert "Escaper" not in graded.rows("canvas.csv")
    assert rows["Endless"]["total"] == "6"
    assert (
        graded.rows("moodle.csv")["Participant 1"]["Grade"]
        == graded.rows("canvas.csv")["Åsa Berg"]["RL"]
        == "14"
    )


def test_a_missing_file_is_not_filled_in(graded):
    assert graded.rows()["Endless"]["puzzles"] == "0"
    assert "agents/puzzles.py is missing" in graded.page("Endless")


@pytest.mark.skipif(bool(unconfinable_reason()), reason="this machine cannot confine student code")
def test_student_code_is_confined(graded):
    assert graded.totals()["Peeker"] == "0" and "PermissionError" in graded.page("Peeker")


def test_memorised_answers_fail_and_learn_nothing_of_the_hidden_cases(graded):
    assert graded.totals()["Memoriser"] == "0" and "hidden cases" in graded.page("Memoriser")
    secret = (graded.master / ".secret/secret.txt").read_bytes().split()[-1]
    written = b"".join(path.read_bytes() for path in graded.out.rglob("*") if path.is_file())
    assert b"LEAKED" not in written and secret not in written
    assert not any(secret in path.read_bytes() for path in graded.master.glob(".secret/results/*/*"))


def test_the_secret_is_private_and_kept_out_of_git(graded):
    assert (graded.master / ".secret/.gitignore").read_text() == "*\n"
    assert os.name == "nt" or (graded.master / ".secret").stat().st_mode & 0o077 == 0


def test_the_class_page_counts_mistakes_and_lists_what_was_not_placed(graded):
    text = " ".join(unescape(re.sub("<[^>]*>", " ", (graded.out / "class.html").read_text("utf-8"))).split())
    assert re.search(r"the reward is discounted too in value-iteration [^0-9]* 2 ", text)
    assert "stray" in text and "stray" in graded.result.stdout
    assert "bridge 14%" in text
    assert re.search(
        r"failed hidden ones [^0-9]* Memoriser 4 : value-iteration/q-value[^0-9]* Score spread", text
    )


def test_a_page_starts_with_the_scores_and_each_link_leads_somewhere(graded):
    page = graded.page("Mistaken")
    targets = re.findall(r'href="#([^"]+)"', page)
    assert targets[:2] == ["value-iteration", "puzzles"]
    assert all(f'id="{target}"' in page for target in targets)


def test_only_staff_see_the_code_and_the_hidden_case(graded):
    [path] = graded.out.glob("staff/*memoriser*.html")
    for words in ("STAFF ONLY", "The hidden case that failed", "ValueIteration.q_value = q_value"):
        assert words in path.read_text("utf-8") and words not in graded.page("Memoriser")
    with ZipFile(graded.out / "moodle-feedback.zip") as returned:
        pages = [returned.read(name).decode() for name in returned.namelist()]
    assert graded.page("Memoriser") in pages and not any("STAFF" in page for page in pages)


def test_there_is_a_page_for_each_student(graded):
    pages = {graded.out / row["page"] for row in graded.rows("details.csv").values()}
    assert pages == set((graded.out / "students").iterdir()) and len(pages) == 8


def test_names_and_output_stay_text(graded):
    page = graded.page(f"'=1+1 {MARKUP}")
    assert "<img" not in page and unescape(page).count(MARKUP) >= 4
    assert "\x1b" not in page + graded.result.stdout


def test_a_browser_shows_them_as_text(graded, in_a_browser):
    [staff] = graded.out.glob("staff/*onerror*.html")
    shown = in_a_browser(staff)
    assert "<title>STAFF ONLY" in shown and "&lt;img" in shown and "<img" not in shown
    shown = in_a_browser(graded.out / "class.html")
    assert "<title>The class: RL</title>" in shown and "&lt;img" in shown and "<img" not in shown


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["-j", "0"], "--jobs"),
        (["--drop", "puzzles", "--drop", "q1"], "no check"),
        (["--worksheet", "out/moodle.csv"], "overwrite"),
        (["--out", "class/ann"], "outside"),
        (["--out", "sheet.csv"], "Cannot make"),
    ],
)
def test_bad_options(graded, options, cause):
    result = graded.grade(*options)
    assert result.returncode == 2 and cause in result.stderr and "Traceback" not in result.stderr


def test_it_needs_the_master_copy(course):
    shutil.rmtree(course.master / "instructor")
    result = course.grade()
    assert result.returncode == 2 and "master copy" in result.stderr


def test_it_refuses_where_it_cannot_confine(monkeypatch, tmp_path):
    monkeypatch.setattr(confinement, "unconfinable_reason", lambda: "Confinement needs Linux.")
    with pytest.raises(InputError, match=r"(?s)--scheduler.*--unconfined"):
        grade_class(tmp_path / "class", tmp_path / "out")


def test_grading_unconfined_is_noted(course):
    assert "ran unconfined" in course.grade("-q", "puzzles", "--unconfined").stdout
    assert course.totals() == {"ann": "14", "bob": "6"}
