"""The game's sounds. Each is a few notes, made into samples that any back end can play."""

from array import array
from functools import cache
from math import pi, sin

SAMPLE_RATE = 22_050
LOUDNESS = 3_500  # of 32,767
TUNES = {  # the seconds that a note lasts, and each note in semitones above the A of 440 Hz
    "odd dot": (0.05, [3]),
    "even dot": (0.05, [-2]),
    "capsule": (0.045, [-9, -2, 3, -2, 3, 10, 15]),
    "ghost": (0.05, [10, 15, 19, 22]),
    "won": (0.11, [3, 7, 10, 7, 12, 10, 15, 15]),
    "lost": (0.1, [6, 1, 3, -2, 0, -6, -11]),
}


@cache
def samples(name: str) -> bytes:
    """One channel of signed 16-bit samples, in the machine's own byte order."""
    seconds, notes = TUNES[name]
    length = int(seconds * SAMPLE_RATE)
    wave = array("h")
    for note in notes:
        turn = 2 * pi * 440 * 2 ** (note / 12) / SAMPLE_RATE
        for n in range(length):
            envelope = min(n / 60, 1 - n / length)  # a sudden start or stop would click
            wave.append(round(LOUDNESS * envelope * (sin(turn * n) + sin(3 * turn * n) / 3)))
    return wave.tobytes()
