"""Saying where to look. The words give the place and the kind of slip, and never the edit."""

from collections.abc import Sequence

from autograder.grading.locating.edits import Edit
from autograder.grading.locating.first_steps import Slip
from autograder.grading.locating.source import File, Function
from autograder.grading.locating.working import cut
from autograder.grading.verdicts import Verdict

WIDEST = 110  # characters of a quoted line


def at_mends(verdict: Verdict, edits: Sequence[Edit], besides: str = "") -> Verdict:
    """`besides` names a check whose fault had to be mended too."""
    places: dict[tuple[File, range], dict[str, None]] = {}
    for edit in edits:
        places.setdefault((edit.function.file, edit.lines), {})[edit.rule.slip] = None
    count = "A small change here makes" if len(places) == 1 else f"Small changes in {len(places)} places make"
    verdict = noted(verdict, *_once(besides), f"{count} this check pass:")
    for (file, lines), slips in places.items():
        verdict = noted(at_lines(verdict, file, lines), f"    Kind of slip: {'; '.join(slips)}.")
    return verdict


def at_guess(verdict: Verdict, function: Function, lines: range, besides: str) -> Verdict:
    sentence = "The grader tried small changes, and none makes this check pass. The likeliest place is:"
    return at_lines(noted(verdict, *_once(besides), sentence), function.file, lines)


def _once(besides: str) -> list[str]:
    return [f"With the fault of {besides} mended, this check still fails."] if besides else []


def at_slip(verdict: Verdict, function: Function, slip: Slip) -> Verdict:
    verdict = at_lines(verdict, function.file, range(slip.line, slip.line + 1))
    return verdict._replace(mistake=slip.name, hint=slip.hint)


def at_lines(verdict: Verdict, file: File, lines: range) -> Verdict:
    place = file.place(lines[0], lines[-1])
    numbers = f"{lines[0]}-{lines[-1]}" if len(lines) > 1 else lines[0]
    quoted = file.lines[lines[0] - 1 : lines[-1]]
    indent = min((len(line) - len(line.lstrip()) for line in quoted if line.strip()), default=0)
    notes = [f"    {place['file']}:{numbers}", *(f"        {cut(line[indent:], WIDEST)}" for line in quoted)]
    return noted(verdict, *notes)._replace(where=[*verdict.where, place])


def at_functions(verdict: Verdict, functions: Sequence[Function]) -> Verdict:
    names = " or in ".join(
        f"{each.tree.name} (agents/{each.file.name}:{each.span.start})" for each in functions
    )
    verdict = noted(verdict, f"The fault is most likely in {names}.")
    return verdict._replace(where=[*verdict.where, *(function.place for function in functions)])


def noted(verdict: Verdict, *notes: str) -> Verdict:
    return verdict._replace(notes=[*verdict.notes, *notes])


def named(verdict: Verdict, name: str, hint: str) -> Verdict:
    if name in dict(verdict.mistakes):
        return verdict
    if verdict.mistake:
        return verdict._replace(further_mistakes=[*verdict.further_mistakes, [name, hint]])
    return verdict._replace(mistake=name, hint=hint)
