"""Any features that work are right, so only the slips that show in the numbers themselves are named."""

from autograder import Mistake, mistake
from pacman.game import senses


@mistake("a distance to nothing is used as a feature")
def my_features(state, action):
    """With nothing to find, such as no scared ghost or no capsule, a distance is inf. Turn each distance
    into a number from 0 to 1 first."""
    return {"capsule": senses.capsule_distance(state, state.cell_after(action))}


@mistake("the features ignore the action")
def my_features(state, action):
    """A feature that is the same for every action cannot help to choose one. Describe the cell that Pacman
    moves to, and not the one that he is on."""
    return {"near a dot": senses.nearness(senses.dot_distance(state, state.pacman))}


RESTYLED = [
    Mistake(
        "a distance to nothing is used as a feature",
        "",
        {"0.8 ** senses": "0.1 * senses"},
        "features-lecture-and-a-hunt/features.py",
    ),
    Mistake(
        "the features ignore the action",
        "",
        {"state.cell_after(action)": "state.pacman"},
        "features-own-search/features.py",
    ),
]
