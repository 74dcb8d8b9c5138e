"""The zip that a student hands in: `agents/*.py`, and a manifest that gives the format."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from warnings import catch_warnings

from autograder.course.packing import write_zip, zip_holding
from autograder.course.submissions.contents import FORMAT, MANIFEST, MAX_PYTHON_MEGABYTES
from autograder.grading.verdicts import Verdict
from pacman._internal.files import MEGABYTE
from pacman.errors import InputError

SUBMISSION = zip_holding(MANIFEST, "a submission")


def gather(folder: Path) -> tuple[dict[str, bytes], list[str]]:
    """The files to hand in, and the names of those that are left out."""
    try:
        paths = [path for path in sorted(folder.iterdir()) if not path.name.startswith((".", "__pycache__"))]
        modules = [
            path for path in paths if path.suffix == ".py" and path.stem.isidentifier() and path.is_file()
        ]
        for path in modules:
            if path.stat().st_size > MAX_PYTHON_MEGABYTES * MEGABYTE:
                raise InputError(f"{path} is larger than the limit of {MAX_PYTHON_MEGABYTES} MB.")
        files = {path.name: path.read_bytes() for path in modules}
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from None
    if not files.keys() - {"__init__.py"}:
        raise InputError(f"There is no agent file in {folder}. Name your folder with --agents DIR.")
    return files, [path.name for path in paths if path not in modules]


def write_submission(path: Path, title: str, files: Mapping[str, bytes]) -> None:
    manifest = json.dumps({"format": FORMAT, "assignment": title}).encode()
    write_zip(
        path, {MANIFEST: manifest} | {f"agents/{name}": text for name, text in files.items()}, SUBMISSION
    )


def flaws(files: Mapping[str, bytes], verdicts: Sequence[Verdict]) -> list[str]:
    """What costs whole questions, and is easily mended: files that are missing or are not valid Python."""
    found = {verdict.feedback[-1] for verdict in verdicts if verdict.signature.startswith("missing ")}
    for name, source in files.items():
        try:
            with catch_warnings(action="ignore"):
                compile(source, name, "exec", dont_inherit=True)
        except SyntaxError as error:
            found.add(f"agents/{name}, line {error.lineno or 1}, is not valid Python: {error.msg}.")
        except (ValueError, RecursionError, MemoryError):
            found.add(f"agents/{name} cannot be read as Python. Is it saved as UTF-8 text?")
    return sorted(found)
