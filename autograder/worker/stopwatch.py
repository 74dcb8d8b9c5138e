"""CPU time in standard seconds, so that a slow machine gives the same verdicts as a fast one.

A standard second is a fixed amount of work: 100,000 runs of `_sample`.
"""

from collections.abc import Callable
from functools import lru_cache
from time import monotonic, perf_counter

STANDARD_SAMPLE = 10e-6  # the standard seconds that `_sample` takes

Clock = Callable[[], float]


class Stopwatch:
    """Reads a clock of CPU time. The speed is measured as it goes, since a laptop's changes with heat and load."""

    def __init__(self, cpu_seconds: Clock) -> None:
        self._cpu_seconds, self._total = cpu_seconds, 0.0
        self.skip()

    def skip(self) -> None:
        """Leave out the time since the last reading."""
        self._last = self._cpu_seconds()

    def read(self) -> float:
        before, self._last = self._last, self._cpu_seconds()
        self._total += (self._last - before) / slowness()
        return self._total


def slowness() -> float:
    """How many seconds this machine now needs for one standard second."""
    return _measured(half_second=int(monotonic() * 2))


@lru_cache(maxsize=1)
def _measured(half_second: int) -> float:
    return min(_time_of_sample() for _ in range(5)) / STANDARD_SAMPLE  # the quickest was not interrupted


def _time_of_sample() -> float:
    started, samples = perf_counter(), 0
    while (seconds := perf_counter() - started) < 1e-4 or not samples:
        _sample()
        samples += 1
    return seconds / samples


def _sample() -> None:
    """Work of the kind that agents do."""
    table: dict[tuple[int, str], float] = {}
    for state in range(16):
        table[state, "left"] = 0.9 * max(
            [table.get((state - 1, action), 1.0) for action in ("left", "right")]
        )
