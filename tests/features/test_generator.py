import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pacman.errors import InputError
from pacman.game.generator import generate_maze
from pacman.game.layout import parse_maze

seeds, sides = st.integers(), st.integers(7, 30)


def reached_from(start, cells):
    reached, frontier = {start}, [start]
    while frontier:
        x, y = frontier.pop()
        fresh = ({(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & cells) - reached
        reached |= fresh
        frontier += fresh
    return reached


@settings(max_examples=200)
@given(seeds, sides, sides)
@example(0, 200, 200)
def test_a_maze_is_walled_mirrored_connected_and_has_no_dead_ends(seed, width, height):
    maze = generate_maze(seed, width, height)
    cells = set(maze.place)
    assert (maze.width, maze.height) == (width, height)
    assert all(0 < x < width - 1 and 0 < y < height - 1 for x, y in cells)
    assert cells == {(width - 1 - x, y) for x, y in cells}
    assert reached_from(maze.pacman_start, cells) == cells
    assert all(len(maze.neighbours[cell]) >= 2 for cell in cells)
    assert not any({(x + 1, y), (x, y + 1), (x + 1, y + 1)} <= cells for x, y in cells), "a wide corridor"


@given(seeds, st.integers(7, 16), st.integers(7, 14))
def test_every_corridor_is_part_of_a_loop(seed, width, height):
    maze = generate_maze(seed, width, height)
    for cell in maze.place:
        if len(maze.neighbours[cell]) == 2:
            rest = set(maze.place) - {cell}
            assert reached_from(min(rest), rest) == rest


@settings(max_examples=200)
@given(seeds, sides, sides, st.floats(0, 1), st.floats(0, 1))
@example(0, 7, 7, 1, 1)
@example(0, 8, 8, 1, 1)
def test_a_maze_holds_what_was_asked_for_and_loads_as_a_file(seed, width, height, ghost_share, capsule_share):
    ghosts, capsules = (int(share * ((width + height) // 2)) for share in (ghost_share, capsule_share))
    maze = generate_maze(seed, width, height, ghosts, capsules)
    assert (len(maze.ghost_starts), maze.capsule_bits.bit_count()) == (ghosts, capsules)
    assert parse_maze("\n".join(maze.rows)) is maze


@given(seeds)
def test_the_usual_maze_gives_pacman_a_head_start(seed):
    maze = generate_maze(seed)
    assert all(maze.distance(maze.pacman_start, ghost.cell) >= 4 for ghost in maze.ghost_starts)


def test_the_seed_alone_decides_the_maze(python):
    script = "from pacman.game.generator import generate_maze; print(generate_maze(7).rows)"
    assert python("-c", script, env={"PYTHONHASHSEED": "5"}).stdout.strip() == str(generate_maze(7).rows)
    assert len({generate_maze(seed).rows for seed in range(-50, 50)}) > 90


@pytest.mark.parametrize(
    "sizes",
    [
        {"width": 6},
        {"height": 501},
        {"width": 9.5},
        {"ghosts": -1},
        {"ghosts": 99},
        {"capsules": float("nan")},
    ],
)
def test_sizes_out_of_range_are_refused_by_name(sizes):
    with pytest.raises(InputError, match=next(iter(sizes))):
        generate_maze(0, **sizes)
