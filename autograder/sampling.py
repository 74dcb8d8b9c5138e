"""Judging an agent's random choices by how often it makes each, so that it may draw its numbers in any way."""

from collections.abc import Mapping, Sequence
from math import sqrt
from typing import Any

from autograder.checks import Claim
from autograder.student import describe

DRAWS = 3_000
DEVIATIONS = 5.5  # a fair count strays this far from its mean less than once in a million times


def frequencies(
    counts: Sequence[tuple[Any, int]], odds: Mapping[Any, float], function: str, case: str
) -> Claim:
    """`counts` is what `probes.tally` gave for DRAWS calls of the function. `odds` lists all that it may choose."""
    if strange := [answer for answer, _ in counts if answer not in list(odds)]:
        message = f"{case}\n{function} gave {describe(strange[0])}, which is not one of the choices."
        return Claim(False, message, "illegal", blames_return=True)
    shares = {choice: dict(counts).get(choice, 0) / DRAWS for choice in odds}
    signs = [_sign(shares[choice], odds[choice]) for choice in odds]
    room = max(len(str(choice)) for choice in odds)
    rows = [f"    {c!s:<{room}} {shares[c]:>6.1%} of the time; expected {odds[c]:.1%}" for c in odds]
    message = "\n".join([f"{case} In {DRAWS:,} calls of {function}:", *rows])
    return Claim(set(signs) == {"fine"}, message, " ".join(signs))


def _sign(share: float, probability: float) -> str:
    if abs(share - probability) <= DEVIATIONS * sqrt(probability * (1 - probability) / DRAWS):
        return "fine"
    return "never" if share == 0 else "always" if share == 1 else "rare" if share < probability else "common"
