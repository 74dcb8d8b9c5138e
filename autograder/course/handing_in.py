"""The zip that a student hands in: `agents/*.py`, and a manifest that says what it is for."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from warnings import catch_warnings
from zipfile import ZipFile

from autograder.course.packing import write_zip, zip_holding
from autograder.grading.assignment import Assignment
from autograder.grading.verdicts import Verdict
from autograder.reference.release import own_release
from pacman._internal.files import MEGABYTE
from pacman._internal.outputs import replacing
from pacman.errors import InputError

MANIFEST, FORMAT = "submission.json", 1
SUBMISSION = zip_holding(MANIFEST, "a submission")
EARLIER = "earlier-submissions"  # the folder, beside the zip, that keeps the zips it has replaced
MAX_PYTHON_MEGABYTES, MAX_DOCUMENT_MEGABYTES = 1, 20  # of one file
DOCUMENTS = (".pdf", ".md", ".txt", ".docx", ".odt", ".ipynb", ".png", ".jpg", ".jpeg")
NOT_WORK = re.compile(r"\..*|__pycache__|agents|pacman")  # the last two serve an editor's Run button


def is_module(name: str) -> bool:
    """Could a file of this name be imported?"""
    return name.endswith(".py") and name.removesuffix(".py").isidentifier() and len(name.encode()) <= 200


def gather(folder: Path) -> tuple[dict[str, bytes], list[str]]:
    """The files to hand in, and the names of those that are left out."""
    try:
        paths = [path for path in sorted(folder.iterdir()) if not NOT_WORK.fullmatch(path.name)]
        files = {
            path.name: path.read_bytes()
            for path in paths
            if is_module(path.name) and path.is_file()
            if path.stat().st_size <= MAX_PYTHON_MEGABYTES * MEGABYTE
        }
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from None
    if not files.keys() - {"__init__.py"}:
        raise InputError(f"There is no agent file in {folder}. Name your folder with --agents DIR.")
    return files, [path.name for path in paths if path.name not in files]


def reports(folder: Path) -> dict[str, bytes]:
    """The written answers, such as report.pdf, that lie in a folder."""
    paths = [
        path for path in sorted(folder.glob("[Rr][Ee][Pp][Oo][Rr][Tt]*")) if path.suffix.lower() in DOCUMENTS
    ]
    try:
        for path in paths:
            if path.stat().st_size > MAX_DOCUMENT_MEGABYTES * MEGABYTE:
                raise InputError(f"{path} is larger than the limit of {MAX_DOCUMENT_MEGABYTES} MB.")
        return {path.name: path.read_bytes() for path in paths}
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from None


@contextmanager
def agents_folder(files: Mapping[str, bytes]) -> Iterator[Path]:
    """Plain copies of the files, and nothing else, in a private folder."""
    with TemporaryDirectory(prefix="pacman-submission-", ignore_cleanup_errors=True) as private:
        folder = Path(private, "agents").resolve()
        folder.mkdir()
        for name, text in {**files, "__init__.py": b""}.items():
            (folder / name).write_bytes(text)
        yield folder


def write_submission(
    path: Path, assignment: Assignment, files: Mapping[str, bytes], documents: Mapping[str, bytes]
) -> Path | None:
    """Returns where the zip that it replaces is kept, if that held anything different."""
    manifest = {"format": FORMAT, "assignment": assignment.title, "questions": list(assignment.points)}
    if release := own_release():
        manifest["release"] = release.name
    entries = {**documents, **{f"agents/{name}": text for name, text in files.items()}}
    entries[MANIFEST] = json.dumps(manifest).encode()
    kept = _keep_a_copy(path) if _differs(path, entries) else None
    write_zip(path, entries, SUBMISSION)
    return kept


def _differs(path: Path, entries: Mapping[str, bytes]) -> bool:
    try:
        with ZipFile(path) as archive:
            return {name: archive.read(name) for name in archive.namelist()} != entries
    except Exception:  # absent, or damaged in any of a dozen ways
        return path.is_file() and path.stat().st_size > 0


def _keep_a_copy(path: Path) -> Path:
    stem = f"{path.stem}-{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d-%H%M%S}"
    names = (f"{stem}-{n}.zip" if n > 1 else f"{stem}.zip" for n in count(1))
    copy = next(each for name in names if not (each := path.parent / EARLIER / name).exists())
    with replacing(copy, SUBMISSION) as draft:
        draft.write_bytes(path.read_bytes())
    return copy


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
