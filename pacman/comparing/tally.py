"""Totals of games, which take the same memory however many games there are."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from pacman.training import Result


class Tally(NamedTuple):
    games: int
    wins: int
    score: float
    rounds: int

    @property
    def win_rate(self) -> float:
        return self.wins / self.games

    @property
    def mean_score(self) -> float:
        return self.score / self.games


def tally(games: Iterable[Result]) -> Tally:
    count, wins, total, steps = 0, 0, 0.0, 0
    for score, rounds, won in games:
        count, wins, total, steps = count + 1, wins + won, total + score, steps + rounds
    return Tally(count, wins, total, steps)


def in_parts(games: Iterable[Result], count: int, most: int) -> list[Tally]:
    """`count` games in at most `most` stretches. Only the last may be shorter than the others."""
    games, stride = iter(games), max(1, -(-count // most))
    return list(iter(lambda: tally(islice(games, stride)), tally([])))
