"""What the student prints. Only the last few lines are kept, so printing a lot costs no points."""

import builtins
import io
import os
from collections import deque
from contextlib import suppress
from typing import Any

LINES_KEPT = 4
LINE_LENGTH = 160
CHARACTERS_FORMATTED = 100_000  # in one check; after that, `print` only remembers its arguments


class Prints(io.TextIOBase):
    """Stands in for standard output and standard error."""

    encoding = "utf-8"

    def __init__(self) -> None:
        super().__init__()
        self.buffer = open(os.devnull, "wb")  # noqa: PTH123, SIM115  # closed with this object
        self._print = builtins.print
        self._tail, self._written = "", 0
        self._unformatted: deque[tuple[object, ...]] = deque(maxlen=LINES_KEPT)

    def close(self) -> None:
        self.buffer.close()

    def forget(self) -> None:
        self._tail, self._written = "", 0
        self._unformatted.clear()

    def write(self, text: str) -> int:
        self._tail = (self._tail + text[-4_000:])[-4_000:]
        self._written += len(text)
        return len(text)

    def fileno(self) -> int:
        return self.buffer.fileno()

    def reconfigure(self, **_: object) -> None:
        """A real standard output has this method, and people call it."""

    def print(self, *items: object, **options: Any) -> None:
        if self._written < CHARACTERS_FORMATTED or options.get("file") not in (None, self):
            self._print(*items, **options)
        else:
            self._unformatted.append(items)

    def last_lines(self) -> list[str]:
        while self._unformatted:
            with suppress(Exception):
                self._print(*self._unformatted.popleft(), file=self)
        return [line[:LINE_LENGTH] for line in self._tail.splitlines()[-LINES_KEPT:]]
