"""Ranking the student's lines by which cases ran them."""

from collections.abc import Collection

from autograder.grading.locating.source import Source, Spot
from autograder.grading.locating.traces import Trace

# What each fact about a line multiplies its suspicion by.
RAN_EARLIER = 0.6  # it ran in this check, but not in the call that went wrong
PASSED_ELSEWHERE = 0.15  # a check that passes ran it
PASSED_BUT_ASKED = 0.45  # the same, but the call that went wrong was to its own function
NEW_IN_THIS_CASE = 2.0  # the earlier cases, which were right, did not run it
CRASHED = 4.0


def suspicion(source: Source, trace: Trace, vouched: Collection[Spot]) -> dict[Spot, float]:
    """A weight for each line that the failing check ran. `vouched` has the lines that passing checks ran."""
    earlier = set[Spot]().union(*trace.lines[: trace.case_start])
    ran_before = source.functions_at(earlier)
    weights = {}
    for spot in sorted(trace.all_lines):
        function = source.function_at(*spot)
        weight = 1.0 if spot in trace.lines[trace.last] else RAN_EARLIER
        if spot in vouched:
            asked = function and function.key in trace.entries[trace.last]
            weight *= PASSED_BUT_ASKED if asked else PASSED_ELSEWHERE
        weights[spot] = weight * (NEW_IN_THIS_CASE if function in ran_before and spot not in earlier else 1)
    if crash := crash_spot(source, trace):
        weights[crash] = weights.get(crash, 1.0) * CRASHED
    return weights


def crash_spot(source: Source, trace: Trace) -> Spot | None:
    """The innermost line of a crash that the student wrote."""
    fault = trace.failure and trace.failure.fault
    for line in reversed(fault.lines if fault else []):
        if (file := source.file(line.file)) and line.number not in file.provided:
            return file.name, line.number
    return None
