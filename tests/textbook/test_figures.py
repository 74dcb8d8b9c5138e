"""The book's results, on fewer runs than benchmarks/textbook.py makes. docs/textbook.md says where they come from."""

from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import pytest

book = SimpleNamespace(**run_path(str(Path(__file__).parents[2] / "benchmarks" / "textbook.py")))


def numbers(figures):
    return [list(figure.numbers.values()) for figure in figures]


def test_greedy_play_finds_the_best_arm_a_third_of_the_time_and_exploring_far_more():
    (greedy, rare, usual), (optimistic, realistic), (ucb, epsilon_greedy) = numbers(book.bandits(30))
    assert greedy == pytest.approx(0.35, abs=0.17)
    assert usual == pytest.approx(0.8, abs=0.1)
    assert greedy < rare < usual
    assert optimistic == pytest.approx(0.85, abs=0.12)
    assert optimistic > realistic
    assert ucb > epsilon_greedy


def test_random_play_on_the_four_by_four_grid():
    (figure,) = book.policy_iteration(1)
    assert list(figure.numbers.values()) == pytest.approx([-14, -18, -20, -22])
    assert figure.curves["best"] == pytest.approx([0, -1, -2, -3])


def test_sarsa_earns_more_on_the_cliff_while_it_explores():
    ((q_learning, sarsa, expected_sarsa),) = numbers(book.sarsa(10))
    assert q_learning == pytest.approx(-50, abs=6)
    assert sarsa == pytest.approx(-26, abs=5)
    assert expected_sarsa > sarsa


def test_q_learning_prefers_the_bad_action_at_first_and_double_q_does_not():
    ((early, early_double, late, late_double),) = numbers(book.double_q(60))
    assert early == pytest.approx(0.93, abs=0.05)
    assert early_double < 0.45
    assert 0.04 < late_double < late < 0.2


def test_a_middling_n_is_best():
    ((one, two, four, eight, many),) = numbers(book.traces(5))
    assert four == pytest.approx(0.27, abs=0.05)
    assert max(two, four, eight) < min(one, many)


def test_planning_takes_the_maze_from_about_25_episodes_to_5_and_3():
    ((none, five, fifty),) = numbers(book.dyna_q(4))
    assert none == pytest.approx(25, abs=9)
    assert five == pytest.approx(5, abs=2)
    assert fifty == pytest.approx(3, abs=1)


def test_the_car_learns_faster_at_a_higher_rate():
    slow, fast = (
        book.learning("mountain-car", "tile-coding", 60, 1, learning_rate=rate)["rounds"]
        for rate in (0.1, 0.5)
    )
    assert slow[0] > 1_000
    assert fast[40:].mean() == pytest.approx(165, abs=35)
    assert slow[40:].mean() == pytest.approx(280, abs=70)


def test_reinforce_nears_the_corridors_best_and_sooner_with_a_baseline():
    plain, with_baseline = (
        book.learning("short-corridor", "policy-gradient", 600, 3, learning_rate=rate, baseline_rate=other)[
            "score"
        ]
        for rate, other in ((2**-13, 0.0), (2**-9, 2**-6))
    )
    assert with_baseline[300:].mean() == pytest.approx(-11.7, abs=1.2)
    assert plain[500:].mean() == pytest.approx(-13.5, abs=2.5)
    assert plain[100:200].mean() < with_baseline[100:200].mean() - 5
