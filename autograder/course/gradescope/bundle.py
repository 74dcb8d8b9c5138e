"""The autograder zip: the kit, and the results of the hidden cases. It has no answer, and not the secret."""

import json
from pathlib import Path

from autograder.course.handout.kit import kit_files
from autograder.course.handout.starter import starter
from autograder.course.packing import require_zip, write_zip, zip_holding
from autograder.course.secret import hidden_reference
from autograder.course.submissions.expected import expected_of
from autograder.grading.assignment import Assignment
from pacman._internal.files import read_text

FORMAT = 1
SETTINGS = "gradescope.json"
SCRIPTS = ("setup.sh", "run_autograder")
BUNDLE = zip_holding(SETTINGS, "a zip for Gradescope")


def write_bundle(
    path: Path, master: Path, assignment: Assignment, *, hidden: bool, confined: bool, minutes: float
) -> None:
    require_zip(path, BUNDLE)
    texts = starter(assignment.points)
    files = kit_files(assignment) | {"requirements.txt": texts["requirements.txt"]}
    files |= {name: read_text(Path(__file__).with_name(name)) for name in SCRIPTS}
    settings = {
        "format": FORMAT,
        "expected": expected_of(assignment)._asdict(),
        "confined": confined,
        "minutes": minutes,
        "hidden": {name: hidden_reference(master, name).to_text() for name in assignment.points if hidden},
    }
    write_zip(path, files | {SETTINGS: json.dumps(settings, indent=1)}, BUNDLE, executable=SCRIPTS)
