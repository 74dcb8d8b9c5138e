"""The commands that students are told to try all run, and the pages link only to what is there."""

import re
import shlex
from pathlib import Path

import pytest

from autograder.grading.assignment import load_assignment

ROOT = Path(__file__).parents[2]
ASSIGNMENT = (ROOT / "ASSIGNMENT.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", ROOT / "ASSIGNMENT.md", *sorted((ROOT / "docs").glob("*.md"))]

IN_TEXT = [
    line for block in re.findall(r"```sh\n(.*?)```", ASSIGNMENT, re.DOTALL) for line in block.splitlines()
]
IN_DOCSTRINGS = [
    command
    for path in sorted((ROOT / "agents").glob("*.py"))
    for command in re.findall(r"(?:Try|Grade) it: +(.*)", path.read_text(encoding="utf-8"))
]
COMMANDS = sorted({tuple(shlex.split(line, comments=True)[1:]) for line in IN_TEXT + IN_DOCSTRINGS})


@pytest.mark.parametrize("command", [each for each in COMMANDS if each[:2] == ("-m", "pacman")], ids=" ".join)
def test_a_command_to_try_runs(python, tmp_path, command):
    drawing = {"play": "--record", "watch": "--record", "gridworld": "--record", "compare": "--plot"}
    option = drawing.get(command[2])
    picture = tmp_path / "picture.png"
    done = python(*command, *([option, picture] if option else []))
    assert done.returncode == 0, done.stderr
    assert picture.exists() if option else done.stdout


def test_every_question_has_a_section_and_a_command_that_grades_it():
    assignment = load_assignment().with_preset("all")
    assert sorted(re.findall(r"^## `(.+?)`", ASSIGNMENT, re.MULTILINE)) == sorted(assignment.points)
    grading = [each for each in COMMANDS if each[0] == "autograder.py"]
    assert all(set(command[1::2]) <= {"-q"} for command in grading)
    asked = {
        check.question for command in grading if command[1:] for check in assignment.checks(command[2::2])
    }
    assert asked == set(assignment.points)


def test_the_example_agent_plays(python, tmp_path):
    (code,) = re.findall(
        r"```python\n(.*?)```", (ROOT / "docs" / "agents.md").read_text(encoding="utf-8"), re.DOTALL
    )
    (tmp_path / "glutton.py").write_text(code)
    done = python("-m", "pacman", "train", "-p", "glutton", "--agents", tmp_path)
    assert "100 scored" in done.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^    .*", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        path = page.parent / target if target else page
        assert path.exists()
        assert not anchor or anchor in anchors_of(path)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}
