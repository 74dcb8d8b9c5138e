"""The `basic` features: the four that `linear-q` uses until you give it your own."""

from pacman.core import Features
from pacman.game.rules import State

SCALE = 0.1  # small features keep a learning rate of 0.2 from overshooting


def basic_features(state: State, action: str) -> Features:
    """Describe the cell that the action moves Pacman to."""
    maze, pacman, ghosts, dots, _, _ = state
    cell = maze.moves[pacman][action]
    ghosts_near = 0
    for ghost in ghosts:
        ghosts_near += cell in maze.around[ghost.position]
    dot_distance = maze.distance_to_any(cell, dots) or 0
    return {
        "bias": SCALE,
        "ghosts one step away": SCALE * ghosts_near,
        "eats a dot": SCALE if dots and not dot_distance and not ghosts_near else 0.0,
        "distance to a dot": SCALE * dot_distance / (maze.width * maze.height),
    }
