"""A student's code as the page for staff shows it: line by line, with those that the verdicts point to."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from autograder.grading.verdicts import Verdict

MOST_LINES = 5_000  # of one file


class Listing(NamedTuple):
    file: str
    lines: list[str]
    more: int  # lines that are left out
    marked: dict[int, str]  # by line number, the checks whose likeliest place it is


def listings(files: Mapping[str, bytes], verdicts: Sequence[Verdict]) -> list[Listing]:
    """Those with marked lines come first."""
    found = {}
    for name, text in sorted(files.items()):
        lines = re.split(r"\r\n?|\n", text.decode("utf-8-sig", errors="replace").rstrip())
        found[f"agents/{name}"] = Listing(f"agents/{name}", lines[:MOST_LINES], len(lines[MOST_LINES:]), {})
    for verdict in verdicts:
        for place in verdict.where[:1]:
            if listing := found.get(place["file"]):
                for line in range(place["first"], min(place["last"], MOST_LINES) + 1):
                    listing.marked[line] = f"{listing.marked.get(line, '')} {verdict.id}".strip()
    return sorted(found.values(), key=lambda listing: not listing.marked)
