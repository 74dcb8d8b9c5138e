"""The small MDP of the worked examples in agents/. It is also handy for trying your code by hand.

In A, "safe" pays 3 and ends the episode.
In A, "risky" pays 2 and leads to B with probability 0.75. Otherwise it pays -4 and ends the episode.
In B, "exit" pays 10 and ends the episode.
"""

from collections.abc import Sequence

from pacman.core import Outcome

OUTCOMES: dict[str, dict[str, Sequence[Outcome[str]]]] = {
    "A": {
        "safe": (Outcome(1.0, "end", 3.0),),
        "risky": (Outcome(0.75, "B", 2.0), Outcome(0.25, "end", -4.0)),
    },
    "B": {"exit": (Outcome(1.0, "end", 10.0),)},
    "end": {},
}


class Gamble:
    start = "A"

    def states(self) -> Sequence[str]:
        return tuple(OUTCOMES)

    def actions(self, state: str) -> Sequence[str]:
        return tuple(OUTCOMES[state])

    def outcomes(self, state: str, action: str) -> Sequence[Outcome[str]]:
        return OUTCOMES[state][action]
