"""Question `features`: describe Pacman's moves so well that your LinearQ wins in mazes it has never seen.

The learner finds the weights. You decide what it can notice. pacman/game/features.py has ten features to
start from, and pacman/game/senses.py answers questions about distances, tunnels and where ghosts can be.

    state.cell_after(action)       the cell that Pacman moves to
    state.ghosts                   each has a cell, a heading, and a timer that is above 0 while it is scared
    after_pacman(state, action)    the state once he has moved and before the ghosts do, and the reward so far

    Try it:    python -m pacman watch -p linear-q -a features=mine -l random -x 50
    Grade it:  python autograder.py -q features
"""

from functools import reduce
from operator import or_

from pacman.compass import manhattan
from pacman.core import Features
from pacman.game import senses
from pacman.game.features import suggests
from pacman.game.maze import LOOKAHEAD
from pacman.game.rules import GHOST_REWARD, State, after_pacman


@suggests(
    discount=0.8, learning_rate=0.05, epsilon=0.1, decay=0.05
)  # the learner's settings: change them freely
def my_features(state: State, action: str) -> Features:
    """A name and a number for each thing that matters about a legal action, such as {"bias": 1.0, ...}.

    Keep the numbers between about -1 and 1. A feature that you leave out is 0.
    """
    # BEGIN SOLUTION features
    after, reward = after_pacman(state, action)
    maze, cell = after.maze, after.pacman
    scared_for = max([ghost.timer for ghost in after.ghosts], default=0)

    def danger() -> float:
        """From 0, if Pacman is sure to get away whatever the ghosts do, to 1, if he may die this round."""
        ghosts = after.ghosts
        if scared_for:  # a scared ghost that is close may soon be eaten, and come out again at its start
            homes = zip(ghosts, maze.ghost_starts)
            ghosts += tuple(
                home for ghost, home in homes if ghost.scared and manhattan(ghost.position, cell) <= 3
            )
        threats = senses.threats(maze, state.pacman, ghosts)
        junctions = maze.junction_bits or maze.open_bits
        rescues = after.capsule_bits | junctions & ~reduce(or_, threats)
        if after.dot_bits.bit_count() == 1:
            rescues |= after.dot_bits

        # Follow all the cells on which he can still be alive. A long tunnel only puts off the end,
        # so it counts for as much to see how long there is a junction among them.
        free, alive, unconfined = 1 << maze.place[cell], 0, 0
        for deadly in threats:
            free &= ~deadly
            if not free:
                break
            if free & rescues:
                return 0.0
            alive += 1
            if free & junctions:
                unconfined = alive
            free = maze.spread(free)
        return 0.4 * ((1 - alive / LOOKAHEAD) ** 3 + (1 - unconfined / LOOKAHEAD) ** 3) if alive else 1.0

    if after.won:
        return {"bias": 1.0, "wins": 1.0}
    risk = 1.0 if after.lost else danger()
    if risk > 0.25:
        return {"danger": risk}  # and nothing else, so that no meal can make up for it

    # Dots and ghosts share the features "way to go" and "meal", so what dots teach makes him try a ghost.
    # He hunts only when it is safe, and not at once: while the ghosts are scared, dots are free of risk.
    if risk < 0.024:
        if reward > GHOST_REWARD / 2:
            return {"bias": 1.0, "danger": risk, "meal": 1.0, "eats a ghost": 1.0}
        if 0 < scared_for <= 27:
            steps = senses.scared_ghost_distance(after, cell, limit=scared_for - 1)
            if steps < scared_for:
                return {"bias": 1.0, "danger": risk, "meal": 0.85**steps, "way to go": steps / (steps + 20)}

    # Dots deep in tunnels come first, while there are still capsules to be rescued by.
    steps = senses.distance(maze, cell, state.dot_bits & senses.deep_cells(maze, 3) or state.dot_bits)
    meal = 0.1 if after.dot_bits != state.dot_bits else 0.0
    return {"bias": 1.0, "danger": risk, "meal": meal, "way to go": steps / (steps + 20)}
    # END SOLUTION
