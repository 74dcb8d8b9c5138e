"""Question `features`: describe Pacman's moves so well that your LinearQ wins in mazes it has never seen.

The learner finds the weights. You decide what it can notice. pacman/game/features.py has ten features to
start from, and pacman/game/senses.py answers questions about distances, tunnels and where ghosts can be.

    state.cell_after(action)      the cell that Pacman moves to
    state.has_dot(cell)           and likewise state.has_capsule(cell)
    state.ghosts                  each has a cell, a heading, and a timer that is above 0 while it is scared
    manhattan(a, b)               the distance between two positions, as if there were no walls
    after_pacman(state, action)   the state once he has moved and before the ghosts do, and the reward so far

    Try it:    python -m pacman watch -p linear-q -a features=mine -l random,capsules=4 -x 60
    Grade it:  python autograder.py -q features
"""

from pacman.core import Features
from pacman.game import senses
from pacman.game.features import suggests
from pacman.game.rules import State


@suggests(discount=0.8, learning_rate=0.05, epsilon=0.1, decay=0.1)  # for the learner: change them freely
def my_features(state: State, action: str) -> Features:
    """A name and a finite number for each thing that matters about a legal action: {"bias": 1.0, ...}.

    Keep the numbers between about -1 and 1. A feature that you leave out is 0.
    """
    # BEGIN SOLUTION features
    cell = state.cell_after(action)
    if hunting := any(ghost.scared for ghost in state.ghosts):
        to_meal = senses.scared_ghost_distance(state, cell)
    else:
        to_meal = senses.dot_distance(state, cell)
    return {
        "bias": 1.0,
        "next to a ghost": float(senses.ghost_distance(state, cell, limit=1) <= 1),
        "distance to a meal": 1 - senses.nearness(to_meal / 10),
        "eats a meal": float(to_meal == 0),
        "eats a ghost": float(hunting and to_meal == 0),
    }
    # END SOLUTION
