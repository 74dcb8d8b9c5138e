"""The parts of Python that graded code finds changed, so that it cannot stall the grading or depend on luck."""

import builtins
import io
import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from time import sleep
from typing import NoReturn

from autograder.worker import chance, off_limits
from autograder.worker.prints import Prints
from autograder.worker.watchdog import WAITING

SLEEP_SECONDS = 1.0  # that one check may really sleep
LONGEST_SLEEP = 5  # asking for so many seconds at once counts as a hang


class Forbidden(BaseException):
    """Student code called something that would end or stall the grading."""


class Surroundings:
    """To debug, only the luck is taken away."""

    def __init__(self, folder: Path, *, debug: bool) -> None:
        self.prints = Prints()
        self._sleep_left = SLEEP_SECONDS
        self._replacements = list(chance.REPLACEMENTS)
        if not debug:
            off_limits.install()
            self._replacements += [
                (off_limits, "graded_folder", folder),
                (sys, "stdin", io.StringIO()),
                (sys, "stdout", self.prints),
                (sys, "stderr", self.prints),
                (builtins, "print", self.prints.print),
                (warnings, "showwarning", _ignore),  # a library's would pass for the student's prints
                (sys, "breakpointhook", _ignore),
                (
                    builtins,
                    "input",
                    _forbid("input() waits for a keyboard, and the grader has none. Try --debug."),
                ),
                (os, "_exit", _forbid("os._exit() ends the program. Return a value instead.")),
                (builtins, "exit", sys.exit),
                (builtins, "quit", sys.exit),
                (time, "sleep", self._sleep),
            ]

    @contextmanager
    def in_place(self) -> Iterator[None]:
        originals = [(owner, name, getattr(owner, name, None)) for owner, name, _ in self._replacements]
        try:
            for replacement in self._replacements:
                setattr(*replacement)
            yield
        finally:
            for original in originals:
                setattr(*original)

    def start_check(self, *, may_sleep: bool) -> None:
        self.prints.forget()
        self._sleep_left = SLEEP_SECONDS if may_sleep else 0
        chance.rewind()

    def _sleep(self, seconds: float) -> None:
        """Sleep is soon skipped, so that an endless loop that sleeps meets the limit on CPU time."""
        if seconds >= LONGEST_SLEEP:
            raise Forbidden(WAITING)
        if self._sleep_left > 0:
            sleep(min(seconds, self._sleep_left))
        self._sleep_left -= seconds


def _ignore(*_: object, **__: object) -> None:
    pass


def _forbid(reason: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise Forbidden(reason)

    return refuse
