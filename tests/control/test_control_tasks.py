"""The five control tasks: their physics against figures worked out in other ways, and their controllers."""

from cmath import rect
from math import exp, log, pi, sqrt, tan
from statistics import mean

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacman import evaluate, make_agent, make_world
from pacman.baselines import PolicyAgent, RandomAgent
from pacman.errors import InputError
from pacman.worlds import double_pole, levitation, slot_car, steering, suspension
from pacman.worlds.robot import nearest, runge_kutta

TASKS = ("slot-car", "double-pole", "suspension", "steering", "levitation")


def measured(name, measure, policy=None, episodes=20):
    world = make_world(name)
    agent = PolicyAgent(policy=lambda state, _: (policy or world.classical_action)(state))
    return mean(getattr(world, measure).mean for _ in range(episodes) if evaluate(world, agent, 1))


@pytest.mark.parametrize("name", TASKS)
def test_the_classical_controller_lasts_and_random_play_never_wins(name):
    world = make_world(name)
    games = evaluate(world, make_agent("classical", world), 10)
    assert {game.rounds for game in games} == {world.step_limit}
    assert sum(game.won for game in games) >= 5
    assert not any(game.won for game in evaluate(world, RandomAgent(), 10))


def test_a_world_with_no_controller_says_so():
    world = make_world("tiny")
    with pytest.raises(InputError, match="no classical controller"):
        evaluate(world, make_agent("classical", world), 1)


# Slot car


def test_the_track_is_a_closed_rounded_rectangle():
    assert pytest.approx(2 * (3 + 1.4) - (2 - pi / 2) * (0.25 + 0.6 + 0.35 + 0.6)) == slot_car.LAP
    points = np.array([slot_car.on_table(place)[0] for place in np.linspace(0, slot_car.LAP - 1e-9, 2_000)])
    assert points[-1] == pytest.approx(points[0])
    assert abs(np.diff(points)).sum() == pytest.approx(slot_car.LAP, rel=1e-4)
    assert (np.ptp(points.real), np.ptp(points.imag)) == pytest.approx((3, 1.4))


def test_the_slot_car_speeds_up_as_the_closed_form_says():
    car = slot_car.Car(0, 0)
    for _ in range(4):
        car = slot_car.after_throttle(car, 1)
    assert car == pytest.approx((4 * 0.4 * exp(-1), 4 * (1 - exp(-1))))


def test_the_slot_car_flies_off_just_above_the_speed_that_the_tightest_bend_allows():
    for speed, crashes in ((sqrt(10 * 0.25) - 0.01, False), (sqrt(10 * 0.25) + 0.01, True)):
        assert slot_car.after_throttle(slot_car.Car(2.1, speed), speed / 4).crashed == crashes


def test_lap_times():
    assert measured("slot-car", "lap_time", lambda _: "slow", 2) == pytest.approx(8.03 / 1.4, abs=0.01)
    assert measured("slot-car", "lap_time", episodes=5) == pytest.approx(3.46, abs=0.03)


# Double pole


def energy(state):
    """Of the cart, and of each rod as a mass at its middle that also turns."""
    _, hinge_velocity, *poles = state
    total, hinge = 1.5 * hinge_velocity**2 / 2, 0
    for mass, length, angle, spin in ((0.5, 0.5, *poles[:2]), (0.75, 0.75, *poles[2:])):
        rod = 1j * rect(length, -angle)
        swing = -1j * spin * rod
        total += mass * (abs(hinge_velocity + swing / 2) ** 2 / 2 + (length * spin) ** 2 / 24)
        total += mass * 9.8 * (hinge + rod / 2).imag
        hinge, hinge_velocity = hinge + rod, hinge_velocity + swing
    return total


@given(st.tuples(*[st.floats(-1, 1)] * 6), st.floats(-40, 40))
def test_the_double_poles_energy_changes_only_by_the_work_of_the_push(start, force):
    state = start
    for _ in range(50):
        state = runge_kutta(double_pole.rates, state, force, 0.002)
    assert energy(state) - energy(start) == pytest.approx(force * (state[0] - start[0]), abs=1e-5)


# Suspension


