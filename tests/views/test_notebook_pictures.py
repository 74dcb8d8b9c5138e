"""Everything draws itself in a notebook."""

from io import BytesIO

import pytest
from PIL import Image

from pacman import make_agent, make_world, mdp_of, plan, plot_curves, show_game
from pacman.catalog.worlds import WORLDS
from pacman.game.replay import replay_from_json
from pacman.training import Result
from pacman.views.film import MOST_FRAMES


def drawn(thing):
    picture = Image.open(BytesIO(thing._repr_png_()))
    assert len(picture.convert("RGB").getcolors(1_000_000)) > 3
    return picture


@pytest.mark.parametrize("name", ["tiny", "book", *(kind.name for kind in WORLDS)])
def test_every_world_its_states_and_its_games(name):
    world = make_world(name, step_limit=2)
    drawn(world)
    state = world.step(world.reset(1).actions[0]).state
    drawn(state if hasattr(state, "_fields") else world.at(state))
    assert drawn(show_game(world, make_agent("random", world))).is_animated
    assert " at 0x" not in repr(world)


def test_mazes_grids_curves_plans_and_saved_games(root):
    maze = make_world("tiny")
    for thing in (maze.maze, make_world("book").grid, plot_curves([Result(1.0, 1, True)] * 3)):
        assert not drawn(thing).is_animated
    saved = replay_from_json({"layout": ["%P .%"], "rounds": [{"move": "E", "ghost_moves": ""}] * 2})
    assert drawn(saved).is_animated
    for world in (maze, make_world("random-walk")):
        assert drawn(
            plan(make_agent("value-iteration", world, folder=root / "agents"), mdp_of(world), 20)
        ).is_animated


def test_a_long_game_makes_no_longer_a_film():
    saved = replay_from_json({"layout": ["%P .%"], "rounds": [{"move": "-", "ghost_moves": ""}] * 1001})
    assert MOST_FRAMES / 2 < drawn(saved).n_frames <= MOST_FRAMES
