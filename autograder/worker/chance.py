"""Takes the luck out of student code that seeds nothing, so that the same files always get the same grade."""

import random
import sys
from typing import Any

_seeds, _entropy = random.Random(0), random.Random(0)
_seed = random.Random.seed
_shared: random.Random = random.seed.__self__  # type: ignore[attr-defined]


def _seed_from_sequence(self: random.Random, a: Any = None, version: int = 2) -> None:
    _seed(self, _seeds.getrandbits(64) if a is None else a, version)


# With these, a generator that is made with no seed, Python's or numpy's, gets one from a fixed sequence.
REPLACEMENTS: list[tuple[object, str, object]] = [
    (random.Random, "seed", _seed_from_sequence),
    (random, "seed", _seed_from_sequence.__get__(_shared)),
    (random, "_urandom", _entropy.randbytes),  # numpy draws on this, through the module `secrets`
]


def rewind() -> None:
    """Put the shared generators back to their start."""
    for generator in (_seeds, _entropy, _shared):
        generator.seed(0)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.set_bit_generator(numpy_random.MT19937())  # as if it had just been imported
