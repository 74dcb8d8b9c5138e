"""A handout's record of itself: which release it is, and what its files were when it was made."""

import json
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from pacman._internal.files import KIT, read_text
from pacman.errors import InputError

FORMAT = 1
RELEASE_FILE = "autograder/release.json"


class Release(NamedTuple):
    name: str  # the same for any two handouts that set the same work
    digests: Mapping[str, str]  # of each file outside agents/, by its path
    starter: Mapping[str, str]  # the text of each file in agents/, to tell from it what the student wrote

    def to_text(self) -> str:
        return json.dumps({"format": FORMAT, **self._asdict()}, indent=1) + "\n"

    @staticmethod
    def from_text(text: str | bytes, source: object) -> "Release":
        try:
            data = json.loads(text)
            if data["format"] == FORMAT:
                return Release(str(data["name"]), dict(data["digests"]), dict(data["starter"]))
        except (ValueError, LookupError, TypeError):
            raise InputError(f"{source} is damaged. Download the handout again.") from None
        raise InputError(f"{source} has format {data['format']!r:.20}, and this kit reads format {FORMAT}.")

    def is_changed(self, kit: Path, name: str) -> bool:
        """Whether a file of the kit is there, and is not as it was handed out."""
        return (kit / name).is_file() and digest((kit / name).read_bytes()) != self.digests.get(name)


def own_release() -> Release | None:
    """That of the running kit. The master copy and the wheel have none."""
    path = KIT / RELEASE_FILE
    return Release.from_text(read_text(path), path) if path.is_file() else None


def digest(content: bytes) -> str:
    """Line ends do not count, because git changes them on Windows."""
    return sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]
