"""Question `pacman-q`: choose settings with which your QLearning, unchanged, finds the better way to win.

The maze `detour` is one corridor. Pacman wins as soon as he eats the dot, but a scared ghost is worth 200 more.

    %%%%%%%%%
    %G  oP .%
    %%%%%%%%%

The grader trains up to six learners for 500 games each. Each then plays one game by its best actions, and five
of them must score 650 or more. Any settings that work are right.

    Try it:    python -m pacman train -l detour -p pacman-q -x 500
    Grade it:  python autograder.py -q pacman-q
"""

from typing import Any

from agents.q_learning import QLearning
from pacman.core import A, S


def settings() -> dict[str, float]:
    """A dictionary with your `discount`, `learning_rate` and `epsilon`, each from 0 to 1, and `decay` if you like.

    The quick win is found first, and then looks best. Something must make Pacman try the other way, and what he
    finds there must still be worth the wait.

    >>> round(509 * 0.8**8)  # with a discount of 0.8, what the win is worth eight moves later
    85
    >>> sorted(settings().keys() - {"decay"})
    ['discount', 'epsilon', 'learning_rate']
    """
    # BEGIN SOLUTION pacman-q
    return {"discount": 0.99, "learning_rate": 0.7, "epsilon": 0.4}
    # END SOLUTION


class PacmanQ(QLearning[S, A]):
    """QLearning with your settings, unless `-a` on the command line gives others."""

    def __init__(self, **overrides: Any) -> None:
        super().__init__(**{**settings(), **overrides})
