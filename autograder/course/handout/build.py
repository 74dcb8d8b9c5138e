"""The handout: a kit that stands alone, with a hole for each answer."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path

from autograder.course.handout import pages
from autograder.course.handout.kit import is_for_students, kit_files, lab_layouts
from autograder.course.handout.markers import require_no_marker
from autograder.course.handout.notebook import NOTEBOOK, starter_notebook
from autograder.course.handout.proof import prove
from autograder.course.handout.selection import Selection
from autograder.course.handout.starter import Files, pictures_in, starter
from autograder.course.packing import require_empty, write_folder, write_zip
from autograder.grading.assignment import Assignment
from autograder.grading.presets import unmet_needs
from autograder.questions import question_names
from autograder.reference.release import RELEASE_FILE, Release, digest
from pacman._internal.files import read_text
from pacman._internal.outputs import Output, require_writable
from pacman.cli.requirements import PACKAGES

HANDOUT = Output("a new file", lambda path: False)  # a student may have zipped their work under its name
TEMPLATES = Path(__file__).with_name("templates")
FOR_GIT = {".gitignore": "gitignore.txt", ".github/workflows/grade.yml": "workflow.txt"}


def write_handout(destination: Path, selection: Selection) -> None:
    zipped = destination.suffix.lower() == ".zip"
    if zipped:
        require_writable(destination, HANDOUT)
    else:
        require_empty(destination)
    files = handout_files(selection)
    prove(files, selection.assignment.points)
    if zipped:
        write_zip(destination, {f"{destination.stem}/{name}": text for name, text in files.items()}, HANDOUT)
    else:
        write_folder(destination, files)


def handout_files(selection: Selection) -> Files:
    files = _contents(selection)
    agents = {name: str(files[name]) for name in sorted(files) if name.startswith("agents/")}
    digests = {name: _digest(files[name]) for name in sorted(files) if name not in agents}
    return files | {RELEASE_FILE: Release(release_name(selection.assignment), digests, agents).to_text()}


def release_name(assignment: Assignment) -> str:
    """It changes with anything that students are given, apart from which answers are supplied."""
    files = _contents(Selection(assignment))
    return _digest("".join(f"{name} {_digest(files[name])}\n" for name in sorted(files)))[:8]


def _contents(selection: Selection) -> Files:
    assignment = selection.assignment
    texts = starter([*assignment.points, *unmet_needs(assignment.points)], selection.supplied)
    for name in [name for name in texts if name.startswith("agents/")]:
        texts[name] = _only_grading(assignment.points, texts[name])
    texts |= {name: text for name, text in kit_files(assignment).items() if is_for_students(name)}
    texts |= lab_layouts(assignment)
    texts |= {name: read_text(TEMPLATES / template) for name, template in FOR_GIT.items()}
    texts["requirements.txt"] = _only_imported(texts)
    own_text = read_text(assignment.text) if assignment.text else None
    require_no_marker(own_text or "", str(assignment.text))
    texts["ASSIGNMENT.md"] = pages.assignment_text(texts["ASSIGNMENT.md"], selection, own_text)
    texts["README.md"] = pages.readme(read_text(TEMPLATES / "README.txt"), selection, texts)
    texts[NOTEBOOK] = starter_notebook(read_text(TEMPLATES / "notebook.txt"), selection)
    pictures = pictures_in(texts["ASSIGNMENT.md"], assignment.text)
    names = [*texts, *pictures]
    for name in [name for name in texts if name.endswith(".md")]:
        texts[name] = pages.without_dead_links(name, texts[name], names)
    return {**texts, **pictures}


def _only_grading(kept: Collection[str], source: str) -> str:
    """A docstring's command for grading its file must not ask for a question that has been dropped."""
    dropped = set(question_names()) - set(kept)
    return re.sub(r" -q ([\w-]+)\S*", lambda option: "" if option[1] in dropped else option[0], source)


def _only_imported(texts: Mapping[str, str]) -> str:
    """The requirements, less the libraries that only the instructor's tools use."""
    code = "\n".join(text for name, text in texts.items() if name.endswith(".py"))
    imported = set(re.findall(r"(?m)^ *(?:from|import) (\w+)", code))
    unused = [package for module, package in PACKAGES.items() if module not in imported]
    lines = texts["requirements.txt"].splitlines(keepends=True)
    return "".join(line for line in lines if re.split(r"[^\w-]", line)[0] not in unused)


def _digest(content: str | bytes) -> str:
    return digest(content.encode() if isinstance(content, str) else content)
