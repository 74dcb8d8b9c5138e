"""The timers that let the watchdog look at running code many times a second."""

import signal
import sys
import threading
from collections.abc import Callable
from time import sleep
from types import FrameType

from autograder.worker.watchdog import TICK

Tick = Callable[[FrameType | None], None]


class SignalTicker:
    """Inside `with`, interrupts the main thread at each tick, and hands `tick` the running frame."""

    _listening: "SignalTicker | None" = None  # setting the signal's handler takes longer than most calls

    def __init__(self, tick: Tick) -> None:
        self._tick = tick
        self._until_next = TICK  # kept between calls, so that many short ones are looked at too

    def __enter__(self) -> None:
        if sys.platform != "win32":
            if SignalTicker._listening is not self:
                signal.signal(signal.SIGALRM, lambda _, frame: self._tick(frame))
                SignalTicker._listening = self
            signal.setitimer(signal.ITIMER_REAL, self._until_next, TICK)

    def __exit__(self, *_: object) -> None:
        if sys.platform != "win32":
            self._until_next = signal.setitimer(signal.ITIMER_REAL, 0)[0] or TICK


class ThreadTicker:
    """The same from another thread, for Windows, which has no such signal."""

    def __init__(self, tick: Tick) -> None:
        self._running = threading.Event()
        threading.Thread(target=self._run, args=[tick, threading.get_ident()], daemon=True).start()

    def _run(self, tick: Tick, main_thread: int) -> None:
        while self._running.wait():
            sleep(TICK)
            tick(sys._current_frames().get(main_thread))

    def __enter__(self) -> None:
        self._running.set()

    def __exit__(self, *_: object) -> None:
        self._running.clear()


class PageTicker:
    """The same for a browser, where the page calls `PageTicker.tick` 20 times a second while Python runs."""

    _listener: Tick | None = None
    _ticks = 0

    def __init__(self, tick: Tick) -> None:
        self._tick = tick

    @classmethod
    def tick(cls, frame: FrameType | None) -> None:
        cls._ticks += 1
        if cls._listener:
            cls._listener(frame)

    @classmethod
    def clock(cls) -> float:
        """A browser does not tell CPU time. Counting ticks leaves out any time for which the page was frozen."""
        return cls._ticks / 20

    def __enter__(self) -> None:
        PageTicker._listener = self._tick

    def __exit__(self, *_: object) -> None:
        PageTicker._listener = None
