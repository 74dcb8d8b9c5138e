"""The page of leads on copying, and the graded files for other similarity tools. Both are for staff."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from io import BytesIO
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from autograder.course.gradebook.folder import LEADS_PAGE, SIMILARITY_ZIP, Folder
from autograder.course.leads.finding import Finder, Lead
from autograder.course.submissions.expected import solved
from autograder.course.versions import digest, files_version
from autograder.grading.assignment import Assignment
from autograder.grading.verdicts import Verdict
from autograder.reports.html import render

LEADS_WITH_CODE, LINES_SHOWN = 50, 300


class Work(NamedTuple):
    name: str
    version: str  # of the files
    page: str  # the staff's
    failures: Sequence[Verdict]
    partners: Collection[str]  # the stems of other submissions that may rightly be the same


def write_leads(
    folder: Folder, assignment: Assignment, starter: Mapping[str, str], works: Mapping[str, Work]
) -> int:
    """Returns how many leads there are. While nothing changes, they are not looked for again."""
    title, reference = assignment.title, {name: text.encode() for name, text in solved(assignment).items()}
    version = digest(title, ascii(starter), files_version(reference), ascii(list(works.values())))
    known, count = folder.store.fact("leads", ("", 0))
    if known == version and all((folder.path / name).exists() for name in (LEADS_PAGE, SIMILARITY_ZIP)):
        return count

    finder = Finder(starter, reference)
    with ZipFile(export := BytesIO(), "w") as archive:
        for name, text in starter.items():
            archive.writestr(ZipInfo(f"starter/{name}"), text, ZIP_DEFLATED)
        for stem, work in works.items():
            files = folder.store.files(stem) or {}
            finder.add(stem, files, work.failures)
            for name, source in files.items():
                archive.writestr(ZipInfo(f"submissions/{stem}/{name}"), source, ZIP_DEFLATED)
    folder.write(SIMILARITY_ZIP, export.getvalue())

    pairs = [lead for lead in finder.pairs() if lead.stems[1] not in works[lead.stems[0]].partners]
    pasted = finder.pasted()
    code = {
        lead.stems: [list(_excerpts(folder, lead, side))[:LINES_SHOWN] for side in range(len(lead.lines))]
        for lead in [*pairs[:LEADS_WITH_CODE], *pasted[:LEADS_WITH_CODE]]
    }
    values = {"title": title, "works": works, "pairs": pairs, "pasted": pasted, "code": code}
    folder.write(LEADS_PAGE, render("leads.html", **values, export=SIMILARITY_ZIP))
    folder.store.remember("leads", (version, len(pairs) + len(pasted)))
    return len(pairs) + len(pasted)


def _excerpts(folder: Folder, lead: Lead, side: int) -> Iterator[tuple[int, str]]:
    """The numbered lines behind a lead, under the name of each file, which has the number 0."""
    files = folder.store.files(lead.stems[side]) or {}
    for name, numbers in sorted(lead.lines[side].items()):
        lines = re.split(r"\r\n?|\n", files[name].decode(errors="replace"))
        yield 0, name
        yield from ((number, lines[number - 1][:200]) for number in sorted(numbers))
