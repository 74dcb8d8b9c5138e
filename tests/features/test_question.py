"""The reference extractor in play, and what the grader says to extractors that fall short."""

from math import copysign

import pytest

from autograder.edits import agents_with, edited, known_mistakes
from autograder.grading.whole_folder import grade
from autograder.questions import load_question
from autograder.reports.pictures import show_first_failure
from pacman.catalog import make_agent, make_world
from pacman.training import evaluate, mean_score, train, win_rate

HEADER = """
from pacman.game.features import *
from pacman.game.senses import *
"""


@pytest.fixture
def graded(root):
    def run(body):
        text = f"{HEADER}\ndef my_features(state, action):\n    {body}\n"
        with agents_with(root / "agents", {"features.py": text}) as folder:
            verdicts = grade(folder, load_question("features").checks, jobs=1)
        feedback = " ".join(line for verdict in verdicts for line in verdict.feedback)
        return sum(verdict.share * verdict.credit for verdict in verdicts), feedback

    return run


def test_the_basic_features_earn_little_and_are_told_what_they_miss(graded):
    share, feedback = graded("return basic_features(state, action)")
    assert share == pytest.approx(0.1)
    assert "leaves points behind" in feedback


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return {'bias': 0.1, 'closer': closer_to_food(state, action) / 10}", "caught too often"),
        ("return {'bias': 0.1, 'ghosts': number_of_ghosts(state, action) / 10}", "He stalls"),
        ("return {'far': 900 * closest_dot(state, action)}", "diverging"),
        ("return {'prey': scared_ghost_distance(state, state.cell_after(action))}", "'prey' is inf"),
        ("return {'dot': 1 / dot_distance(state, state.cell_after(action))}", "ZeroDivisionError"),
        ("return {'dots': state.dots}", "must be a finite number"),
        ("return [0.1, 0.2]", "Return a dictionary"),
    ],
)
def test_a_poor_extractor_is_told_why(graded, body, words):
    share, feedback = graded(body)
    assert share <= 0.1
    assert words in feedback


def test_the_references_score_is_learned(root):
    world = make_world("classic")
    agent = make_agent("linear-q", world, {"features": "mine"}, folder=root / "agents")
    assert agent.learning_rate == agent.features.suggested["learning_rate"]
    signs = {"next to a ghost": -1, "eats a dot": 1, "distance to a dot": -1, "near a scared ghost": 1}
    agent.weights.update(signs)
    guessed = evaluate(world, agent, 30)
    agent.weights.clear()
    train(world, agent, 30)
    learned = evaluate(world, agent, 30)
    assert {name: copysign(1, agent.weights[name]) for name in signs} == signs
    assert win_rate(learned) >= 0.7
    assert mean_score(learned) > mean_score(guessed) + 200
    assert mean_score(learned) > 10 * len(world.start.dots) + 500, "he eats ghosts as well as every dot"


@pytest.mark.parametrize("maze", ["tiny", "meadow", "ambush", "feast", "random:9x7,ghosts=0,capsules=0"])
def test_the_references_features_stay_in_range_in_any_kind_of_maze(root, maze):
    world = make_world(maze)
    agent = make_agent("linear-q", world, {"features": "mine"}, folder=root / "agents")
    extractor, values = agent.features, set()
    agent.features = lambda *pair: (features := extractor(*pair), values.update(features.values()))[0]
    train(world, agent, 3)
    assert 0 <= min(values) < max(values) <= 1


def test_a_slip_in_linear_q_does_not_cost_the_points_of_features(root):
    slip = next(each for each in known_mistakes(root, "linear-q") if "wrong sign" in each.name)
    with agents_with(root / "agents", edited(root / "agents", slip)) as folder:
        _, games = grade(folder, load_question("features").checks, jobs=1)
    assert games.credit >= 0.75
    assert "a stand-in learned the weights" in games.notes[0]


def test_the_lost_game_is_shown_with_its_q_values_and_features(root, tmp_path):
    text = f"{HEADER}def my_features(state, action): return {{'closer': closer_to_food(state, action) / 10}}"
    with agents_with(root / "agents", {"features.py": text}) as folder:
        verdicts = grade(folder, load_question("features").checks, jobs=1)
    replay, reasons = verdicts[-1].picture
    assert replay.rounds[-1].state.lost
    for played, (q, terms) in zip(replay.rounds, reasons, strict=True):
        ((name, feature, weight),) = terms[played.move]
        assert (name, feature * weight) == ("closer", pytest.approx(max(q.values())))
    show_first_failure(verdicts, tmp_path / "lost.png")
    assert (tmp_path / "lost.png").read_bytes().startswith(b"\x89PNG")
