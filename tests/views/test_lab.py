from pathlib import Path

import pytest

from pacman._internal.solver import Solution
from pacman.activities.difference import Difference
from pacman.activities.lab import Lab
from pacman.activities.recipe import Recipe
from pacman.activities.true_values import true_values
from pacman.baselines import PolicyAgent
from pacman.views.art.maze import Placing
from pacman.views.screens.difference import DifferenceScreen
from pacman.views.screens.lab import LabScreen
from pacman.worlds.grid import load_grid, parse_grid
from pacman.worlds.gridworld import Gridworld


@pytest.fixture
def lab(sit_at, recipe):
    def open_lab(agent, world=None, **options):
        agent = recipe(agent) if isinstance(agent, str) else agent
        return sit_at(LabScreen(Lab(world or Gridworld("book"), agent, **options)))

    return open_lab


def values(user):
    sheet = user.activity.bench.sheet
    return dict(zip(sheet.grid.cells(), sheet.values))


def click(user, cell, button=1):
    area = user.zone("cell")
    return user.click(Placing(area, area.width / user.activity.editor.grid.width).centre(cell), button)


def test_sweeps_can_be_stepped_and_scrubbed_both_ways(lab):
    user = lab("value-iteration").press("space", "right", "right")
    assert values(user)[2, 2] == pytest.approx(0.72)
    assert values(user.press("."))[1, 2] == pytest.approx(0.5184)
    assert values(user.press("left"))[1, 2] == 0
    assert values(user.press("end"))[0, 0] == pytest.approx(0.4907, abs=1e-4)
    assert user.activity.bench.sheet.arrows[3, 0] == ["W"]
    assert not any(values(user.slide("sweep", 0)).values())


def test_playing_stops_at_the_sweep_asked_for(lab):
    assert lab("value-iteration", sweeps=3).wait(9, frames=6).reading("sweep") == "3"


def test_a_backup_is_worked_out_from_the_values_on_screen(lab):
    user = click(lab("value-iteration").press("right", "right"), (2, 2))
    for part in (
        "0.8 × (0 + 0.9 × 1.000)",
        "0.1 × (0 + 0.9 × 0.720)",
        "Q = 0.785",
        "Sweep 3 gives V(2, 2) = 0.785",
    ):
        assert part in user.words


def test_the_results_in_a_backup_are_the_students_own(lab, edited_agents):
    folder, _ = edited_agents("value_iteration.py", "q_value", "return 42.0")
    assert "Q = 42.000" in click(lab(Recipe("value-iteration", folder=folder)), (0, 0)).words


def test_edits_give_the_values_of_the_edited_grid_which_can_be_saved(lab):
    user = lab("value-iteration").press("end")
    click(user, (1, 1), button=3)
    click(user, (2, 1)).press("w")
    click(user, (3, 0)).press("e", "-", "2", ".", "5", "9", "backspace", "return")
    click(user, (0, 2)).press("s")
    user.slide("discount", 0.5).slide("noise", 0.4).slide("living reward", 0.25).press("ctrl+s")
    grid = parse_grid("S _ _ 1\n_ _ # -1\n_ _ _ -2.5")
    assert load_grid(Path("book-1.grid")) == grid
    true = Solution(Gridworld(grid, 0.4, -1), 0.5).values
    assert values(user) == pytest.approx({cell: true[cell] for cell in grid.cells()}, abs=1e-6)


def test_edits_that_make_no_sense_are_refused_in_words(lab):
    user = lab("value-iteration")
    assert "Click a cell first" in user.press("w").words
    assert "This is the start" in click(user, (0, 0)).press("w").words
    assert "is not a number" in click(user, (1, 0)).press("e", "-", "-", "return").words
    assert not user.press("e", "7", "escape").activity.closed
    assert user.activity.editor.grid == load_grid("book")


def test_long_histories_are_thinned_and_still_scrub(lab, monkeypatch):
    monkeypatch.setattr("pacman.activities.sweeps.MOST_NUMBERS", 60)
    user = lab("value-iteration").press("end")
    seen = [user.activity.bench.number] + [user.press("left").activity.bench.number for _ in range(7)]
    assert seen == sorted(seen, reverse=True)
    assert seen[0] > 20
    assert seen[-1] == 0
    assert user.press("right").activity.bench.number > 0


