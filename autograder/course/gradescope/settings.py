"""`gradescope.json`: what the zip knows besides the kit. Student code cannot read it."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from autograder.course.submissions.uploads import Expected
from autograder.worker.faults import GraderFault

FORMAT = 2
FILE_NAME = "gradescope.json"


class Settings(NamedTuple):
    expected: Expected
    hidden: Mapping[str, str]  # each question's reference results on the hidden cases, as text
    withhold: bool  # what the hidden cases found, until grades are published
    confined: bool
    minutes: float
    contest_seed: str = ""  # blank if the lab has no contest
    champion: str = ""  # its score, in words

    def to_text(self) -> str:
        return json.dumps({"format": FORMAT} | self._asdict(), indent=1)

    @staticmethod
    def from_text(text: str) -> "Settings":
        data = json.loads(text)
        if (found := data.pop("format")) != FORMAT:
            raise GraderFault(f"{FILE_NAME} has format {found}, and this version reads format {FORMAT}.")
        return Settings(**data)._replace(expected=Expected(*data["expected"]))
