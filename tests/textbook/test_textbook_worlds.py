"""The textbook's worlds, against Gymnasium's copies of them and against closed forms."""

from random import Random
from statistics import mean, stdev

import pytest

from pacman import evaluate, load_agent, make_agent, make_world, mdp_of, mean_score, plan, save_agent
from pacman.baselines import PolicyAgent, RandomAgent
from pacman.core import episode
from pacman.errors import InputError


def test_the_mountain_car_moves_as_gymnasiums_does():
    theirs = pytest.importorskip("gymnasium").make("MountainCar-v0").unwrapped
    world, positions = make_world("mountain-car"), []
    swinging = PolicyAgent(policy=lambda car, actions: "right" if car.velocity >= 0 else "left")
    for agent in (swinging, RandomAgent()):
        for car, action, reward, after, _ in episode(world, agent, 1, learning=False):
            theirs.state = car
            (position, velocity), paid, *_ = theirs.step(world.all_actions.index(action))
            assert (*after, reward) == pytest.approx((min(position, 0.5), velocity, paid), abs=1e-6)
            positions.append(after.position)
    assert (min(positions), max(positions)) == (-1.2, 0.5)


def test_the_cliff_has_the_rules_of_gymnasiums():
    table = pytest.importorskip("gymnasium").make("CliffWalking-v1").unwrapped.P
    world = make_world("cliff-walk")
    for number in range(37):  # the three upper rows, and the start
        for action, ((_, after, reward, _),) in zip("NESW", table[number].values()):
            cell, next_cell = ((n % 12, 3 - n // 12) for n in (number, after))
            assert world.outcomes(cell, action) == [(1, next_cell, reward)]


@pytest.mark.parametrize("planner", ["value-iteration", "q-value-iteration", "policy-iteration"])
def test_planners_know_that_a_fall_leads_back_to_the_start(root, planner):
    world = make_world("cliff-walk")
    agent = make_agent(planner, world, {"discount": 0.5}, folder=root / "agents")
    planned = plan(agent, mdp_of(world))
    assert planned.q_value((0, 0), "E") == pytest.approx(-100 + 0.5 * planned.values[0, 0])


def test_the_seed_draws_the_arms_and_a_saved_bandit_is_only_for_its_own(root, tmp_path):
    means = [value for seed in range(200) for value in make_world("testbed", seed=seed).means]
    assert (mean(means), stdev(means)) == pytest.approx((0, 1), abs=0.07)
    world, other = make_world("testbed", seed=1), make_world("testbed", seed=2)
    pulls = evaluate(
        world, PolicyAgent(policy=lambda state, arms: world.means.index(max(world.means))), 1_000
    )
    rewards = [pull.score for pull in pulls]
    assert all(pull.won for pull in pulls)
    assert (mean(rewards), stdev(rewards)) == pytest.approx((max(world.means), 1), abs=0.1)
    agent = make_agent("bandit", world, folder=root / "agents")
    save_agent(tmp_path / "bandit.json", agent, world)
    with pytest.raises(InputError, match="a different testbed"):
        load_agent(tmp_path / "bandit.json", agent, other)


@pytest.mark.parametrize("right", [0.3, 2 - 2**0.5])
def test_the_corridor_is_worth_what_its_bellman_equations_say(right):
    rng = Random(0)
    agent = PolicyAgent(policy=lambda state, actions: "right" if rng.random() < right else "left")
    exact = (2 * right - 4) / (right * (1 - right))
    assert mean_score(evaluate(make_world("short-corridor"), agent, 3_000)) == pytest.approx(exact, rel=0.05)


def test_a_bet_loses_a_tenth():
    agent = PolicyAgent(policy=lambda state, actions: actions[0])
    assert mean_score(evaluate(make_world("max-bias"), agent, 5_000)) == pytest.approx(-0.1, abs=0.04)
