"""Limits on time and memory, and the thread that says where the student's code was when it met one."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Collection
from time import process_time, sleep, thread_time
from types import FrameType
from typing import NamedTuple

from pacman.student_code.loading import is_student_frame
from pacman.student_code.tracebacks import Line, student_lines

TICK = 0.05
IDLE_TICKS = 100  # a busy machine delays these ticks as much as it delays the student's code
IMPORT_PATIENCE = 3  # a file may import a large library
SECOND_CHANCE = 0.15  # the share of the limit that a function gets once it has hung
GRACE_SECONDS = 1


class Limits(NamedTuple):
    call_seconds: float = 2
    check_seconds: float = 30
    memory_mb: float = 600


def limit_process(limits: Limits) -> None:
    """What the operating system can enforce even on code that never lets the watchdog run."""
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000_000, 20_000_000))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_DATA, (int(limits.memory_mb * 1e6),) * 2)


class Watchdog(threading.Thread):
    """Samples the stack. `stop(kind, message, lines)` reports a breach and ends the process."""

    def __init__(self, limits: Limits, stop: Callable[[str, str, list[Line]], None]) -> None:
        super().__init__(daemon=True)
        self.limits, self.stop = limits, stop
        self.busy = False  # serving a request, rather than waiting for one
        self._parent, self._main = os.getppid(), threading.get_ident()
        self._entered: dict[FrameType, float] = {}  # when each student frame was first seen
        self.start_check(1, ())

    def start_check(self, patience: float, hung: Collection[str]) -> None:
        self._call_limit = self.limits.call_seconds * patience
        self._check_limit = self.limits.check_seconds * patience
        self._check_deadline = process_time() + self._check_limit
        self._hung = hung
        self._arm()

    def _arm(self) -> None:
        """One long operation, such as 9**9**9, shuts this thread out. A signal then ends the process."""
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, self._call_limit + self.limits.call_seconds + GRACE_SECONDS)

    def run(self) -> None:
        idle_ticks, used = 0, 0.0
        while os.getppid() == self._parent:
            sleep(TICK)
            self._arm()
            before, used = used, process_time() - thread_time()
            idle_ticks = idle_ticks + 1 if self.busy and used - before < TICK / 500 else 0
            stack = self._student_stack() if self.busy else []
            now = process_time()
            self._entered = {frame: self._entered.get(frame, now) for frame in stack}
            if stack and idle_ticks >= IDLE_TICKS:
                self._report("hang", "Your code has stopped to wait for something that does not come.", stack)
            self._check_time(stack, now)
            if self.busy and sys.platform != "linux":
                self._check_memory(stack)
        self.stop("died", "The grader has gone.", [])

    def _student_stack(self) -> list[FrameType]:
        frame, stack = sys._current_frames().get(self._main), []
        while frame:
            if is_student_frame(frame):
                stack.append(frame)
            frame = frame.f_back
        return stack[::-1]

    def _check_time(self, stack: list[FrameType], now: float) -> None:
        importing = any(frame.f_code.co_name == "<module>" for frame in stack)
        limit = self.limits.call_seconds * IMPORT_PATIENCE if importing else self._call_limit
        for depth, frame in enumerate(stack):
            running = now - self._entered[frame]
            # An import that hung once always will. A function may do better with other arguments.
            second_chance = 0 if frame.f_code.co_name == "<module>" else self._call_limit * SECOND_CHANCE
            if running > limit or (
                self._hung and running >= second_chance and hang_site(frame) in self._hung
            ):
                # The culprit is the innermost call that has been running for most of that time.
                stuck = [inner for inner in stack[depth:] if now - self._entered[inner] >= running / 2]
                message = (
                    f"This call never finished (the limit is {limit:g} s of CPU time). Is a loop endless?"
                )
                self._report("hang", message, stack[:depth] + stuck)
        if self.busy and now > self._check_deadline:
            self._report("slow", f"This check used up its {self._check_limit:g} s of CPU time.", stack)

    def _check_memory(self, stack: list[FrameType]) -> None:
        import psutil

        if psutil.Process().memory_info().rss > self.limits.memory_mb * 1e6:
            self._report("memory", out_of_memory(self.limits), stack)

    def _report(self, kind: str, message: str, stack: list[FrameType]) -> None:
        self.stop(kind, message, _lines(stack))


def _lines(stack: list[FrameType]) -> list[Line]:
    return student_lines((frame, frame.f_lineno or frame.f_code.co_firstlineno) for frame in stack)


def hang_site(frame: FrameType) -> str:
    return _lines([frame])[0].site


def out_of_memory(limits: Limits) -> str:
    return f"Your code needed more than the limit of {limits.memory_mb:g} MB of memory."
