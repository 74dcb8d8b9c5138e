"""One step of an MDP, drawn by rejection."""

from pacman.core import Transition


def simulate(mdp, state, action, rng):
    while True:
        probability, after, reward = rng.choice(mdp.outcomes(state, action))
        if rng.random() < probability:
            return Transition(state, action, reward, after, mdp.actions(after))
