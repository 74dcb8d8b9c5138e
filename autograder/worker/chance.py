"""Takes the luck out of student code that seeds nothing, so that the same files always get the same grade."""

import random
import sys
from typing import Any

_entropy = random.Random(0)


def replace_entropy() -> None:
    """A generator that is made with no seed, Python's or numpy's, now gets one from a fixed sequence."""
    seed = random.Random.seed

    def seed_from_sequence(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, _entropy.getrandbits(64) if a is None else a, version)

    shared: random.Random = random.seed.__self__  # type: ignore[attr-defined]
    random.Random.seed = seed_from_sequence  # type: ignore[method-assign]
    random.seed = shared.seed
    random.SystemRandom.getrandbits = lambda self, k: _entropy.getrandbits(k)  # type: ignore[method-assign]


def rewind() -> None:
    """Put the shared generators back to their start."""
    _entropy.seed(0)
    random.seed(0)
    if "numpy.random" in sys.modules:
        sys.modules["numpy.random"].seed(0)
