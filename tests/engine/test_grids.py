"""Grid files."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pacman.catalog import make_world
from pacman.errors import InputError
from pacman.worlds.grid import Grid, load_grid, parse_grid
from pacman.worlds.gridworld import Gridworld

CLEAN = "# _ _ 1\n_ # _ -0.5\nS _ _ 0\n"
GRID = Grid((("#", "_", "_", 1.0), ("_", "#", "_", -0.5), ("_", "_", "_", 0.0)), (0, 0))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "\n\n" + CLEAN.replace("\n", "  \n\n").rstrip(),
        CLEAN.lower(),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\t\t").replace(".", ","),
        CLEAN.replace(" ", ","),
        CLEAN.replace(" ", ", "),
        CLEAN.replace(" ", ",").replace("\n", ",,\n") + ",,,,,\n",
        CLEAN.replace(" ", ";").replace(".", ","),
        '"#","_","_","1"\n"_","#","_","-0,5"\n"S","_","_","0"\n',
        CLEAN.replace("-", "\N{MINUS SIGN}"),
        CLEAN.replace("1", "+1.0"),
        f"Week 3 grid\n{CLEAN}",
        f"Our own small grid\n{CLEAN}",
        ",,,,\n," + CLEAN.replace(" ", ",").replace("\n", "\n,"),
        CLEAN.replace(" ", "\t").replace("S\t", "S\t\t"),
        f"# grid 2\n{CLEAN}",
        "Week 3,,,\n" + CLEAN.replace(" ", ","),
        "# S is the start, and _ is open\n" + CLEAN.replace("S _", "# the bottom row\nS _"),
    ],
)
def test_files_as_people_save_them(tmp_path, text):
    path = tmp_path / "ma grille é.grid"
    path.write_bytes(text.encode())
    assert load_grid(path) == GRID


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("# _ _ 1", "# _ x 1", "line 1, cell 3: 'x' is not a cell"),
        ("# _ _ 1", "# _ 1", "line 2: this row has 4 cells, but the first has 3"),
        ("# _ _ 1", ". . . G", "line 1, cell 1"),
        ("# _ _ 1", ". . G", "line 1, cell 1"),
        ("# _ _ 1", "# . . G", "line 1, cell 2"),
        ("# _ _ 1", "#__1", "line 1, cell 1"),
        ("# _ _ 1", "wall open open goal", "line 1, cell 1"),
        ("S _ _ 0", "S _ _ 0\nx,x,x,o", "line 4, cell 1"),
        (CLEAN, "_\t\t1\nS\t_\t", "line 1, cell 2: this cell is empty"),
        (CLEAN, ",,about 1\nS,,-1", "line 1, cell 3"),
        (CLEAN, "S,,1\n#,,(0.5)", "line 2, cell 3"),
        (CLEAN, ",,\nS,,1", "line 1 is blank"),
        (CLEAN, ",,1\n,S,", "first column is blank"),
        ("S _ _ 0", "S _ _ nan", "line 3, cell 4"),
        ("S _ _ 0", "S _ _ 1e999", "line 3, cell 4"),
        ("-0.5", "-0,5", "line 2, cell 4"),
        ("_ # _ -0.5", "_;#;_;1,000", "line 2, cell 4"),
        ("_ # _ -0.5", "_,,_,2", "line 2, cell 2: this cell is empty"),
        ("S _ _ 0", "S _ _ 0\n-5 -5-5 -5", "line 4, cell 2"),
        ("S", "_", "no start"),
        ("_ 1", "S 1", "line 3: a second start"),
        (" ", "", "Put spaces between cells"),
        (CLEAN, "", "no rows"),
    ],
)
def test_a_bad_grid_names_its_line_and_cause(old, new, words):
    with pytest.raises(InputError, match=words):
        parse_grid(CLEAN.replace(old, new))


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("suffix", [".grid", ".csv", ".txt"])
def test_blank_cells_of_a_spreadsheet_are_open(tmp_path, separator, suffix):
    path = tmp_path / f"sheet{suffix}"
    path.write_text("My map,,,\n,,,1\n,#,,-1\nS,,,\n".replace(",", separator))
    assert make_world(path).grid == load_grid("book")
    assert parse_grid(",1\n,\nS,".replace(",", separator)) == parse_grid("_ 1\n_ _\nS _")


def test_a_grid_beyond_the_limit_is_refused():
    with pytest.raises(InputError, match="limit of 2,000,000 cells"):
        parse_grid(("_ " * 2000 + "\n") * 1001)


@pytest.mark.parametrize("rules", [{"noise": 1.1}, {"noise": float("nan")}, {"living_reward": float("inf")}])
def test_rules_out_of_range(rules):
    with pytest.raises(InputError, match="must be a number from"):
        Gridworld(GRID, **rules)


def test_an_exit_worth_nothing_is_still_an_exit():
    assert Gridworld(GRID).outcomes((3, 0), "exit") == [(1.0, "end", 0.0)]


tiles = st.sampled_from(["_", "#"]) | st.floats(-1e9, 1e9)


@given(st.integers(1, 4).flatmap(lambda width: st.lists(st.tuples(*[tiles] * width), min_size=1, max_size=4)))
def test_a_saved_grid_reads_back(rows):
    grid = Grid(tuple(rows), (0, 0)).with_tile((0, 0), "_")
    assert parse_grid(str(grid)) == grid


@given(st.text('__##S  \n\n,;\t"-.1e0x\0', max_size=40))
def test_any_text_gives_a_grid_or_a_clear_error(text):
    try:
        grid = parse_grid(text)
    except InputError as error:
        assert str(error).startswith("The grid")
    else:
        assert grid.tile(grid.start) == "_"
