"""The network that deep-q is given, and that the agent learns with it."""

from copy import deepcopy

import numpy as np
import pytest

from pacman import evaluate, load_agent, make_agent, make_world, save_agent, train, win_rate
from pacman.q_network import QNetwork


@pytest.fixture
def network():
    made = QNetwork(3, 2, hidden=5, step_size=0.01, seed=0)
    made.parameters += np.random.default_rng(1).normal(0, 0.3, len(made.parameters)).astype(np.float32)
    return made


def test_the_gradient_is_the_slope_that_small_nudges_show(network):
    rng = np.random.default_rng(2)
    vectors, slopes = rng.normal(size=(4, 3)), rng.normal(size=(4, 2))

    def loss(index, nudge):
        nudged = deepcopy(network)
        nudged.parameters[index] += nudge
        return (nudged.predict(vectors) * slopes).sum()

    measured = [(loss(index, 1e-3) - loss(index, -1e-3)) / 2e-3 for index in range(len(network.parameters))]
    assert network.gradient(vectors, slopes) == pytest.approx(measured, abs=5e-3)


@pytest.mark.parametrize("steepness", [0.01, 1000])
def test_adams_first_step_is_the_step_size_however_steep_the_loss(network, steepness):
    before = network.parameters.copy()
    network.descend([[1, 2, 3]], [[steepness, 0]])
    assert (before - network.parameters)[-2:] == pytest.approx([0.01, 0], abs=1e-5)


def test_a_new_network_gives_every_action_its_level():
    network = QNetwork(3, 2, hidden=5, step_size=0.01, seed=0)
    network.start_at(2.5)
    assert network.predict([[1, -2, 3], [0, 0, 1]]).tolist() == [[2.5, 2.5]] * 2


def test_deep_q_learns_pacman_with_no_features_and_plays_the_same_once_saved(root, tmp_path):
    world = make_world("tiny")
    agent, other = (make_agent("deep-q", world, seed=seed, folder=root / "agents") for seed in (0, 1))
    train(world, agent, 800)
    save_agent(tmp_path / "agent.json", agent, world)
    games = evaluate(world, agent, 50)
    assert win_rate(games) >= 0.8
    assert evaluate(world, load_agent(tmp_path / "agent.json", other, world), 50) == games
