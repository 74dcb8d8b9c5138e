"""Recorded reference results: the right answers to a question's checks, and its known mistakes' fingerprints."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from autograder.questions import load_question, question_file
from autograder.reference.fingerprints import Fingerprint, KnownMistake
from autograder.worker.faults import GraderFault
from autograder.worker.wire import decode, encode
from pacman._internal.files import KIT, read_text
from pacman._internal.outputs import Output

FORMAT = 1
PUBLIC_SEED = "public"
FOLDER = Path(__file__).parent
RECORD_AGAIN = "In the master copy, run: python autograder.py record"
RECORDED = Output("reference results", lambda path: path.parent == FOLDER)  # nothing else is kept there


class Reference(NamedTuple):
    seed: str  # of the cases
    source: int  # a checksum of the question's file when this was recorded
    answers: Mapping[str, Sequence[Any]]  # by check, in the order they are yielded
    mistakes: Sequence[KnownMistake] = ()
    provided: Sequence[int] = ()  # checksums of the starter's own lines, which are never blamed
    agents: int = 0  # a checksum of the reference answers that it was recorded from

    def to_text(self) -> str:
        """JSON with a line for each check and each mistake, so that a change is easy to review."""
        answers = [
            f"{json.dumps(name)}: {_compact(encode(list(values), repr))}"
            for name, values in self.answers.items()
        ]
        head = json.dumps({"format": FORMAT, "seed": self.seed, "source": self.source})[:-1]
        head += f', "agents": {self.agents},\n"provided": {_compact(self.provided)}'
        body = ",\n".join(answers), ",\n".join(map(_compact, self.mistakes))
        return f'{head},\n"answers": {{\n{body[0]}\n}},\n"mistakes": [\n{body[1]}\n]}}\n'

    @staticmethod
    def from_text(text: str) -> "Reference":
        data = json.loads(text)
        if data["format"] != FORMAT:
            raise GraderFault(f"These reference results have format {data['format']}, not {FORMAT}.")
        answers = {name: decode(values, repr) for name, values in data["answers"].items()}
        mistakes = [
            KnownMistake(name, hint, {check: Fingerprint(*mark) for check, mark in marks.items()}, loose)
            for name, hint, marks, loose in data["mistakes"]
        ]
        provided, agents = data.get("provided", ()), data.get("agents", 0)
        return Reference(data["seed"], data["source"], answers, mistakes, provided, agents)


def _compact(data: object) -> str:
    """JSON with twelve significant digits: the ones beyond differ from machine to machine."""
    rounded = json.loads(json.dumps(data), parse_float=lambda digits: float(f"{float(digits):.12g}"))
    return json.dumps(rounded, separators=(",", ":"))


def reference_file(question: str) -> Path:
    return FOLDER / f"{question}.json"


def source_checksum(question: str) -> int:
    return crc32(question_file(question).read_text(encoding="utf-8-sig").encode())


def answers_checksum(question: str) -> int:
    """In the master copy: of the files that hold a question's answer, and the answers that it builds on."""
    markers = [f"BEGIN SOLUTION {name}\n" for name in (question, *load_question(question).needs)]
    texts = [read_text(path) for path in sorted((KIT / "agents").glob("[!.]*.py"))]
    return crc32("".join(text for text in texts if any(marker in text for marker in markers)).encode())


def public_reference(question: str) -> Reference:
    if not reference_file(question).exists():
        raise GraderFault(f"The reference results of {question} have not been recorded. {RECORD_AGAIN}")
    try:
        return Reference.from_text(reference_file(question).read_text(encoding="utf-8-sig"))
    except (OSError, ValueError, KeyError):
        raise GraderFault(f"The reference results of {question} cannot be read. {RECORD_AGAIN}") from None


def require_current(question: str, reference: Reference) -> None:
    """Right answers would fail against results that were recorded for other checks."""
    if reference.source != source_checksum(question):
        raise GraderFault(
            f"The checks of {question} have changed since their results were recorded. {RECORD_AGAIN}"
        )
