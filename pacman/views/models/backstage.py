"""Where a student's code runs: on a thread of its own, so that slow or broken code cannot freeze a window."""

import sys
from collections.abc import Callable
from threading import Thread
from time import monotonic
from traceback import walk_stack

from pacman.student_code.tracebacks import Line, student_lines


class Backstage:
    """Runs jobs in order. The first error is kept in `fault`, and nothing runs after it.

    A job publishes what it finds by replacing a whole immutable value, which the window may read at any time.
    """

    def __init__(self) -> None:
        self.fault: BaseException | None = None
        self._waiting: list[Callable[[], object]] = []
        self._thread: Thread | None = None
        self._started = 0.0

    def run(self, job: Callable[[], object]) -> None:
        self._waiting.append(job)

    @property
    def idle(self) -> bool:
        return not (self._running or self._waiting or self.fault)

    @property
    def _running(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def wait(self, seconds: float | None) -> None:
        """Start the jobs that are due, and give them this long, or with None as long as they need."""
        if self._waiting and not self._running and not self.fault:
            jobs, self._waiting = self._waiting, []
            self._thread, self._started = Thread(target=self._work, args=(jobs,), daemon=True), monotonic()
            self._thread.start()
        if self._thread:
            self._thread.join(seconds)

    def _work(self, jobs: list[Callable[[], object]]) -> None:
        try:
            for job in jobs:
                job()
        except BaseException as error:  # sys.exit() in an agent is a fault like any other
            self.fault = error

    def delay(self) -> float:
        """How long the running job has taken so far."""
        return monotonic() - self._started if self._running else 0.0

    def whereabouts(self) -> Line | None:
        """The student's line that is running now."""
        frame = sys._current_frames().get(self._thread.ident or 0) if self._thread else None
        return next(iter(student_lines(walk_stack(frame))), None) if frame else None