def test_the_suspension_rings_at_the_frequencies_of_the_body_and_of_the_wheel():
    """The roots of the quarter car's characteristic polynomial, against those of one step."""
    body, wheel, link = [300, 1_000, 16_000], [60, 1_000, 206_000], [1_000, 16_000]
    roots = np.roots(np.polysub(np.polymul(body, wheel), np.polymul(link, link)))
    step = [suspension.after_force(suspension.Ride(*unit), 0, 0)[0] for unit in np.eye(4)]
    assert np.sort(np.linalg.eigvals(step)) == pytest.approx(np.sort(np.exp(0.02 * roots)))


def test_a_steady_force_stretches_the_spring_and_the_car_climbs_with_the_road():
    ride = suspension.Ride(0, 0, 0, 0)
    for _ in range(1_000):
        ride, _ = suspension.after_force(ride, 400, 0.1)
    assert ride == pytest.approx((400 / 16_000, 0.1, 0, 0.1), abs=1e-9)


def test_the_costs_of_a_passive_a_skyhook_and_an_optimal_suspension():
    """The figures come from a separate model, on roads of Gaussian noise."""
    policies = (lambda _: "rest", lambda ride: nearest(suspension.FORCES, -2_000 * ride.body_velocity), None)
    costs = [measured("suspension", "cost", policy) for policy in policies]
    assert costs == pytest.approx([1.77, 1.48, 1.19], rel=0.06)


# Steering


def test_a_command_turns_the_wheels_two_steps_later():
    start = steering.Car(0, 0, 8, 0, 0, 0, 0)
    turned, held = (steering.after_turn(start, turn)[0] for turn in (0.03, 0))
    same = []
    for _ in range(2):
        turned, held = steering.after_turn(turned, 0)[0], steering.after_turn(held, 0)[0]
        same.append(turned.heading == held.heading)
    assert same == [True, False]


def test_with_its_wheels_held_the_car_drives_a_circle_whatever_the_road_does():
    start = car = steering.Car(0.2, 0.02, 8, 0.02, 0.02, 1, 2)
    metres = 0
    for _ in range(10):
        car, more = steering.after_turn(car, 0)
        metres += more
    *_, last, beside = start.road(metres / 1_000, 1_000)
    radius = 2.7 / tan(0.02)
    on_circle = 1j * radius * (1 - rect(1, 8 / radius))
    assert beside + 1j * car.offset * (beside - last) / abs(beside - last) == pytest.approx(
        on_circle, abs=2e-3
    )


# Levitation


def test_the_ball_hovers_at_99_amperes_a_metre_and_an_error_grows_e_fold_in_26_ms():
    assert levitation.hovering_current(0.0065) == pytest.approx(99.0 * 0.0135, rel=1e-3)
    current = levitation.hovering_current(0.0065)
    assert levitation.rates((0.0065, 0, current), 11.68 * current) == pytest.approx((0, 0, 0), abs=1e-9)
    gaps, state = [], (0.0065 + 1e-9, 0, current)
    for _ in range(50):
        state = runge_kutta(levitation.rates, state, 11.68 * current, 0.004)
        gaps.append(state[0] - 0.0065)
    assert 0.004 / log(gaps[-1] / gaps[-2]) == pytest.approx(0.026, rel=0.1)


def test_the_energy_that_the_supply_gives_is_heat_or_is_in_the_field_or_the_ball():
    def stored(gap, velocity, current):
        return (0.8052 + 0.001599 / (gap + 0.007)) * current**2 / 2 + 0.8 * (velocity**2 / 2 - 9.8 * gap)

    start = state = (0.008, 0.05, 1.2)
    supplied = 0
    for _ in range(200):
        before, state = state, runge_kutta(levitation.rates, state, 60, 1e-4)
        current = (before[2] + state[2]) / 2
        supplied += (60 - 11.68 * current) * current * 1e-4
    assert stored(*state) - stored(*start) == pytest.approx(supplied, rel=1e-5)


def test_the_regulator_settles_the_ball_within_six_hundredths_of_a_millimetre():
    assert measured("levitation", "settled_error") == pytest.approx(0.06e-3, abs=0.015e-3)
