from io import BytesIO
from itertools import combinations
from statistics import fmean

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from pacman._internal.solver import Solution
from pacman.activities.curve import MOST_POINTS, LiveCurve
from pacman.activities.playback import Playback
from pacman.catalog import make_world
from pacman.game.ghosts import Ghost
from pacman.game.replay import Replay
from pacman.planning import plan
from pacman.views import theme
from pacman.views.art.chart import Series, chart
from pacman.views.art.maze import draw_maze
from pacman.views.canvas import Medium
from pacman.views.desktop import recording
from pacman.views.desktop.surface import PygameSurface
from pacman.views.desktop.window import Monitor
from pacman.views.frames import frame
from pacman.views.notebook import value_table
from pacman.views.screens.replay import ReplayScreen
from pacman.views.verdict import show_difference, show_replay
from pacman.worlds.gridworld import Gridworld

# How light looks to eyes that lack the red cones, or the green ones.
EYES = {
    "protanopia": [[0.11238, 0.88762, 0], [0.11238, 0.88762, 0], [0.004, -0.004, 1]],
    "deuteranopia": [[0.29275, 0.70725, 0], [0.29275, 0.70725, 0], [-0.02234, 0.02234, 1]],
}


@pytest.mark.parametrize("name", ["classic", "book", "rooms", "crawler", "cart-pole", "dribbling"])
def test_a_frame_shows_the_state(name):
    world = make_world(name)
    step = world.reset(1)
    first = frame(world, step.state)
    assert (first.shape, first.dtype) == ((400, 640, 3), np.uint8)
    assert (frame(world, step.state) == first).all()
    for _ in range(3):
        step = world.step(step.actions[0])
    assert (frame(world, step.state) != first).any()


def test_pictures_can_still_be_made_after_someone_else_quits_pygame():
    world = Gridworld("book")
    frame(world, (0, 0))
    pygame.quit()
    assert Medium(PygameSurface).layer((200, 50)).text("never drawn before", (0, 0)).width > 100


def test_a_scared_ghost_flashes_only_before_it_recovers():
    start = make_world("small").start

    def whites(timer, clock):
        state = start._replace(ghosts=(Ghost(start.ghosts[0].position, "E", timer),))
        canvas = Medium(PygameSurface).layer((400, 300))
        draw_maze(canvas, canvas.area, state, state, clock=clock)
        return pygame.mask.from_threshold(canvas.surface.image, theme.INK.dark, (2, 2, 2)).count()

    assert whites(30, 0.3) < 200 > whites(5, 0.1)
    assert whites(5, 0.3) > 400


def light(colour):
    return (np.array(colour) / 255) ** 2.2


@pytest.mark.parametrize("side", [0, 1], ids=theme.Colour._fields)
@pytest.mark.parametrize("eyes", EYES)
def test_colours_with_opposite_meanings_differ_to_colour_blind_eyes(eyes, side):
    pairs = [(theme.GOOD, theme.BAD), (theme.HIGH, theme.LOW), *combinations(theme.SERIES[:3], 2)]
    for pair in pairs:
        one, other = (
            255 * np.clip(np.array(EYES[eyes]) @ light(colour[side]), 0, 1) ** (1 / 2.2) for colour in pair
        )
        assert np.linalg.norm(one - other) > (100 if pair in pairs[:2] else 30)


@given(st.floats(), st.booleans())
def test_any_value_has_a_short_figure_and_a_colour_that_it_can_be_read_on(value, side):
    darker, lighter = sorted(
        light(colour[side]) @ [0.2126, 0.7152, 0.0722] + 0.05
        for colour in (theme.INK, theme.value_colour(value, -5, 9))
    )
    assert lighter / darker > 4
    assert len(theme.figure(value)) <= 10


@given(st.integers(1, 3000))
def test_a_curve_stays_small_and_keeps_its_mean(count):
    curve = LiveCurve()
    for n in range(count):
        curve.add(n % 7)
    assert len(curve.points) < MOST_POINTS
    plotted = curve.points[-1][0]
    assert count - plotted < curve.stride
    assert fmean(y for _, y in curve.points) == pytest.approx(fmean(n % 7 for n in range(plotted)))


@settings(max_examples=30)
@given(st.lists(st.floats(-1e15, 1e15), min_size=1, max_size=20))
def test_any_scores_can_be_charted(scores):
    canvas = Medium(PygameSurface).layer((300, 200))
    chart(canvas, canvas.area, [Series(tuple(enumerate(scores)), theme.YELLOW, noisy=True)], "games")
    assert pygame.mask.from_threshold(canvas.surface.image, theme.YELLOW.dark, (2, 2, 2)).count()


def idle_game(rounds):
    world = make_world("meadow")
    game = Replay(world.maze)
    world.reset(0)
    while len(game.rounds) < rounds and game.end.actions:
        world.step("-")
        game.add_round("-", world.ghost_moves)
    return game


def test_a_long_run_makes_a_faster_film_and_not_a_longer_one(monkeypatch, tmp_path):
    monkeypatch.setattr(recording, "MOST_FRAMES", 8)
    screen = ReplayScreen(Playback(idle_game(30), "long"))
    recording.record_screen(screen, tmp_path / "long.gif")
    assert screen.activity.finished
    assert 4 <= Image.open(tmp_path / "long.gif").n_frames <= 8


def test_the_graders_views_can_be_recorded(tmp_path):
    world = Gridworld("book")
    show_difference(
        world, Solution(world, 0.5).values, Solution(world, 0.9).values, "sweep", tmp_path / "a.png"
    )
    show_replay(idle_game(3), "a lost game", tmp_path / "b.png")
    assert [Image.open(path).size for path in tmp_path.glob("*.png")] == [(1280, 720)] * 2


def test_states_and_value_tables_draw_themselves(recipe):
    world, maze = Gridworld("book"), make_world("tiny")
    planner = recipe("value-iteration").build(world)
    things = [maze.start, world, plan(planner, world), value_table(world, Solution(world, 0.9).values)]
    things.append(value_table(world, recipe("q-learning").build(world), wedges=True))
    pictures = [thing._repr_png_() for thing in things]
    assert len(set(pictures)) == 5
    assert {Image.open(BytesIO(picture)).format for picture in pictures} == {"PNG"}


@pytest.mark.usefixtures("sit_at")
def test_a_monitor_draws_until_it_is_closed():
    world, monitor = make_world("cart-pole"), Monitor()
    monitor.show(world, world.state)
    assert pygame.mask.from_threshold(monitor._window.get_surface(), theme.SKY.dark, (2, 2, 2)).count()
    pygame.event.post(pygame.Event(pygame.QUIT))
    monitor.show(world, world.state)
    assert monitor._window is None
