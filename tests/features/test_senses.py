from collections import deque
from itertools import product
from math import inf
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacman.errors import InputError
from pacman.game import features, senses
from pacman.game.generator import generate_maze
from pacman.game.ghosts import Ghost
from pacman.game.layout import parse_maze
from pacman.game.maze import LOOKAHEAD
from pacman.game.rules import start_state
from pacman.game.world import Pacman

MAZE = parse_maze("""
%%%%%%%%%
%o  P. G%
% %%% % %
%.      %
%%% %%%%%
%%% %%%%%
%%%%%%%%%
""")
START = start_state(MAZE)


@st.composite
def states(draw):
    """A moment of random play in a small maze that is full of capsules."""
    seed = draw(st.integers(0, 10**6))
    world, rng = Pacman(generate_maze(seed, 13, 9, ghosts=2, capsules=10)), Random(seed)
    step = world.reset(seed)
    for _ in range(draw(st.integers(0, 80))):
        after = world.step(rng.choice(step.actions))
        if not after.actions:
            break
        step = after
    return step.state


def searched(maze, start):
    steps, queue = {start: 0}, deque([start])
    while queue:
        cell = queue.popleft()
        for other in set(maze.neighbours[cell]) - steps.keys():
            steps[other] = steps[cell] + 1
            queue.append(other)
    return steps


@given(states(), st.lists(st.sampled_from([0, 1, 3, 8, inf]), min_size=1, max_size=3))
def test_distances_agree_with_a_plain_search_whatever_was_asked_before(state, limits):
    maze, cell = state.maze, state.pacman
    steps = searched(maze, cell)
    questions = [
        (senses.dot_distance, state, state.dots),
        (senses.capsule_distance, state, state.capsules),
        (senses.ghost_distance, state, [ghost.cell for ghost in state.ghosts if not ghost.scared]),
        (senses.scared_ghost_distance, state, [ghost.cell for ghost in state.ghosts if ghost.scared]),
        (senses.junction_distance, maze, [each for each in steps if senses.exits(maze, each) > 2]),
    ]
    for limit, (ask, subject, targets) in product(limits, questions):
        assert ask(subject, cell, limit) == min((steps[t] for t in targets if steps[t] <= limit), default=inf)


@given(st.integers(0, 10**6), st.integers(0, 4))
def test_deep_cells_are_those_far_from_a_junction(seed, depth):
    maze = generate_maze(seed)
    deep = {cell for cell in maze.place if senses.junction_distance(maze, cell) >= depth}
    assert set(maze.cells(senses.deep_cells(maze, depth))) == deep


def test_dead_ends_tunnels_and_junctions():
    cells = [(3, 1), (3, 2), (1, 3), (3, 3)]
    assert [senses.exits(MAZE, cell) for cell in cells] == [1, 2, 2, 3]
    assert [senses.in_tunnel(MAZE, cell) for cell in cells] == [False, True, True, False]
    assert [senses.nearness(steps) for steps in (0, 1, inf)] == [1, 0.5, 0]


@given(states(), st.integers(0, 10**6))
def test_no_ghost_is_ever_where_the_threats_say_it_cannot_be(state, seed):
    maze, rng = state.maze, Random(seed)
    threats = senses.threats(maze, state.pacman, state.ghosts)
    assert len(threats) == LOOKAHEAD
    for ghost in state.ghosts:
        for deadly in threats:
            before, ghost = ghost, rng.choice(maze.ghost_moves[ghost])
            assert {each.cell for each in (before, ghost) if not each.scared} <= set(maze.cells(deadly))


def test_a_ghost_in_a_tunnel_cannot_turn_back():
    state = START._replace(ghosts=(Ghost((3, 5), "W"),))
    assert [senses.ghost_arrival(state, cell) for cell in [(3, 5), (2, 5), (1, 5), (4, 5)]] == [1, 1, 2, 11]


@pytest.mark.parametrize(("timer", "arrival"), [(2, 4), (4, 5), (40, inf)])
def test_a_scared_ghost_is_slow_and_harmless_until_it_recovers(timer, arrival):
    state = START._replace(ghosts=(Ghost((4, 5), "W", timer),))
    assert senses.ghost_arrival(state, (1, 5)) == arrival


def test_the_lectures_six_features():
    state = START._replace(ghosts=(Ghost((6, 5)),))
    assert list(features.lecture_features(state, "E").values()) == pytest.approx([1, 0.1, 0, 1, 1, 0, 1])
    assert list(features.lecture_features(state, "W").values()) == pytest.approx(
        [1, 0.3, 1 / 6, 0, 1 / 9, 1, 0]
    )


@given(states())
def test_the_basic_features_are_as_the_rules_define_them(state):
    for action in state.actions:
        cell = state.cell_after(action)
        steps = searched(state.maze, cell)
        near = sum(steps[ghost.cell] <= 1 for ghost in state.ghosts)
        dot = min(steps[dot] for dot in state.dots) / (state.maze.width * state.maze.height)
        expected = [1, near, int(state.has_dot(cell) and not near), dot]
        assert [10 * value for value in features.basic_features(state, action).values()] == pytest.approx(
            expected
        )


@pytest.mark.parametrize(
    ("settings", "message"),
    [({"learning_rat": 0.1}, "learning_rate"), ({"epsilon": 2}, "0 to 1"), ({"decay": float("nan")}, "nan")],
)
def test_a_bad_suggestion_is_refused_where_it_is_written(settings, message):
    with pytest.raises(InputError, match=message):
        features.suggests(**settings)
