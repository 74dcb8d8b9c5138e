"""What every kind of report says about a verdict."""

from autograder.grading.verdicts import Verdict


def explanation(verdict: Verdict) -> list[str]:
    """Plain lines of text, which may quote the student's code and output."""
    if verdict.status == "unwritten":
        return [f"Not written yet: {verdict.feedback[0]}."]
    lines = [f"Result: {verdict.score}."] if verdict.score else []
    if verdict.cause:
        return [*lines, f"This follows from the failure of {verdict.cause}. Mend that first."]
    lines += [*verdict.feedback, *verdict.notes]
    for name, hint in verdict.mistakes:
        lines += [f"This matches a known mistake: {name}.", hint]
    if verdict.builds_on:
        lines.append(f"This check uses code that also fails {verdict.builds_on}. Mend that first.")
    if verdict.prints:
        lines += ["Your last prints:", *(f"    {line}" for line in verdict.prints)]
    return lines


def out_of(earned: float, possible: float) -> str:
    return f"{round(earned, 2):g}/{round(possible, 2):g}"
