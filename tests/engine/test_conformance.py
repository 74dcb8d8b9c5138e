"""Games and value tables recorded from UC Berkeley's CS188 kit, whose rules these are."""

import json
from pathlib import Path

import pytest

from agents.value_iteration import ValueIteration
from pacman.game.ghosts import chase_odds
from pacman.game.replay import replay_from_json
from pacman.game.rules import after_pacman
from pacman.planning import plan
from pacman.worlds.grid import parse_grid
from pacman.worlds.gridworld import Gridworld


def recorded(name):
    return [json.loads(line) for line in (Path(__file__).parents[1] / "data" / name).read_text().splitlines()]


def test_every_round_of_every_game():
    games = recorded("games.jsonl")
    assert len(games) == 91
    for game in games:
        replay = replay_from_json(game)
        assert [list(ghost.position) for ghost in replay.start.ghosts] == game["ghost_starts"]
        before = replay.start
        for played, expected in zip(replay.rounds, game["rounds"], strict=True):
            assert played.reward == expected["reward"]
            assert list(played.state.pacman) == expected["pacman"]
            assert [[*ghost.position, ghost.timer] for ghost in played.state.ghosts] == expected["ghosts"]

            midway, _ = after_pacman(before, played.move)
            for ghost, odds in zip(midway.ghosts, expected["chase_odds"]):
                moves = replay.maze.ghost_moves[ghost]
                ours = dict(zip([move.heading for move in moves], chase_odds(ghost, moves, midway.pacman)))
                assert ours == pytest.approx(odds, abs=1e-6)
            before = played.state


def test_every_table_of_every_grid():
    cases = recorded("grids.jsonl")
    assert len(cases) == 20
    for case in cases:
        world = Gridworld(parse_grid("\n".join(case["grid"])), case["noise"], case["living_reward"])
        for sweeps, rows in case["values_after"].items():
            values = plan(ValueIteration(discount=case["discount"]), world, int(sweeps)).values
            for y, row in enumerate(reversed(rows)):
                assert [values.get((x, y)) for x in range(len(row))] == pytest.approx(row, abs=1e-6)
