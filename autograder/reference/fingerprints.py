"""Recognising a known mistake by its behaviour: which answers it gets wrong, and what it gives instead."""

from collections.abc import Mapping, Sequence
from math import asinh, isclose
from typing import NamedTuple
from zlib import crc32

TELLING = 3  # this many wrong numbers, all matching, do not match by chance


class Fingerprint(NamedTuple):
    """All that went wrong in one check, in a few numbers."""

    places: int = 0  # a checksum of where the wrong answers were
    words: int = 0  # a checksum of the wrong answers that were not numbers
    numbers: int = 0  # how many were numbers
    blend: float = 0.0  # a weighted sum of those, which unlike a checksum survives rounding
    opening: int = 0  # a checksum of the first wrong answer alone

    def with_number(self, place: object, number: float) -> "Fingerprint":
        places = crc32(ascii(place).encode(), self.places)
        weight = 1 + places % 1009 / 1009
        opening = self.opening or crc32(f"{number + 0.0:.5g}".encode(), places)
        return Fingerprint(places, self.words, self.numbers + 1, self.blend + weight * asinh(number), opening)

    def with_word(self, place: object, word: str) -> "Fingerprint":
        places, words = crc32(ascii(place).encode(), self.places), crc32(ascii(word).encode(), self.words)
        return self._replace(places=places, words=words, opening=self.opening or places ^ words)

    def matches(self, other: "Fingerprint") -> bool:
        return self[:3] == other[:3] and isclose(self.blend, other.blend, abs_tol=1e-6 * (1 + self.numbers))


class KnownMistake(NamedTuple):
    name: str
    hint: str
    fingerprints: Mapping[str, Fingerprint]  # for each check that it fails
    loose: bool = False  # recognised by where the wrong answers are, whatever they are


def recognise(
    check: str, failed: Mapping[str, Fingerprint], passed: Sequence[str], known: Sequence[KnownMistake]
) -> KnownMistake | None:
    """The mistake behind a failed check, or None unless exactly one fits.

    The best evidence is a mistake that accounts for every check that ran. Failing that, a student may have
    made two mistakes, so one whose wrong numbers in this check all match will do.
    """
    if not failed[check].places:
        return None
    possible = [m for m in known if check in m.fingerprints and m.fingerprints.keys().isdisjoint(passed)]
    whole = [mistake for mistake in possible if failed.keys() <= mistake.fingerprints.keys()]
    for candidates in (
        [m for m in whole if all(m.fingerprints[name].matches(failed[name]) for name in failed)],
        [
            m
            for m in possible
            if m.fingerprints[check].matches(failed[check]) and failed[check].numbers >= TELLING
        ],
        [
            m
            for m in possible
            if all(name in failed and mark.matches(failed[name]) for name, mark in m.fingerprints.items())
        ],
        [
            m
            for m in whole
            if m.loose and all(m.fingerprints[name].places == failed[name].places for name in failed)
        ],
    ):
        if candidates:
            return candidates[0] if len({mistake.name for mistake in candidates}) == 1 else None
    return None
