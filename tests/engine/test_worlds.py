"""The contract that every world keeps."""

import json
import math
import pickle
from collections import Counter
from itertools import islice, pairwise

import pytest

from agents.q_learning import QLearning
from pacman._internal.files import layout_names
from pacman.baselines import RandomAgent
from pacman.catalog.worlds import WORLDS, make_world
from pacman.core import episode
from pacman.errors import IllegalAction
from pacman.game.world import Pacman
from pacman.planning import mdp_of
from pacman.training import evaluate, train
from pacman.worlds.robot import Robot

NAMES = [
    *layout_names(".lay", ".grid"),
    "random",
    *(kind.name for kind in WORLDS),
    "gym:FrozenLake-v1",
    "gym:CartPole-v1",
]


def walk(world, seed, most=150):
    return list(islice(episode(world, RandomAgent(seed=seed), seed, learning=False), most))


@pytest.mark.parametrize("name", NAMES)
def test_contract(name):
    ghosts = "chase" if isinstance(make_world(name), Pacman) else "random"
    world = make_world(name, ghosts=ghosts)
    assert world._repr_png_().startswith(b"\x89PNG")
    start = world.reset(3)
    assert (start.reward, start.truncated) == (0, False)
    assert start.actions

    steps = walk(world, 3)
    assert steps[0].state == start.state
    assert steps == walk(world, 3) == walk(make_world(name, ghosts=ghosts), 3)
    assert all(
        earlier.next_actions and earlier.next_state == later.state for earlier, later in pairwise(steps)
    )
    for step in [*steps[:20], steps[-1]]:
        state = step.next_state
        assert math.isfinite(step.reward)
        assert set(step.next_actions) <= set(world.all_actions)
        assert {state: 1}[world.from_json(json.loads(json.dumps(world.to_json(state))))] == 1
        assert pickle.loads(pickle.dumps(state)) == state
        assert len(world.vector(state)) == len(world.vector(start.state))
        assert "0x" not in repr(state)
        assert world.at(state).text(state)

    world.reset(3)
    with pytest.raises(IllegalAction, match="legal actions"):
        world.step("sideways")


@pytest.mark.parametrize("name", NAMES)
def test_a_step_limit_stops_the_episode_and_leaves_the_future_open(name):
    world = make_world(name, step_limit=1)
    step = world.step(world.reset(1).actions[-1])
    if name in ("testbed", "max-bias"):  # that one step ends the episode, which is no truncation
        assert not (step.truncated or step.actions)
        return
    assert step.truncated
    assert step.actions
    assert len(walk(world, 1)) == 1
    assert (
        not world.won() or isinstance(world, Robot) or name == "gym:CartPole-v1"
    )  # where lasting is winning


@pytest.mark.parametrize("name", NAMES)
def test_one_learner_runs_everywhere_and_learns_nothing_while_scored(name):
    world, agent = make_world(name, step_limit=30), QLearning(epsilon=0.5)
    assert len(train(world, agent, 3)) == agent.episodes == 3
    table = dict(agent.table)
    evaluate(world, agent, 2)
    assert (agent.table, agent.episodes) == (table, 3)


@pytest.mark.parametrize(("name", "ghosts"), [("book", "random"), ("tiny", "random"), ("tiny", "chase")])
def test_sampling_agrees_with_the_exact_outcomes(name, ghosts):
    world = make_world(name, ghosts=ghosts)
    mdp = mdp_of(world)
    for state in mdp.states():
        for action in mdp.actions(state):
            assert sum(outcome.probability for outcome in mdp.outcomes(state, action)) == pytest.approx(1)
    action, counts = mdp.actions(mdp.start)[0], Counter()
    for seed in range(4000):
        world.reset(seed)
        step = world.step(action)
        counts[step.state, step.reward] += 1 / 4000
    exact = {(after, reward): p for p, after, reward in mdp.outcomes(mdp.start, action)}
    assert len(exact) > 1
    assert dict(counts) == pytest.approx(exact, abs=0.03)
