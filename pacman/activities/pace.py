"""Pause, single step and speed: the one clock that every view runs on."""

SLOWEST, FASTEST = 1 / 8, 64


class Pace:
    def __init__(self, rate: float, speed: float = 1.0) -> None:
        self.rate = rate  # steps a second at the usual speed
        self.speed = speed
        self.paused = False
        self.phase = 0.0  # how much of the present step has gone by
        self._owed = 0  # single steps asked for, and not yet finished

    def toggle(self) -> None:
        self.paused = not self.paused
        self._owed = int(self.paused and self.phase > 0)  # never stop between two cells

    def step(self) -> None:
        """Pause, and go on by one step."""
        self.paused = True
        self._owed += 1

    def halt(self) -> None:
        """Pause at once, at the start of a step."""
        self.paused, self.phase, self._owed = True, 0.0, 0

    def faster(self) -> None:
        self.speed = min(self.speed * 2, FASTEST)

    def slower(self) -> None:
        self.speed = max(self.speed / 2, SLOWEST)

    def tick(self, seconds: float) -> int:
        """Let time pass, and return how many steps have been finished in it."""
        if self.paused:
            if self._owed:
                self.phase += seconds * max(self.rate * self.speed, 6) * self._owed
            if self.phase < 1:
                return 0
            self.phase, self._owed = 0.0, self._owed - 1
            return 1
        steps, self.phase = divmod(self.phase + seconds * self.rate * self.speed, 1)
        return int(steps)
