import csv
import os
import shutil
import subprocess
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from autograder.course.gradebook.book import Given, open_book
from autograder.course.store import Result
from autograder.grading.assignment import load_assignment
from autograder.grading.one_check import blank_verdict
from autograder.questions import question_file
from autograder.worker.confinement import unconfinable_reason

ASSIGNMENT = 'title = "RL"\n[questions]\nvalue-iteration = 8\npuzzles = 6\n[limits]\ncall_seconds = 0.5\n'


@pytest.fixture(scope="session")
def zipped():
    def make(files):
        with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return data.getvalue()

    return make


@pytest.fixture(scope="session")
def lay_out():
    def make(folder, files):
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return folder

    return make


@pytest.fixture(scope="session")
def answers(root):
    return {
        name: (root / "agents" / name).read_text(encoding="utf-8")
        for name in ("value_iteration.py", "puzzles.py")
    }


@pytest.fixture
def in_a_browser(tmp_path):
    """A page as Chromium has it, once it has been parsed and any script has run."""
    if not shutil.which("chromium"):
        pytest.skip("needs Chromium")
    flags = "headless dump-dom disable-gpu no-first-run disable-quic disable-sync"
    flags += " disable-background-networking disable-component-update"
    flags += " no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)
    command = [
        "chromium",
        *(f"--{flag}" for flag in flags.split()),
        f"--user-data-dir={tmp_path / 'browser'}",
    ]

    def load(page):
        return subprocess.run(
            [*command, page.as_uri()], capture_output=True, encoding="utf-8", timeout=120
        ).stdout

    return load


class Course:
    """A master copy of its own, with two quick questions, and a folder to work in."""

    def __init__(self, folder, python):
        self.folder, self.master, self.python = folder, folder / "master", python
        self.out = folder / "out"
        self.environment = {"PYTHONPATH": str(self.master), "PACMAN_SECRET_DIR": ""}
        self.environment["PYTHONDONTWRITEBYTECODE"] = ""  # or each of the many processes compiles the kit

    def command(self, *options, source="class"):
        unconfined = ["--unconfined"] if unconfinable_reason() else []
        program = self.master / "autograder.py"
        return [program, "class", source, "--out", "out", "-j", 1, *unconfined, *options]

    def grade(self, *options, source="class"):
        return self.python(*self.command(*options, source=source), cwd=self.folder, env=self.environment)

    def rows(self, name="gradebook.csv"):
        with (self.out / name).open(encoding="utf-8-sig", newline="") as file:
            return {next(iter(row.values())): row for row in csv.DictReader(file)}

    def totals(self):
        return {name: row["total"] for name, row in self.rows().items()}

    def page(self, student):
        return (self.out / self.rows("details.csv")[student]["page"]).read_text(encoding="utf-8")

    def edit(self, path, old, new):
        text = (self.folder / path).read_text(encoding="utf-8")
        assert old in text
        (self.folder / path).write_text(text.replace(old, new, 1), encoding="utf-8")

    def copy_to(self, folder):
        return Course(shutil.copytree(self.folder, folder), self.python)


@pytest.fixture(scope="session")
def _pristine(root, python, tmp_path_factory, lay_out, answers):
    """Graded once, so that the secret is made and the hidden cases are recorded."""
    course = Course(tmp_path_factory.mktemp("course"), python)
    for name in ("pacman", "autograder", "agents", "layouts", "instructor/mistakes"):
        shutil.copytree(root / name, course.master / name)
    for name in ("autograder.py", "ASSIGNMENT.md", "LICENSE", "pyproject.toml"):
        shutil.copy(root / name, course.master)
    (course.master / "assignment.toml").write_text(ASSIGNMENT)
    mistaken = answers["value_iteration.py"].replace(
        "(reward + self.discount * values[after])", "self.discount * (reward + values[after])"
    )
    lay_out(course.folder / "class" / "ann", answers)
    lay_out(course.folder / "class" / "bob", answers | {"value_iteration.py": mistaken})
    result = course.grade()
    assert result.returncode == 0, result.stderr
    return course


@pytest.fixture
def course(_pristine, tmp_path):
    return _pristine.copy_to(tmp_path / "Kurs für RL")


@pytest.fixture(scope="module")
def shared_course(_pristine, tmp_path_factory):
    return _pristine.copy_to(tmp_path_factory.mktemp("shared") / "course")


class Term(Course):
    """The record alone, with no check run. A file passes its question unless it holds the word WRONG."""

    def __init__(self, folder, lay_out):
        self.folder, self.out, self._lay_out = folder, folder / "out", lay_out
        self.settings = ""

    def hand_in(self, *prefixes, source="class", wrong=(), text=""):
        """A prefix is such as `ann/` or `leeann_11_900_`."""
        files = {
            prefix + name: f"# {prefix} {text} {'WRONG' if name in wrong else ''}"
            for prefix in prefixes
            for name in ("value_iteration.py", "puzzles.py")
        }
        self._lay_out(self.folder / source, files)

    def file(self, name, text):
        return self._lay_out(self.folder, {name: text}) / name

    def adjust(self, text):
        self.file("out/adjustments.csv", text)

    def grade(self, source="class", **given):
        """Returns the notes for the instructor."""
        assignment = load_assignment(
            self.file("lab.toml", ASSIGNMENT.replace("\n", f"\n{self.settings}\n", 1))
        )
        with open_book(self.out, Given(self.folder / source, **{"assignment": assignment} | given)) as book:
            for entry in book.entries:
                files = book.store.files(entry.stem)
                for question, checks in book.scheme.questions.items() if files else ():
                    is_wrong = b"WRONG" in files.get(question_file(question).name, b"WRONG")
                    change = {"status": "wrong", "credit": 0, "feedback": ["No."]} if is_wrong else {}
                    verdicts = [blank_verdict(check)._replace(**change) for check in checks]
                    book.store.keep(entry.stem, question, Result("", verdicts))
            book.write()
        return " ".join(book.folder.notes)

    def standing(self):
        return {name: f"{row['status']} {row['total']}".strip() for name, row in self.rows().items()}

    def canvas(self):
        return {name: [*row.values()][-1] for name, row in self.rows("canvas.csv").items()}


@pytest.fixture
def term(tmp_path, lay_out):
    return Term(tmp_path, lay_out)