def test_a_large_grid_is_a_heat_map_whose_cells_can_be_clicked(lab):
    user = lab("q-value-iteration", Gridworld("rooms")).press("right", "right")
    assert not user.activity.bench.sheet.q
    start = user.activity.editor.grid.start
    assert f"Backup of {start}" in click(user, start).words


def test_steering_a_q_learner_shows_each_update(lab):
    user = lab("q-learning", Gridworld(parse_grid("S 10"), noise=0), episodes=0).press("right", "up")
    assert user.reading("Q((1, 0), exit) after") == "2.000"
    user.press("right")
    assert "sample = 0 + 0.9 × 2.000" in user.words
    assert "(1 − 0.2) × 0.000 + 0.2 × sample" in user.words
    assert user.reading("Q((0, 0), E) after") == "0.360"


def test_a_learner_keeps_what_it_knows_through_an_edit(lab):
    user = lab("q-learning", episodes=30)
    known = values(user.until(lambda: user.activity.finished, seconds=1))
    user.slide("noise", 0).slide("discount", 0.5)
    trial = user.activity.bench.trial
    assert values(user) == known
    assert (trial.world.noise, trial.agent.discount, trial.truth[2]) == (0, 0.5, pytest.approx(0.5))
    assert values(user.press("t"))[2, 2] == pytest.approx(0.5)


def test_all_three_methods_come_nearer_their_true_values(lab):
    user = lab("td-learning", episodes=300).press("c")
    bench = user.until(lambda: user.activity.finished, seconds=1).activity.bench
    trials = [bench.trial, *bench.rivals]
    assert {trial.name for trial in trials} == {"direct-evaluation", "td-learning", "q-learning"}
    for trial in trials:
        assert trial.errors[-1][0] == 300
        assert trial.errors[-1][1] < trial.errors[0][1] / 2


def test_an_unwritten_rival_is_only_left_out(lab, edited_agents):
    folder, _ = edited_agents(
        "q_learning.py", "learn", "raise NotImplementedError('not written yet: q-learning')"
    )
    user = lab(Recipe("td-learning", folder=folder), episodes=5, compare=True)
    user.until(lambda: user.activity.finished, seconds=1)
    assert "Q-learning: not written yet" in user.words
    assert not user.faults


def test_the_true_values_of_random_play_solve_its_equation():
    # V = 1/4 * 0.9 * 8 + 3/4 * 0.9 * V, since three moves of the four meet a wall
    found = true_values(Gridworld(parse_grid("S 8"), noise=0), PolicyAgent(), 0.9)
    assert found == pytest.approx([1.8 / 0.325, 8])


def test_a_sweep_that_leaves_out_a_state_is_explained(lab, edited_agents):
    folder, _ = edited_agents("value_iteration.py", "sweep", "return {}")
    assert "has none" in lab(Recipe("value-iteration", folder=folder)).wait(1).words


def test_the_difference_goes_through_each_wrong_value(sit_at):
    expected = {(0, 0): 0.0, (1, 0): 9.0, (2, 0): 10.0, "end": 0.0}
    user = sit_at(
        DifferenceScreen(Difference(parse_grid("S _ 10"), {(0, 0): 8.1, (1, 0): 9.0}, expected, "sweep 2"))
    )
    assert "1 of 2:  your V(0, 0) is 8.1; expected 0" in user.words
    assert "your V(2, 0) is missing" in user.press("right").words


def test_the_difference_takes_q_values(sit_at):
    expected = {((0, 0), "E"): 1.0, ((0, 0), "N"): 0.5, ((1, 0), "exit"): 2.0}
    user = sit_at(
        DifferenceScreen(Difference(parse_grid("S 10"), expected | {((0, 0), "N"): 0.25}, expected, "step 1"))
    )
    assert "1 of 1:  your Q((0, 0), N) is 0.25; expected 0.5" in user.words


def test_the_route_follows_the_arrows_from_the_start(lab):
    user = lab("value-iteration", sweeps=0)
    assert user.activity.sheet.route == [(0, 0)]
    assert user.press("end").activity.sheet.route == [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (3, 2)]


def test_cells_have_coordinates_and_small_values_show(lab):
    user = lab("value-iteration", Gridworld(parse_grid("S _ _ _ 1"), noise=0), discount=0.1)
    assert "0 | 1 | 2 | 3 | 4 | 0" in user.words
    assert {"1e−4", "0.001", "0.01"} <= set(user.press("space", "end").words.split(" | "))
