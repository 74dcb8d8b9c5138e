"""Checks of agents/value_iteration.py."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

from autograder import Answer, Claim, Findings, Question, Student, cases, probes, toys
from autograder.cases import END, VERY_LOW, amount, amounts, choices_mdp, rules_text, setting_text
from pacman.core import MDP, Outcome
from pacman.worlds.gridworld import Gridworld

question = Question("value-iteration")


@question.check(weight=2)
def q_value(student: Student, rng: Random) -> Findings:
    """A Q-value weighs each outcome's reward and discounted next value."""
    first, second, third = amounts(rng, 3)
    smallest = [
        [Outcome(1.0, "B", first)],
        [Outcome(0.25, "B", first), Outcome(0.75, END, second)],
        [Outcome(0.2, "B", first), Outcome(0.3, "B", second), Outcome(0.5, "A", third)],
    ]
    mdps = [toys.TableMDP({"A": {"left": each}, "B": {"left": each}, END: {}}) for each in smallest]
    for mdp, discount in zip(
        [*mdps, cases.random_mdp(rng, 3), cases.random_mdp(rng, 4)], cases.discounts(rng, 5)
    ):
        planner = student.value_iteration.ValueIteration(discount=discount)
        values = cases.random_values(rng, mdp)
        for state in mdp.states():
            for action in mdp.actions(state):
                yield Answer(
                    planner.q_value(mdp, values, state, action),
                    f"Q({state}, {action})",
                    f"{setting_text(discount, values)}\n{rules_text(mdp, state, [action])}",
                    cases.q_working(mdp, values, discount, state, action),
                )


def decisions(rng: Random) -> Iterator[tuple[toys.TableMDP, dict[str, float], float, str]]:
    """An MDP, its values, a discount, and a state in which there is a choice to make."""
    low, high = sorted(amounts(rng, 2, sign=1))
    discount = cases.discounts(rng, 1)[0]
    for rewards in (
        [low, high],
        [high, low],
        [-low, -high],
        [-high, -low],
        [0, -low],
        [-low, 0],
        [low, high, -low],
    ):
        yield choices_mdp(rewards), {"A": max(rewards) and amount(rng), END: 0.0}, discount, "A"
    yield choices_mdp([1.5, 1.50002]), {"A": low, END: 0.0}, discount, "A"
    yield choices_mdp([1.50002, 1.5]), {"A": low, END: 0.0}, discount, "A"
    yield choices_mdp([2 * VERY_LOW, VERY_LOW]), {"A": low, END: 0.0}, discount, "A"
    for discount in cases.discounts(rng, 4):
        mdp = cases.random_mdp(rng, 4)
        values = cases.random_values(rng, mdp)
        yield from ((mdp, values, discount, state) for state in mdp.states() if state != END)


def dead_ends() -> Iterator[toys.TableMDP]:
    yield toys.TableMDP({END: {}}, list)
    yield toys.TableMDP({END: {}}, tuple)


@question.check(weight=2, uses=["q-value"])
def backup(student: Student, rng: Random) -> Findings:
    """A state is worth its best action, and a terminal state nothing."""
    for mdp, values, discount, state in decisions(rng):
        planner = student.value_iteration.ValueIteration(discount=discount)
        found, (_, left, _) = student.run(probes.with_arguments_after, planner.backup, mdp, values, state)
        case = f"{setting_text(discount, values)}\n{rules_text(mdp, state)}"
        yield Answer(
            found, f"The backup of {state}", case, cases.backup_working(mdp, values, discount, state)
        )
        yield Claim(left == values, f"{case}\nThe backup changed the `values` that it was given.", "changed")
    for mdp in dead_ends():
        yield Answer(planner.backup(mdp, {END: 0.0}, END), f"The backup of {END}", rules_text(mdp, END))


def sweeps_in_turn(
    student: Student, planner: Any, mdp: MDP[Any, Any], discount: float, count: int
) -> Findings:
    on_grid = isinstance(mdp, Gridworld)
    rules = cases.grid_text(mdp) if isinstance(mdp, Gridworld) else "A made-up MDP."
    values = dict.fromkeys(mdp.states(), 0.0)
    for number in range(1, count + 1):
        swept, (_, left) = student.run(probes.with_arguments_after, planner.sweep, mdp, values)
        working = partial(cases.backup_working, mdp, values, discount)
        case = f"Discount {discount:g}. {rules}"
        yield Answer(swept, f"After sweep {number}, V({{}})", case, working, mdp if on_grid else None)
        yield Claim(
            left == values, f"{case}\nSweep {number} changed the `values` that it was given.", "changed"
        )
        values = {state: swept[state] for state in mdp.states()}


@question.check(weight=2, uses=["backup"])
def sweep(student: Student, rng: Random) -> Findings:
    """Each sweep reads only the previous sweep's values."""
    corridors = [cases.gridworld(rng, drawing, slippery=False) for drawing in ("+ _ S", "S _ +")]
    mdps: list[MDP[Any, Any]] = [*corridors, cases.book_grid(rng), cases.random_mdp(rng, 5)]
    for mdp, discount, count in zip(mdps, cases.discounts(rng, 4), (3, 3, 6, 4)):
        planner = student.value_iteration.ValueIteration(discount=discount)
        yield from sweeps_in_turn(student, planner, mdp, discount, count)


@question.check(weight=2, uses=["q-value"])
def policy(student: Student, rng: Random) -> Findings:
    """The policy takes an action with the highest Q-value."""
    near, far = sorted(amounts(rng, 2, sign=1))
    toll = {"left": [Outcome(1.0, "B", -2 * far)], "right": [Outcome(1.0, "C", 0.0)]}
    tolled = toys.TableMDP({"A": toll, "B": toll, "C": toll}), {"A": near, "B": far, "C": near}, 0.9, "A"
    tied = choices_mdp([near, -far, near]), {"A": near, END: 0.0}, 0.9, "A"
    for mdp, values, discount, state in [tolled, *decisions(rng), tied]:
        planner = student.value_iteration.ValueIteration(discount=discount)
        case = f"{setting_text(discount, values)}\n{rules_text(mdp, state)}"
        q_values = {action: planner.q_value(mdp, values, state, action) for action in mdp.actions(state)}
        yield Answer(
            q_values, f"Q({state}, {{}})", case, partial(cases.q_working, mdp, values, discount, state)
        )
        yield cases.is_a_best_action(planner.best_action(mdp, values, state), q_values, case)
    for mdp in dead_ends():
        yield Answer(planner.best_action(mdp, {END: 0.0}, END), "best_action", rules_text(mdp, END))
