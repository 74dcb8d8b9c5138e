from cmath import rect
from math import cos, dist, pi
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacman.baselines import PolicyAgent, RandomAgent
from pacman.catalog import make_agent
from pacman.core import episode
from pacman.training import evaluate, train, win_rate
from pacman.worlds import cart_pole, crawler, dribbling
from pacman.worlds.cart_pole import Balance, CartPole, after_push
from pacman.worlds.crawler import Arm, Crawler, pose
from pacman.worlds.dribbling import Dribble, Dribbling, after_drive

seeds = st.integers(0, 2**31)


@given(st.floats(0, 4), st.floats(0, 6))
def test_the_crawler_is_rigid_and_stays_above_the_ground(shoulder, elbow):
    shape = pose(shoulder, elbow)
    assert dist(shape.shoulder, shape.elbow) == pytest.approx(crawler.UPPER_ARM)
    assert dist(shape.elbow, shape.tip) == pytest.approx(crawler.FOREARM)
    assert min(y for _, y in (*shape.body, shape.elbow, shape.tip)) > -1e-9
    assert shape.gripping == (shape.tip[1] < 1e-9)


@given(seeds)
def test_the_crawler_moves_only_by_pulling_on_a_tip_that_stays_put(seed):
    world = Crawler()
    steps = list(episode(world, RandomAgent(seed=seed), seed, learning=False))
    for step in steps[:40]:
        before, after = pose(*step.state), pose(*step.next_state)
        if before.gripping and after.gripping:
            assert step.reward + after.tip[0] == pytest.approx(before.tip[0])
        if min(before.tip[1], after.tip[1]) > 1:
            assert step.reward == 0
    assert world.distance == pytest.approx(sum(step.reward for step in steps))


@given(seeds)
def test_undoing_a_move_undoes_its_distance(seed):
    world, opposite = Crawler(), {"raise": "lower", "lower": "raise", "extend": "bend", "bend": "extend"}
    action = Random(seed).choice(world.reset(seed).actions)
    assert world.step(action).reward + world.step(opposite[action]).reward == pytest.approx(0, abs=1e-9)


def test_a_joint_stops_at_its_last_notch():
    assert Crawler().actions(Arm(0, 0)) == ("raise", "extend")
    assert Crawler().actions(Arm(4, 6)) == ("lower", "bend")


@pytest.mark.parametrize("seed", range(5))
def test_q_learning_walks_after_4000_steps(seed):
    world = Crawler()
    agent = make_agent("q-learning", world, seed=seed)
    assert win_rate(evaluate(world, agent, 5)) == 0
    train(world, agent, 20, seed)
    assert win_rate(evaluate(world, agent, 5)) == 1


@pytest.mark.parametrize("seed", range(5))
def test_cart_pole_agrees_with_gymnasium(seed):
    theirs = pytest.importorskip("gymnasium").make("CartPole-v1").unwrapped
    theirs.reset(seed=0)
    for step in episode(CartPole(), RandomAgent(seed=seed), seed, learning=False):
        theirs.state = step.state
        state, reward, ended, *_ = theirs.step(int(step.action == "right"))
        assert step.next_state == pytest.approx(state.tolist(), abs=1e-6)
        assert (step.reward, not step.next_actions) == (reward, ended)


def test_a_cart_that_is_not_pushed_keeps_its_energy_and_momentum():
    def conserved(state):
        cart, pole, half = cart_pole.CART_MASS, cart_pole.POLE_MASS, cart_pole.POLE_LENGTH / 2
        swing = pole * half * state.spin * cos(state.angle)
        motion = (
            (cart + pole) * state.velocity**2 / 2
            + swing * state.velocity
            + 2 / 3 * pole * (half * state.spin) ** 2
        )
        return motion + pole * cart_pole.GRAVITY * half * cos(state.angle), (
            cart + pole
        ) * state.velocity + swing

    state = start = Balance(0, 0.3, 0.5, 0)
    for _ in range(10_000):
        state = after_push(state, 0, seconds=5e-5)
    assert state.angle > 1
    assert conserved(state) == pytest.approx(conserved(start), rel=1e-3)


def test_only_lasting_until_the_limit_wins_cart_pole():
    steady = PolicyAgent(
        policy=lambda s, _: "right" if s.angle + s.spin / 2 + s.velocity / 10 > 0 else "left"
    )
    assert evaluate(CartPole(), steady, 2) == [(500, 500, True)] * 2
    assert win_rate(evaluate(CartPole(), RandomAgent(), 20)) == 0


@given(st.floats(-pi, pi), st.sampled_from(list(dribbling.DRIVES)))
def test_an_untouched_ball_rolls_straight_on_whatever_the_robot_does(heading, action):
    after, travel = after_drive(Dribble(heading, 1, 0.5, 1, 5, 0, 2, 0), *dribbling.DRIVES[action])
    turn = rect(1, after.heading - heading)
    velocity = complex(after.ball_speed_ahead, after.ball_speed_left) * turn
    place = complex(after.ball_ahead, after.ball_left) * turn + travel / rect(1, heading)
    assert velocity == pytest.approx(2 * 0.99**10)
    assert place == pytest.approx(5 + sum(2 * 0.99**n * 0.02 for n in range(10)))


@given(seeds)
def test_dribbling_is_the_same_in_a_mirror_and_the_ball_stays_outside_the_robot(seed):
    def mirrored(state):
        return Dribble(*(x * sign for x, sign in zip(state, (-1, 1, -1, -1, 1, -1, 1, -1))))

    world = Dribbling()
    for step in episode(world, RandomAgent(seed=seed), seed, learning=False):
        velocity, spin = dribbling.DRIVES[step.action]
        twin, _ = after_drive(mirrored(step.state), velocity.conjugate(), -spin)
        assert twin == pytest.approx(mirrored(step.next_state), abs=1e-6)
        assert dist(world.pitch().robot, world.pitch().ball) > dribbling.POCKET - 0.005
        assert bool(step.reward) == (not step.next_actions)


def test_dribbling_takes_skill():
    for action in Dribbling.all_actions:
        stubborn = PolicyAgent(policy=lambda *_, action=action: action)
        assert win_rate(evaluate(Dribbling(), stubborn, 100)) < 0.15
    assert win_rate(evaluate(Dribbling(), RandomAgent(), 300)) < 0.1
