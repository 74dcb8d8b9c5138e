import builtins
from functools import partial
from math import inf
from pathlib import Path
from threading import Event
from time import perf_counter

import pytest

from pacman.activities.recipe import Recipe
from pacman.activities.watch import Watch
from pacman.catalog import make_world
from pacman.game.replay import load_replay
from pacman.training import evaluate, train
from pacman.views.screens.watch import WatchScreen
from pacman.views.theme import figure


@pytest.fixture
def watch(sit_at):
    def open_watch(recipe, world="tiny", training=inf, games=inf, patient=True):
        return sit_at(WatchScreen(Watch(partial(make_world, world), recipe, training, games)), patient)

    return open_watch


def test_it_shows_the_same_games_that_training_gives(watch, recipe):
    world = make_world("tiny")
    agent = recipe("q-learning").build(world)
    train(world, agent, 40)
    expected = evaluate(world, agent, 2)

    user = watch(recipe("q-learning"), training=40, games=2).wait(0.5)
    assert "Training" in user.words
    user.press(*"======").until(lambda: user.activity.finished)
    run = user.activity.games
    assert run.agent.table == agent.table
    assert run.scored.score == sum(game.score for game in expected)
    assert f"Won {sum(game.won for game in expected)} of 2" in user.words
    user.until(lambda: user.activity.closed)


def test_the_bars_are_the_agents_q_values_and_add_up(watch, recipe):
    user = watch(recipe("linear-q"), "small", training=3)
    user.until(lambda: not user.activity.hurrying, seconds=1).press("space")
    move, agent = user.activity.move, user.activity.games.agent
    for action in move.actions:
        q = agent.q_value(move.before.state, action)
        assert figure(q) in user.words
        assert sum(term.feature * term.weight for term in move.terms[action]) == pytest.approx(q)
    assert "eats a dot" in user.words
    assert "for • stay" in user.click(user.zone("• stay").center).words


def test_pause_step_fast_forward_and_drop_in(watch, recipe):
    user = watch(recipe("q-learning"), "crawler").press("space").wait(1, frames=2)
    assert user.reading("step") == "0"
    assert user.press(".").wait(1, frames=3).reading("step") == "1"
    user.activity.patient = False
    user.press("f").until(lambda: user.activity.games.trained.games >= 3, frames=2000)
    user.activity.patient = True
    user.press("f").wait(0.3, frames=2)
    assert int(user.reading("training episode")) >= 3
    assert user.press("t").reading("scored episode") == "1"


def test_sliders_change_the_running_agent_and_outlast_decay(watch, recipe):
    user = watch(recipe("q-learning", decay=0.01), "crawler")
    user.slide("epsilon", 0.25).slide("discount", 2).slide("learning rate", 0.1)
    agent = user.activity.games.agent
    assert (agent.epsilon, agent.discount, agent.learning_rate) == (0.25, 1, 0.1)
    agent.end_episode()
    assert agent.learning_rate == pytest.approx(0.1 / 1.01)


@pytest.mark.parametrize(
    ("agent", "world", "controls"),
    [
        ("neural-q", "cart-pole", {"epsilon", "discount"}),
        ("random", "dribbling", set()),
        ("value-iteration", "tiny", set()),
        ("q-learning", "book", {"epsilon", "discount", "learning rate"}),
    ],
)
def test_each_world_moves_and_offers_only_controls_that_apply(watch, recipe, agent, world, controls):
    user = watch(recipe(agent), world)
    before = user.pixels()
    assert user.wait(0.2, frames=2).pixels() != before
    assert {zone.name for zone in user.canvas.zones if zone.draggable} == controls
    assert not user.faults


def test_a_watched_game_can_be_saved(watch, recipe):
    user = watch(recipe("random"), "small").wait(1, frames=2).press("ctrl+s")
    assert load_replay(Path("game-1.json")).end == user.activity.move.after.state


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit(3)", "SystemExit"),
        ("def (", "SyntaxError"),
        ("raise NotImplementedError('not written yet: q-learning')", "This part is yours to write"),
    ],
)
def test_a_fault_names_the_students_line_and_r_tries_their_new_code(watch, edited_agents, line, said):
    folder, place = edited_agents("q_learning.py", "learn", line)
    user = watch(Recipe("q-learning", folder=folder)).wait(1, frames=2)
    assert said in user.words
    assert place in user.words
    assert len(user.faults) == 1
    edited_agents("q_learning.py", "learn", "pass")
    assert said not in user.press("r").wait(0.2).words
    assert user.activity.games.agent.table


@pytest.mark.parametrize(
    ("file", "function", "line", "said"),
    [
        ("linear_q.py", "q_value", "return None", "finite number, but it is None"),
        ("q_learning.py", "act", "return 'up'", "chose 'up'"),
        ("linear_q.py", "learn", "self.weights['bias'] = float('inf'); return", "diverging"),
    ],
)
def test_nonsense_from_an_agent_is_explained(watch, edited_agents, file, function, line, said):
    folder, _ = edited_agents(file, function, line)
    assert said in watch(Recipe("linear-q", folder=folder)).wait(1, frames=2).words


def test_a_stuck_agent_leaves_the_window_alive(watch, edited_agents, monkeypatch):
    gate = Event()
    monkeypatch.setattr(builtins, "gate", gate, raising=False)
    monkeypatch.setattr("pacman.views.desktop.worker.SLOW", 0)
    folder, place = edited_agents("q_learning.py", "act", "gate.wait()")
    user = watch(Recipe("q-learning", folder=folder), patient=False)
    try:
        give_up = perf_counter() + 30
        user.until(lambda: place in user.words or perf_counter() > give_up, frames=10_000)
        assert place in user.words
        assert user.press("space").reading("speed") == "paused"
    finally:
        gate.set()
    assert user.until(lambda: user.activity.move).activity.move.round == 1


def test_a_restart_stops_an_endless_loop(watch, edited_agents, monkeypatch):
    monkeypatch.setattr("pacman.views.desktop.worker.SLOW", 0)
    folder, place = edited_agents("q_learning.py", "act", "while True: pass")
    user = watch(Recipe("q-learning", folder=folder), patient=False)
    stuck = user.until(lambda: place in user.words, frames=10_000).activity.jobs
    edited_agents("q_learning.py", "act", "pass")
    user.press("r").until(lambda: user.activity.move and not stuck.running, frames=10_000)
    assert not user.faults
