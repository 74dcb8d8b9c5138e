"""How a class did. It is counted one submission at a time, so that no verdict has to be kept."""

from collections import Counter
from collections.abc import Sequence
from itertools import count
from math import ceil
from typing import NamedTuple

from autograder.grading.verdicts import Verdict

MOST_BARS = 14


class Bar(NamedTuple):
    low: float
    high: float  # not included, except in the last bar
    students: int


class Summary:
    def __init__(self) -> None:
        self.outcomes: dict[str, Counter[str]] = {}  # by check: passed, hidden, failed or unwritten
        self.mistakes: Counter[tuple[str, str]] = Counter()  # submissions, by question and name
        self.hints: dict[tuple[str, str], str] = {}

    def add(self, verdicts: Sequence[Verdict]) -> None:
        for each in verdicts:
            if each.status != "grader-fault":
                failure = "hidden" if each.hidden else "unwritten" if each.status == "unwritten" else "failed"
                self.outcomes.setdefault(each.id, Counter())["passed" if each.passed else failure] += 1
        made = {
            (each.question, name): hint for each in verdicts if not each.cause for name, hint in each.mistakes
        }
        self.mistakes.update(made.keys())
        self.hints |= made

    def commonest(self, limit: int) -> list[tuple[tuple[str, str], int]]:
        return sorted(self.mistakes.items(), key=lambda item: (-item[1], item[0]))[:limit]


def spread(totals: Sequence[float], possible: float) -> list[Bar]:
    """A histogram whose bars start at round numbers."""
    widths = (step * 10**power for power in count() for step in (1, 2, 5))
    width = next(width for width in widths if width * MOST_BARS >= possible)
    bars = max(1, ceil(possible / width))
    counts = Counter(min(int(total // width), bars - 1) for total in totals)
    return [Bar(n * width, min((n + 1) * width, possible), counts[n]) for n in range(bars)]
