"""Keeping states small. A learner's table may hold millions of them, so states share their larger parts."""

from functools import lru_cache
from typing import Any

from pacman._internal.cache import Cache

PIECE_BYTES = 512

# `shared[part]` equals `part`, and is the same object as an equal part that was met lately.
shared = Cache[Any, Any](lambda part: part, capacity=20_000)


class Pieces(tuple[bytes, ...]):
    """A set of cells of a large maze, cut into pieces. `int(pieces)` is the set as bits.

    On a maze of 500 by 500 the bits take 31 kB. Eating a dot changes one piece, and the others stay shared.
    """

    __slots__ = ()

    def __int__(self) -> int:
        return _joined(self)

    def __and__(self, bits: int) -> int:
        return _joined(self) & bits


Packed = int | Pieces


def pack(bits: int) -> Packed:
    """A set of cells as a state keeps it. A set that fits in one piece stays an int."""
    if bits.bit_length() <= 8 * PIECE_BYTES:
        return bits
    data = bits.to_bytes((bits.bit_length() + 7) // 8, "little")
    return Pieces(shared[data[start : start + PIECE_BYTES]] for start in range(0, len(data), PIECE_BYTES))


@lru_cache(maxsize=8)  # the dots and the capsules of the last few states are asked for again and again
def _joined(pieces: Pieces) -> int:
    return int.from_bytes(b"".join(pieces), "little")
