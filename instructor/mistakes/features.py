"""Any features that work are right, so only the slips that show in the numbers themselves are named."""

from autograder import Mistake

FIRST_LINE = "    after, reward = after_pacman(state, action)\n"
ENDLESS, BLIND = "a distance to nothing is used as a feature", "the features ignore the action"

MISTAKES = [
    Mistake(
        ENDLESS,
        "With nothing to find, such as no scared ghost or no capsule, a distance is inf. Turn each distance "
        "into a number from 0 to 1 first.",
        {'"meal": meal,': '"meal": meal, "capsule": senses.capsule_distance(state, cell),'},
    ),
    Mistake(
        BLIND,
        "A feature that is the same for every action cannot help to choose one. Describe the cell that Pacman "
        "moves to, and not the one that he is on.",
        {FIRST_LINE: "    after, reward = state, 0\n"},
    ),
]

RESTYLED = [
    Mistake(ENDLESS, "", {"0.8 ** senses": "0.1 * senses"}, file="features-lecture-and-a-hunt/features.py"),
    Mistake(BLIND, "", {"state.cell_after(action)": "state.pacman"}, file="features-own-search/features.py"),
]
