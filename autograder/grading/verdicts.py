"""What grading finds: a verdict for each check. Points are worked out later, so reweighing reruns nothing."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from autograder.reference.fingerprints import Fingerprint

Status = Literal["passed", "wrong", "error", "unwritten", "grader-fault"]


class Verdict(NamedTuple):
    question: str
    check: str
    title: str
    share: float  # of the question's points
    status: Status = "passed"
    credit: float = 1.0  # the part of that share which was earned
    feedback: Sequence[str] = ()  # may quote student code: treat it as text
    prints: Sequence[str] = ()
    mistake: str = ""  # the name of the known mistake that fits, and its hint
    hint: str = ""
    cause: str = ""  # the id of an earlier check with the same cause. It has the feedback.
    hidden: bool = False  # it passed the public cases and failed the hidden ones
    signature: str = ""  # of the fault that cut the check short
    fingerprint: Fingerprint | None = None
    picture: Any = None  # for --show

    @property
    def id(self) -> str:
        return f"{self.question}/{self.check}"

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def to_json(self) -> dict[str, Any]:
        """`Verdict(**data)` reads it back."""
        return {key: value for key, value in self._asdict().items() if key not in ("fingerprint", "picture")}


def earned(verdicts: Sequence[Verdict], points: Mapping[str, float]) -> float:
    return round(sum(points[each.question] * each.share * each.credit for each in verdicts), 4)


def possible(verdicts: Sequence[Verdict], points: Mapping[str, float]) -> float:
    return round(sum(points[each.question] * each.share for each in verdicts), 4)


def by_question(verdicts: Sequence[Verdict]) -> dict[str, list[Verdict]]:
    groups: dict[str, list[Verdict]] = {}
    for verdict in verdicts:
        groups.setdefault(verdict.question, []).append(verdict)
    return groups
