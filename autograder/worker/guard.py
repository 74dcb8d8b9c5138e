"""Limits that the grader enforces on a confined worker from outside. Student code could stop the watchdog."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread
from typing import NamedTuple

from autograder.worker.faults import StudentFault

TICK = 0.25
IDLE_TICKS = 40  # twice as long as the watchdog waits, since only that can name the student's line
GRACE_SECONDS = 2
MAX_THREADS, MAX_FILES, MAX_MEGABYTES = 64, 200, 100


class Usage(NamedTuple):
    asleep: bool
    cpu_seconds: float
    threads: int


class Guard(Thread):
    """Calls `kill` at a breach, which it leaves in `breach`. It reads Linux's /proc."""

    def __init__(self, pid: int, scratch: str, kill: Callable[[], None]) -> None:
        super().__init__(daemon=True)
        self._pid, self._scratch, self._kill = pid, scratch, kill
        self._deadline = float("inf")
        self.awaited: object = None  # the request to which the worker has yet to reply
        self.breach: StudentFault | None = None
        self.dismissed = Event()

    def start_check(self, seconds: float) -> None:
        with suppress(OSError):  # the worker has ended
            self._deadline = self._usage().cpu_seconds + seconds + GRACE_SECONDS

    def run(self) -> None:
        idle_ticks, before = 0, None
        with suppress(OSError):
            while not self.dismissed.wait(TICK):
                usage = self._usage()
                now = self.awaited, usage.asleep, int(usage.cpu_seconds)
                idle_ticks = idle_ticks + 1 if now == before and self.awaited and usage.asleep else 0
                before = now
                if breach := self._breach(usage, idle_ticks):
                    self.breach = breach
                    self._kill()
                    return

    def _breach(self, usage: Usage, idle_ticks: int) -> StudentFault | None:
        if usage.cpu_seconds > self._deadline:
            return StudentFault("slow", "This check used up its CPU time.")
        if idle_ticks >= IDLE_TICKS:
            return StudentFault("hang", "Your code has stopped to wait for something that does not come.")
        if usage.threads > MAX_THREADS:
            return StudentFault("died", f"Your code started more than the limit of {MAX_THREADS} threads.")
        if _overfull(self._scratch):
            return StudentFault("died", f"Your code wrote more than {MAX_FILES} files or {MAX_MEGABYTES} MB.")
        return None

    def _usage(self) -> Usage:
        fields = Path(f"/proc/{self._pid}/stat").read_bytes().rpartition(b")")[2].split()  # see `man 5 proc`
        seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
        return Usage(fields[0] not in (b"R", b"D"), seconds, int(fields[17]))


def _overfull(scratch: str) -> bool:
    files = size = 0
    for folder in (folders := [scratch]):
        try:
            with os.scandir(folder) as entries:
                for entry in entries:
                    files, size = files + 1, size + entry.stat().st_size
                    if files > MAX_FILES or size > MAX_MEGABYTES * 1e6:
                        return True
                    folders += [entry.path] if entry.is_dir() else []
        except (FileNotFoundError, NotADirectoryError):  # it has just been removed
            continue
        except OSError:  # a folder that cannot be measured might hold anything
            return True
    return False
