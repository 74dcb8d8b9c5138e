"""Adding a download to the record. A student's new upload takes the place of their earlier one."""

import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime

from autograder.course.gradebook.folder import STAFF, Folder
from autograder.course.store import Entry
from autograder.course.submissions.submission import Submission
from autograder.course.submissions.uploads import Expected, Upload, read_parts, require_this_assignment
from autograder.course.versions import digest, files_version
from autograder.questions import question_file, question_names
from autograder.worker.faults import GraderFault

Whose = tuple[str, frozenset[str]]


def take_in(
    folder: Folder, submissions: Iterable[Submission], source: str, expected: Expected, *, afresh: bool
) -> None:
    """With `afresh`, the download counts even where the record has a later upload."""
    store, uploads = folder.store, []
    held = {entry.stem: entry for entry in store.entries()}
    by_people: dict[Whose, list[Entry]] = {}
    for entry in held.values():
        by_people.setdefault(_whose(entry), []).append(entry)
    submissions = list(submissions)
    stems = {submission.file_stem for submission in submissions}
    for submission in submissions:
        upload, files = _read(submission, expected, store.files(submission.file_stem) or {})
        uploads.append(upload._replace(files={}, documents={}))
        new = _entry(submission, upload, source)
        renamed = [entry for entry in by_people.get(_whose(new), []) if entry.stem not in stems]
        old = held.get(new.stem) or next(iter(renamed), None)
        if old and not afresh and (reason := _why_it_stays(old, new, upload, readable=files is not None)):
            folder.notes.append(f"The record's upload by {old.title} still counts: this download's {reason}.")
            continue
        if old and (old.stem, old.version) != (new.stem, new.version):
            store.remove(old.stem)
        earlier = {*old.replaced, old.version} - {"", new.version} if old else set()
        store.add(new._replace(replaced=sorted(earlier)), files)
        for name, content in zip(new.documents, upload.documents.values()):
            if not (folder.path / name).exists():  # staff may have written in it
                folder.write(name, content)
    require_this_assignment(uploads)
    folder.notes += [
        f"The record of {stem} is damaged. Grade the download that has it again." for stem in store.damaged()
    ]


def _read(
    submission: Submission, expected: Expected, held: dict[str, bytes]
) -> tuple[Upload, Mapping[str, bytes] | None]:
    try:
        upload = read_parts(submission.parts, expected)
    except GraderFault as fault:
        return Upload({}, [str(fault)]), None
    # When a question is taken out of the assignment, its file is no longer read. That is no new upload.
    unset = {question_file(name).name for name in question_names()}.difference(expected.starter)
    if upload.files.items() <= held.items() and unset.issuperset(held.keys() - upload.files.keys()):
        upload = upload._replace(files=held)
    return upload, upload.files


def _entry(submission: Submission, upload: Upload, source: str) -> Entry:
    return Entry(
        submission.file_stem,
        submission.platform,
        submission.people,
        version=files_version({**upload.files, **upload.documents}),
        source=source,
        names=submission.entries,
        time=submission.time.isoformat() if submission.time else "",
        order=max((part.order for part in submission.parts), default=0),
        late=submission.late,
        release=upload.release,
        documents=list(_paths(submission.file_stem, upload.documents)),
        notes=upload.notes,
        refusal=upload.refusal,
        doubtful=upload.doubtful,
        doubts=submission.doubts,
    )


def _paths(stem: str, documents: Mapping[str, bytes]) -> Iterator[str]:
    """A changed document gets a new name, so none is ever replaced."""
    for name, content in documents.items():
        yield f"{STAFF}/{stem}/{digest(content)[:6]}-{re.sub(r'[^A-Za-z0-9.]+', '-', name)[-60:]}"


def _whose(entry: Entry) -> Whose:
    """The same after a change of name on Canvas, or a new submission number on Gradescope."""
    ids = [person.id or person.email for person in entry.people]
    return entry.platform, frozenset(ids if all(ids) and not entry.doubts else [entry.stem])


def _why_it_stays(old: Entry, new: Entry, upload: Upload, *, readable: bool) -> str:
    if old.version in ("", new.version):
        return ""
    if not readable:
        return "cannot be read"
    if upload.other_lab and not old.doubtful:
        return "is for another assignment"
    if old.time and new.time and old.time != new.time:
        is_older = datetime.fromisoformat(new.time) < datetime.fromisoformat(old.time)
    else:
        is_older = old.source != new.source and (new.version in old.replaced or new.order < old.order)
    return "is an earlier one. To take that all the same, add --afresh" if is_older else ""
