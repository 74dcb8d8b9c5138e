import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacman.baselines import RandomAgent
from pacman.core import episode
from pacman.errors import InputError
from pacman.game.replay import Replay, load_replay, replay_from_json
from pacman.game.world import Pacman

GAME = {
    "format": 1,
    "layout": ["%%%%%%%", "%P . G%", "%%%%%%%"],
    "rounds": [{"move": "E", "ghost_moves": "W"}],
}


@given(st.integers(0, 10_000), st.sampled_from(["random", "chase"]))
def test_a_recorded_game_replays_exactly(seed, ghosts):
    world = Pacman("feast", ghosts)
    replay, played = Replay(world.maze), []
    for step in episode(world, RandomAgent(seed=seed), seed, learning=False):
        replay.add_round(step.action, world.ghost_moves)
        played.append((step.reward, step.next_state))
    assert [(each.reward, each.state) for each in replay_from_json(replay.to_json()).rounds] == played


def test_format_1_opens_however_it_was_saved(tmp_path):
    text = "\ufeff" + json.dumps(GAME | {"player": "Ada"}, indent=2).replace("\n", "\r\n").replace(
        '"E"', '"e"'
    )
    (tmp_path / "game.json").write_bytes(text.encode())
    assert load_replay(tmp_path / "game.json").to_json() == GAME


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "format 2"),
        ({"layout": "%P.%"}, "not a saved game"),
        ({"layout": ["%.%"]}, "no Pacman"),
        ({"rounds": [{"move": "N", "ghost_moves": "W"}]}, "round 1: Pacman cannot move 'N'"),
        ({"rounds": [{"move": "E", "ghost_moves": "E"}]}, "round 1: the ghost"),
        ({"rounds": [{"move": "E", "ghost_moves": ""}]}, "round 1: 1 ghosts move"),
        ({"rounds": [{"move": "E", "ghost_moves": "WW"}]}, "round 1: 1 ghosts move"),
        ({"rounds": [*GAME["rounds"], *[{"move": "E", "ghost_moves": ""}] * 2]}, "round 3: the game is over"),
        ({"rounds": ["E"]}, "round 1: a round needs"),
    ],
)
def test_a_bad_replay_names_its_round_and_cause(change, words):
    with pytest.raises(InputError, match=words):
        replay_from_json(GAME | change)


anything = st.recursive(
    st.none() | st.integers() | st.text("NSEW-%P.G", max_size=4),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["move", "ghost_moves"]), inner)
    ),
    max_leaves=8,
)


@given(st.sampled_from(list(GAME)), anything)
def test_any_json_gives_a_replay_or_a_clear_error(key, value):
    try:
        assert replay_from_json(GAME | {key: value}).maze.dot_bits
    except InputError as error:
        assert str(error).startswith("The saved game")
