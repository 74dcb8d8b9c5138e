"""A window runs a student's code on another thread, so that an endless loop cannot freeze it."""

import ctypes
import sys
from threading import Thread
from time import monotonic
from traceback import walk_stack

from pacman.activities.jobs import Jobs
from pacman.student_code.tracebacks import Line, student_lines

SLOW = 1.0  # seconds after which the window says what it is waiting for


class Worker:
    def __init__(self) -> None:
        self._jobs: Jobs | None = None
        self._thread = Thread()
        self._started = 0.0

    def work(self, jobs: Jobs, seconds: float | None) -> None:
        """Give the jobs this long, or with None as long as they need. After that they go on unattended."""
        if jobs is not self._jobs or not (self._thread.is_alive() or jobs.idle or jobs.fault):
            if self._thread.is_alive():
                Thread(target=_stop_if_stuck, args=(self._thread,), daemon=True).start()
            self._jobs, self._started = jobs, monotonic()
            self._thread = Thread(target=jobs.work, daemon=True)
            self._thread.start()
        self._thread.join(seconds)

    def running_line(self) -> Line | None:
        """The student's line that is running now."""
        frame = sys._current_frames().get(self._thread.ident or 0)
        return next(iter(student_lines(walk_stack(frame))), None) if frame else None

    def waiting_notice(self) -> str:
        """What to say when a job has kept the user waiting."""
        delay = monotonic() - self._started
        if delay <= SLOW or not self._thread.is_alive():
            return ""
        line = self.running_line()
        return f"Working for {delay:.0f} s" + (f", now at {line}" if line else "")


def _stop_if_stuck(thread: Thread) -> None:
    """Stop an agent that has been left behind in a loop, or it would slow all that follows."""
    thread.join(SLOW)
    if thread.is_alive() and thread.ident:
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit))
