"""Maze files, and the game's rules where the recorded games are silent."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacman._internal.files import layout_names
from pacman.errors import IllegalAction, InputError
from pacman.game.features import basic_features
from pacman.game.layout import load_maze, parse_maze
from pacman.game.rules import start_state
from pacman.game.world import Pacman

CLEAN = "%%%%%%%\n%P .o2%\n% %%% %\n%G   .%\n%%%%%%%\n"


@pytest.mark.parametrize("name", layout_names(".lay"))
def test_in_each_built_in_maze_every_ghost_can_reach_pacman(name):
    maze = load_maze(name)
    assert maze.ghost_starts
    assert all(maze.distance(ghost.cell, maze.pacman_start) for ghost in maze.ghost_starts)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        CLEAN.replace("\n", "   \n"),
        CLEAN.replace("\n", " \t \n"),
        "\n \n" + CLEAN.replace("\n", "\n\n"),
        CLEAN.lower(),
        CLEAN.upper(),
        CLEAN.replace(" ", "\N{NO-BREAK SPACE}"),
        "".join(f"    {row}\n" for row in CLEAN.splitlines()),
        "".join(f"\t{row}\n" for row in CLEAN.splitlines()),
        f"My first maze (week 2)\n{CLEAN}drawn on Monday\n",
        "# 100% mine\n" + CLEAN.replace("% %%% %", "// the middle\n% %%% %"),
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    path = tmp_path / "mon labyrinthe é.lay"
    path.write_bytes(text.encode())
    assert load_maze(path).rows == tuple(CLEAN.splitlines())


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("P", " ", "no Pacman"),
        ("G", "P", "line 4: a second Pacman"),
        ("o", "0", "line 2, column 5: '0' is not a maze symbol"),
        ("G   ", "G\t", "line 4, column 3: a tab"),
        ("% %%% %", "# ### #", "line 3, column 1: '#'"),
        ("%", "#", "'#' is not a maze symbol"),
        (CLEAN, "", "no rows"),
        (CLEAN, "P" + "." * 600, "limit is 500"),
        (CLEAN, "P." + "G" * 101, "limit is 100"),
    ],
)
def test_a_bad_maze_names_its_line_and_cause(old, new, words):
    with pytest.raises(InputError, match=words):
        parse_maze(CLEAN.replace(old, new))


def test_a_file_that_is_not_utf8_and_a_misspelt_name(tmp_path):
    (tmp_path / "wide.lay").write_text(CLEAN, encoding="utf-16")
    with pytest.raises(InputError, match="line 1: this is not UTF-8"):
        load_maze(tmp_path / "wide.lay")
    with pytest.raises(InputError, match="Did you mean 'classic'"):
        load_maze("clasic")


def test_whatever_lies_outside_the_rows_is_wall():
    maze = parse_maze("%%%\n%P ..\n% \n")
    assert maze.rows == ("%%%%%", "%P ..", "% %%%")
    assert maze.actions[4, 1] == ("W", "-")


@given(st.text("%%%%..  PoG1#\t\n\n\rx/", max_size=60))
def test_any_text_gives_a_playable_maze_or_a_clear_error(text):
    try:
        maze = parse_maze(text)
    except InputError as error:
        assert str(error).startswith("The maze")
    else:
        assert parse_maze("\n".join(maze.rows)) is maze
        world = Pacman(maze)
        assert world.step(world.reset(0).actions[0]).reward


@given(st.lists(st.text("%   ", min_size=6, max_size=6), min_size=1, max_size=6))
def test_distances_agree_with_a_plain_search(rows):
    maze = parse_maze("\n".join(["%P.    %", *(f"%{row}%" for row in rows)]))
    distances, queue = {maze.pacman_start: 0}, [maze.pacman_start]
    for cell in queue:
        for after in set(maze.neighbours[cell]) - distances.keys():
            distances[after] = distances[cell] + 1
            queue.append(after)
    assert all(maze.distance(maze.pacman_start, cell) == distances.get(cell) for cell in maze.place)


def test_a_ghost_that_is_walled_in_stays_where_it_is():
    world = Pacman(parse_maze("%%%%%%%\n%Po.%G%\n%%%%%%%"))
    world.reset(0)
    (ghost,) = world.step("E").state.ghosts
    assert ghost == ((5, 1), "-", 39)


def test_the_winning_move_cannot_lose_and_ends_the_game():
    world = Pacman(parse_maze("%%%%%\n%P.G%\n%%%%%"))
    world.reset(0)
    assert world.step("-").state.ghosts[0].position == (2, 1)
    step = world.step("E")
    assert (step.reward, step.actions, world.won()) == (509, (), True)
    with pytest.raises(IllegalAction, match="episode is over"):
        world.step("W")


def test_basic_features():
    state = start_state(parse_maze("%%%%%%%%\n%.P.G .%\n%%%%%%%%"))
    assert list(basic_features(state, "W").values()) == pytest.approx([0.1, 0, 0.1, 0])
    assert list(basic_features(state, "E").values()) == pytest.approx([0.1, 0.1, 0, 0])
    assert list(basic_features(state, "-").values()) == pytest.approx([0.1, 0, 0, 1 / 24 / 10])
    assert str(state) == "%%%%%%%%\n%.P.G .%\n%%%%%%%%"


def test_a_position_is_near_a_cell_just_when_the_cell_is_around_it():
    maze = load_maze("small")
    ways = [(cell, other) for cell in maze.place for other in maze.moves[cell].values()]
    for position in {((x + u) / 2, (y + v) / 2) for (x, y), (u, v) in ways}:
        assert {cell for cell in maze.place if position in maze.near[cell]} == maze.around[position]
