"""Plays Pacman's half of the round, asks when a ghost could arrive, and answers in numpy's numbers."""

import numpy as np

from pacman.game.features import suggests
from pacman.game.rules import after_pacman
from pacman.game.senses import dot_distance, ghost_arrival, junction_distance, scared_ghost_distance


@suggests(discount=0.8, learning_rate=0.04, epsilon=0.1, decay=0.03)
def my_features(state, action):
    after, reward = after_pacman(state, action)
    cell = after.pacman
    arrival = 1 if after.lost else ghost_arrival(after, cell)
    to_dot = dot_distance(state, cell)
    return {
        "bias": 1.0,
        "may die": np.bool_(arrival == 1),
        "cornered": float(arrival <= 1 + junction_distance(state.maze, cell)),
        "eats": np.float32(reward > 0 and arrival > 1),
        "way to a dot": to_dot / (to_dot + 10),
        "scent of prey": np.exp(-scared_ghost_distance(state, cell) / 5),
    }
