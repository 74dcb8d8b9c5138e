"""The worker's loop: read a call, make it, and reply with its value or with what went wrong."""

import builtins
import faulthandler
import json
import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable, Collection
from pathlib import Path
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from autograder.worker import chance, objects
from autograder.worker.prints import Prints
from autograder.worker.watchdog import Limits, Watchdog, limit_process, out_of_memory
from autograder.worker.wire import MAX_REPLY_BYTES, encode
from pacman.errors import AgentError
from pacman.student_code.loading import is_student_frame
from pacman.student_code.tracebacks import Line, lines_behind, student_line, unwritten_question

FRAMES_SEARCHED = 40  # for the student's function, at the start of a call


class Setup(NamedTuple):
    """The grader's first message."""

    folder: Path
    limits: Limits
    terminal: int | str | None = None  # to debug with: where to read the keyboard. It lifts the limits.
    confine: Callable[[], object] | None = None  # called before any student code is loaded
    debug: bool = False  # no limits, and print() and breakpoint() work


class NewCheck(NamedTuple):
    patience: float
    hung: Collection[str]


class Forbidden(BaseException):
    """Student code called something that would end or stall the grading."""


class Server:
    def __init__(self) -> None:
        # The pipes move out of the way, so that nothing a student prints or reads can touch them.
        self.requests, self.replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self.crash_log = os.dup(2)
        self.setup: Setup = pickle.load(self.requests)
        self.prints = Prints()
        self.watchdog = Watchdog(self.setup.limits, self.stop)
        self.exit = os._exit
        self.replying = threading.Lock()
        self.entry: FrameType | None = None  # the first student function of the current call
        self.frames_left = 0

    def serve(self) -> None:
        if self.setup.terminal is None:
            self.isolate()
        else:
            os.dup2(2, 1)
            terminal = self.setup.terminal
            os.dup2(terminal if isinstance(terminal, int) else os.open(terminal, os.O_RDONLY), 0)
        chance.replace_entropy()
        self.reply({"value": "ready"})
        while self.requests.peek(1):
            self.reply(self.answer(pickle.load(self.requests)))

    def isolate(self) -> None:
        limit_process(self.setup.limits)
        faulthandler.enable(self.crash_log, all_threads=False)
        if sys.platform != "win32":
            faulthandler.register(signal.SIGPROF, self.crash_log, chain=True)
        nowhere = os.open(os.devnull, os.O_RDWR)
        if self.setup.confine:
            self.setup.confine()
            # Some file systems, such as a Windows drive under WSL, then refuse even what was allowed.
            for path in [Path(__file__), *self.setup.folder.glob("*.py")]:
                if path.is_file() and not path.is_symlink() and os.access(path, os.R_OK):
                    path.open("rb").close()
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        self.prints.install()
        sys.breakpointhook = lambda *_, **__: None
        builtins.input = forbid("input() waits for a keyboard, and the grader has none. Try --debug.")
        os._exit = forbid("os._exit() ends the program. Return a value instead.")
        vars(builtins).update(exit=sys.exit, quit=sys.exit)
        self.watchdog.start()

    def answer(self, request: NewCheck | bytes) -> dict[str, Any]:
        if isinstance(request, NewCheck):
            objects.start_check(self.setup.folder)
            self.prints.forget()
            if self.watchdog.is_alive():
                self.watchdog.start_check(*request)
            return {"value": None}
        self.watchdog.busy = True
        try:
            function, arguments, keywords = pickle.loads(request)  # this is what imports the student's file
            self.entry, self.frames_left = None, FRAMES_SEARCHED
            sys.setprofile(self.note_entry)
            try:
                value = function(*arguments, **keywords)
            finally:
                sys.setprofile(None)
            return {"value": encode(value, objects.keep), "returned": self.return_line()}
        except BaseException as error:
            return self.fault(*self.explain(error))
        finally:
            self.watchdog.busy = False

    def note_entry(self, frame: FrameType, event: str, _: object) -> None:
        """Hold on to the student's frame: once it has returned, it still knows from which line."""
        if event == "call":
            self.frames_left -= 1
            self.entry = frame if is_student_frame(frame) else None
            if self.entry or not self.frames_left:
                sys.setprofile(None)

    def return_line(self) -> tuple[str, int, str] | None:
        return self.entry and (self.entry.f_code.co_filename, self.entry.f_lineno, self.entry.f_code.co_name)

    def explain(self, error: BaseException) -> tuple[str, str, list[Line]]:
        """An error's kind, its message for the student, and their lines."""
        if isinstance(error, MemoryError):
            from traceback import clear_frames

            clear_frames(error.__traceback__)
            objects.start_check(self.setup.folder)
            return "memory", out_of_memory(self.setup.limits), lines_behind(error)
        lines = lines_behind(error) or ([student_line(*entry)] if (entry := self.return_line()) else [])
        if question := unwritten_question(error):
            return "unwritten", question, lines
        if isinstance(error, ModuleNotFoundError) and error.name:
            package, _, file = error.name.partition(".")
            if package == "agents":
                return "missing", f"agents/{file}.py is missing.", lines
            if (self.setup.folder / f"{package}.py").exists():
                return (
                    "import",
                    f"Import your own files through the package: `from agents import {package}`.",
                    lines,
                )
        if isinstance(error, PermissionError) and self.setup.confine:
            rule = "Graded code may not use other files, programs or the network. --debug allows it."
            return "PermissionError", f"PermissionError: {error!s:.200}. {rule}", lines
        if isinstance(error, SystemExit):
            return "exit", "sys.exit() ends the program. Return a value instead.", lines
        if isinstance(error, Forbidden | objects.Missing | AgentError):
            return type(error).__name__, str(error), lines
        text = error.msg if isinstance(error, SyntaxError) else str(error)
        return type(error).__name__, f"{type(error).__name__}: {text}".removesuffix(": "), lines

    def fault(self, kind: str, message: str, lines: list[Line]) -> dict[str, Any]:
        return {"fault": [kind, message[:500], lines[-20:]], "prints": self.prints.last_lines()}

    def reply(self, message: dict[str, Any]) -> None:
        text = json.dumps(message)
        if len(text) >= MAX_REPLY_BYTES:
            lines = [student_line(*entry)] if (entry := self.return_line()) else []
            text = json.dumps(
                self.fault("size", "This returned far more data than the question needs.", lines)
            )
        with self.replying:
            self.replies.write(text.encode() + b"\n")
            self.replies.flush()

    def stop(self, kind: str, message: str, lines: list[Line]) -> None:
        try:
            self.reply(self.fault(kind, message, lines))
        finally:
            self.exit(1)


def forbid(reason: str) -> Callable[..., NoReturn]:
    def refuse(*_: object, **__: object) -> NoReturn:
        raise Forbidden(reason)

    return refuse


def last_prints() -> list[str]:
    return sys.stdout.last_lines() if isinstance(sys.stdout, Prints) else []
