"""Checks of agents/puzzles.py. The exact solver judges them, so any rules that work are right."""

from random import Random
from typing import Any

from autograder import Claim, Findings, Question, Student, describe
from pacman.compass import Cell, beside
from pacman.errors import InputError
from pacman.worlds.grid import OPEN, WALL, parse_grid
from pacman.worlds.gridworld import Gridworld

question = Question("puzzles")

# The files in layouts/ can be edited, so the grader has the grids here.
TWO_EXITS = parse_grid("_ _ _ _ _ _ _\n_ # # _ # # _\n_ # # 2 # # 12\nS _ _ _ _ _ _\n" + "-15 " * 7)
BRIDGE = parse_grid("# # -20 -20 -20 -20 #\n2 S _ _ _ _ 12\n# # -20 -20 -20 -20 #")
NEVER = "never leaves"


def ending(world: Gridworld, cell: Cell, risky: bool) -> str:
    route = "" if world.grid == BRIDGE else " by the risky path" if risky else " by the safe path"
    return f"takes the exit worth {world.grid.tile(cell):g}{route}"


def paths(world: Gridworld, discount: float) -> dict[str, str]:
    """Each way in which a best policy can end when no move slips, with the moves of one that does."""
    from pacman._internal.solver import Solution

    solution = Solution(world, discount)
    found: dict[str, str] = {}

    def follow(trail: list[Cell], moves: str, risky: bool) -> None:
        cell = trail[-1]
        if world.grid.tile(cell) != OPEN:
            found.setdefault(ending(world, cell, risky), moves)
        elif cell in trail[:-1]:
            found.setdefault(NEVER, f"{moves} and round again")
        else:
            for action in solution.best_actions(cell):
                after = cell if world.grid.tile(beside(cell, action)) == WALL else beside(cell, action)
                follow([*trail, after], f"{moves} {action}", risky or (after[1] == 1 and after[0] > 0))

    follow([world.grid.start], "", False)
    return found


def puzzle(student: Student, name: str, wanted: str, grid: Any = TWO_EXITS) -> Findings:
    rules = getattr(student.puzzles, name)()
    fields = ("discount", "noise", "living_reward")
    if isinstance(rules, dict):
        rules = [rules.get(field) for field in fields]
    if not isinstance(rules, tuple | list) or len(rules) != len(fields):
        raise student.bad_value(
            f"{name} returned {describe(rules)}. Return Rules(discount, noise, living_reward)."
        )
    discount, noise, living_reward = (student.number(value, field) for value, field in zip(rules, fields))
    try:
        if discount == 1 and living_reward > 0:
            raise InputError("With a discount of 1 and a positive living reward, the values are infinite.")
        found = paths(Gridworld(grid, noise, living_reward), discount)
    except InputError as error:
        raise student.bad_value(str(error)) from None
    other = next((result for result in found if result != wanted), wanted)
    tie = (
        "Several actions tie for best, and one of the best policies" if len(found) > 1 else "The best policy"
    )
    layout = "bridge" if grid == BRIDGE else "two-exits"
    yield Claim(
        other == wanted,
        f"{tie} {other}:{found[other]}.\nExpected one that {wanted}. To see yours:\n"
        f"python -m pacman gridworld -l {layout} --discount {discount:g} --noise {noise:g} "
        f"--living-reward {living_reward:g}",
        symptom="tie" if len(found) > 1 else other,
    )


@question.check()
def near_risky(student: Student, rng: Random) -> Findings:
    """The near exit, along the cliff."""
    yield from puzzle(student, "near_exit_risky_path", "takes the exit worth 2 by the risky path")


@question.check()
def near_safe(student: Student, rng: Random) -> Findings:
    """The near exit, round the top."""
    yield from puzzle(student, "near_exit_safe_path", "takes the exit worth 2 by the safe path")


@question.check()
def far_risky(student: Student, rng: Random) -> Findings:
    """The far exit, along the cliff."""
    yield from puzzle(student, "far_exit_risky_path", "takes the exit worth 12 by the risky path")


@question.check()
def far_safe(student: Student, rng: Random) -> Findings:
    """The far exit, round the top."""
    yield from puzzle(student, "far_exit_safe_path", "takes the exit worth 12 by the safe path")


@question.check()
def never_leave(student: Student, rng: Random) -> Findings:
    """No exit at all."""
    yield from puzzle(student, "never_leave", NEVER)


@question.check()
def bridge(student: Student, rng: Random) -> Findings:
    """Across the bridge."""
    yield from puzzle(student, "cross_the_bridge", "takes the exit worth 12", BRIDGE)
