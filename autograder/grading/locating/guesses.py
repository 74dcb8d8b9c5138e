"""The likeliest place for a fault that no small edit mends."""

from collections.abc import Iterable, Mapping
from math import sqrt

from autograder.grading.locating.edits import Edit, Scope, edits_of
from autograder.grading.locating.source import Function, Source, Spot
from autograder.grading.locating.traces import Trace

WINDOW = 3  # lines
SURE_ENOUGH = 0.65  # the share of the suspicion that one function must have, before any lines of it are named
LEAST_HELP, MOST_HELP = 1.5, 30  # what an edit that mends the failing case multiplies its line's suspicion by


def weighed(
    source: Source, trace: Trace, weights: Mapping[Spot, float], helpful: Iterable[tuple[Edit, int]]
) -> dict[Function, dict[int, float]]:
    """Each function's lines, with their suspicion raised by what they hold and by what the search saw."""
    helped: dict[Spot, float] = {}
    for edit, progress in helpful:
        spot = edit.function.file.name, edit.lines[0]
        helped[spot] = max(
            helped.get(spot, 1.0), min(3 + progress, MOST_HELP) if progress > 0 else LEAST_HELP
        )
    found: dict[Function, dict[int, float]] = {}
    for function in source.functions_at(weights):
        ways_to_slip = dict.fromkeys(function.own_lines, 1.0)
        for edit in edits_of(Scope(function, trace.kinds.get(function.key, {}))):
            ways_to_slip[edit.lines[0]] += edit.likelihood
        found[function] = {}
        for line, ways in ways_to_slip.items():
            spot = function.file.name, line
            # Squared, so that a long function does not outweigh a short one with more against it.
            found[function][line] = weights.get(spot, 0.0) ** 2 * sqrt(ways) * helped.get(spot, 1.0)
    return found


def likeliest_functions(weights: Mapping[Function, Mapping[int, float]]) -> list[Function]:
    """Just one, if it stands out."""
    totals = {function: sum(lines.values()) for function, lines in weights.items()}
    ranked = sorted(totals, key=lambda function: -totals[function])
    return ranked[:1] if ranked and totals[ranked[0]] >= SURE_ENOUGH * sum(totals.values()) else ranked[:2]


def likeliest_lines(weights: Mapping[int, float]) -> range:
    """The few lines in a row that have the most suspicion."""
    windows = [range(first, first + WINDOW) for first in sorted(weights)]
    best = max(windows, key=lambda window: sum(weights.get(line, 0.0) ** 2 for line in window))
    return range(best.start, max(line for line in best if line in weights) + 1)
