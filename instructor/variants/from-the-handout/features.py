"""Written from the handout alone, without sight of the reference agents."""

from pacman.game import senses
from pacman.game.features import suggests


@suggests(discount=0.8, learning_rate=0.05, epsilon=0.1, decay=0.05)
def my_features(state, action):
    cell = state.cell_after(action)
    return {
        "bias": 1.0,
        "dot": senses.nearness(senses.dot_distance(state, cell)),
        "danger": 1.0 if senses.ghost_distance(state, cell) <= 1 else 0.0,
        "scared": senses.nearness(senses.scared_ghost_distance(state, cell)),
        "capsule": senses.nearness(senses.capsule_distance(state, cell)),
    }
