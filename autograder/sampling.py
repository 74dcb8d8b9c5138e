"""Judging an agent's random choices by how often it makes each, so that it may draw its numbers in any way."""

from collections.abc import Mapping
from math import sqrt
from typing import Any

from autograder.checks import Claim

DRAWS = 3_000
DEVIATIONS = 5.5  # a fair count strays this far from its mean less than once in a million times


def frequencies(counts: Mapping[str, int], odds: Mapping[Any, float], function: str, case: str) -> Claim:
    """`counts` is what `probes.tally` gave for DRAWS calls of the function. `odds` lists all that it may choose."""
    if strange := sorted(counts.keys() - map(repr, odds)):
        message = f"{case}\n{function} gave {strange[0]:.60}, which is not one of the choices."
        return Claim(False, message, "illegal", blames_return=True)
    shares = {choice: counts.get(repr(choice), 0) / DRAWS for choice in odds}
    signs = [_sign(shares[choice], odds[choice]) for choice in odds]
    room = max(len(str(choice)) for choice in odds)
    rows = [f"    {c!s:<{room}} {shares[c]:>6.1%} of the time; expected {odds[c]:.1%}" for c in odds]
    message = "\n".join([f"{case} In {DRAWS:,} calls of {function}:", *rows])
    return Claim(set(signs) == {"fine"}, message, " ".join(signs))


def _sign(share: float, probability: float) -> str:
    if abs(share - probability) <= DEVIATIONS * sqrt(probability * (1 - probability) / DRAWS):
        return "fine"
    return "never" if share == 0 else "always" if share == 1 else "rare" if share < probability else "common"
