"""Maps that were drawn for other kits. Each here is our own, in the other kit's format."""

from math import isfinite

import pytest

from pacman import evaluate, make_agent, make_world, mdp_of, plan, train
from pacman._internal.solver import Solution
from pacman.errors import InputError
from pacman.game.features import basic_features
from pacman.game.layout import load_maze, parse_maze
from pacman.game.replay import Replay, replay_from_json
from pacman.game.world import Pacman
from pacman.worlds.grid import load_grid, parse_grid
from pacman.worlds.gridworld import Gridworld

NO_DOTS = "%%%%%%\n%P  G%\n%%%%%%"
SEALED = "%%%%%%%%\n%P. G%.%\n%%%%%%%%"
OPTIONS = '{\n    "class": "pacai.pacman.board.Board",\n    "search_target": {"row": 1, "col": 1}\n}\n---\n'
LAKE = "SFFH\nFHFF\nFFFG\n"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="map.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(("text", "rewards"), [(NO_DOTS, [-1, -501]), (SEALED, [9, -501])])
def test_a_maze_that_cannot_be_won_is_played_until_pacman_is_caught(text, rewards):
    world = Pacman(parse_maze(text))
    world.reset(0)
    replay = Replay(world.maze)
    for reward in rewards:
        assert not world.won()
        assert world.step("E").reward == reward
        replay.add_round("E", world.ghost_moves)
    assert world.state.lost and not world.won()
    assert replay_from_json(replay.to_json()).end == world.state
    assert Solution(world.mdp(), 1).values[world.start] == sum(rewards)


@pytest.mark.parametrize("text", [NO_DOTS, SEALED, "%P%.%", "%Po %G%"])
def test_every_feature_set_and_planner_plays_such_a_maze(root, text):
    world = Pacman(parse_maze(text), step_limit=20)
    agents = [
        plan(make_agent("value-iteration", world, {"discount": 0.9}, folder=root / "agents"), mdp_of(world))
    ]
    for features in ("basic", "lecture", "mine", "one-hot"):
        agents.append(make_agent("linear-q", world, {"features": features}, folder=root / "agents"))
        train(world, agents[-1], 3)
        assert all(map(isfinite, agents[-1].weights.values()))
    assert not any(game.won for agent in agents for game in evaluate(world, agent, 2))


def test_a_dot_out_of_reach_is_not_eaten():
    features = basic_features(Pacman(parse_maze("%P %.%")).start, "E")
    assert features["eats a dot"] == features["distance to a dot"] == 0


@pytest.mark.parametrize("options", [OPTIONS, OPTIONS.replace("\n", "\r\n"), "-----\n", ""])
def test_in_a_pacai_board_0_is_pacman(saved, options):
    maze = make_world(saved(options + "%%%%%%%\n%0.o61%\n%%%%%%%\n", "mine.board")).maze
    assert maze.rows[1] == "%P.o41%"
    assert [ghost.cell for ghost in maze.ghost_starts] == [(5, 1), (4, 1)]


def test_a_pacai_gridworld_is_a_grid(saved):
    path = saved(OPTIONS + "%,%%%,    ,T12,%\n%,0  ,    ,T-3,%\n", "mine.board")
    assert make_world(path).grid == parse_grid("# # _ 12 #\n# S _ -3 #")


@pytest.mark.parametrize(
    "text",
    [
        LAKE,
        LAKE.lower().replace("\n", "\r\n"),
        "My lake\n\n" + LAKE + "# the end",
        "3 4\nS F F H\nF H F F\nF F F G",
        "S;F;F;H\nF;H;F;F\nF;F;F;G",
        'desc = ["SFFH", "FHFF", "FFFG"]',
        '[\n  "SFFH",\n  "FHFF",\n  "FFFG"\n]',
        "[['S', 'F', 'F', 'H'], ['F', 'H', 'F', 'F'], ['F', 'F', 'F', 'G']]",
    ],
)
@pytest.mark.parametrize("name", ["lake.txt", "lake.grid", "lake.lay"])
def test_a_frozen_lake_map_is_a_grid(saved, text, name):
    assert make_world(saved(text, name)).grid == parse_grid("S _ _ 0\n_ 0 _ _\n_ _ _ 1")


def test_a_lake_has_gymnasiums_values_one_step_later():
    gymnasium = pytest.importorskip("gymnasium")
    from pacman.worlds.gym_world import GymWorld

    theirs = Solution(GymWorld(gymnasium.make("FrozenLake-v1", desc=LAKE.split())).mdp(), 0.9).values
    ours = Solution(Gridworld(parse_grid(LAKE), noise=2 / 3), 0.9).values
    for number, letter in enumerate(LAKE.replace("\n", "")):
        if letter in "SF":
            assert ours[number % 4, 2 - number // 4] == pytest.approx(0.9 * theirs[number])


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.lay", "%%%%%%%%\n%13..24%\n%%%%%%%%", "team maze"),
        ("a.board", OPTIONS + "%%%%%%%%\n%02..31%\n%%%%%%%%", "team maze"),
        ("capture-duel.board", OPTIONS + "%%%%%%\n%0..1%\n%%%%%%", "team maze"),
        ("a.txt", "S..X\n.X.G", "grid in symbols .* S . X G"),
        ("a.txt", "#####\n#A B#\n#####", "grid in symbols .* # A B"),
        ("a.txt", "S 0 0\n0 0 0\n0 0 8", "grid in symbols .* S 0 8"),
        ("a.txt", "Do not publish your answers, please.", "no maze or grid"),
        ("a.csv", "0,0,1\n1,0,0", "grid in symbols .* 0 1"),
        ("a.lay", "0 0 1\n1 0 0", "grid in symbols .* 0 1"),
        ("a.txt", LAKE.replace("FFFG", "FFXG"), "line 3: 'X' is not a cell of a FrozenLake map"),
        ("a.txt", LAKE.replace("FHFF", "FHF"), "line 2: this row has 3 cells"),
    ],
)
def test_what_cannot_be_played_is_refused_as_what_it_is(saved, name, text, words):
    with pytest.raises(InputError, match=words) as refusal:
        make_world(saved(text, name))
    assert "capsule" not in str(refusal.value)


def test_a_map_of_the_other_kind_is_named_as_that(saved):
    with pytest.raises(InputError, match="is a grid, and not a maze"):
        load_maze(saved(LAKE))
    with pytest.raises(InputError, match="is a Pacman maze, and not a grid"):
        load_grid(saved(SEALED))
