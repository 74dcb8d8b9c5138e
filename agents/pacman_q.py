"""Question `pacman-q`: choose settings with which your QLearning, unchanged, masters a small maze.

It trains for 800 games on `courtyard`. It then plays 50 more by its best actions, and must win 45 of them,
each within 40 rounds. Any settings that work are right. The grader allows three tries, so that bad luck
costs nothing.

    Try it:    python -m pacman train -l courtyard -p pacman-q -x 800 --step-limit 40
    Grade it:  python autograder.py -q pacman-q
"""

from typing import Any

from agents.q_learning import QLearning
from pacman.core import A, S


def settings() -> dict[str, float]:
    """A dictionary with your `discount`, `learning_rate` and `epsilon`, each from 0 to 1, and `decay` if you like.

    Think about what Pacman needs. A dot several moves away must be worth walking to, one bad meeting with
    the ghost must be enough to put him off, and a random move next to the ghost ends the game.
    """
    # BEGIN SOLUTION pacman-q
    return {"discount": 0.99, "learning_rate": 0.7, "epsilon": 0.4}
    # END SOLUTION


class PacmanQ(QLearning[S, A]):
    """QLearning with your settings, unless `-a` on the command line gives others."""

    def __init__(self, **overrides: Any) -> None:
        super().__init__(**{**settings(), **overrides})
