"""What `python agents/FILE.py` does, and so an editor's Run button. agents/pacman/__init__.py leads here."""

import re
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from autograder.cli import main
from autograder.grading.assignment import load_assignment
from autograder.grading.own_work import questions_of
from pacman._internal.files import KIT


def grade_file(file: Path) -> None:
    """Grade the file's questions and exit. A file with none, or with a main program of its own, is left to run."""
    questions = questions_of(file, load_assignment())
    source = file.read_text("utf-8", "replace")
    if questions and not re.search(r"(?m)^if __name__ *==", source):
        # The import that led here is unfinished, and one of the grader's threads could wait for it for ever.
        for module in re.findall(r"(?m)^(?:from|import) (pacman[\w.]*)", source):
            with suppress(ImportError):
                import_module(module)
        in_kit = Path.cwd() == KIT == file.parents[1]
        command = ["autograder.py"] if in_kit else [str(KIT / "autograder.py"), "--agents", str(file.parent)]
        sys.argv = command + [word for question in questions for word in ("-q", question)]
        main()
