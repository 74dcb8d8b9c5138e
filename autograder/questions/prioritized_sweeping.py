"""Checks of agents/prioritized_sweeping.py."""

from collections.abc import Iterator
from math import isclose
from random import Random
from typing import Any

from autograder import (
    Answer,
    Claim,
    Findings,
    Question,
    Student,
    cases,
    describe,
    key_text,
    listed,
    num,
    probes,
    toys,
)
from autograder.cases import END, rules_text, setting_text
from pacman.core import MDP, Outcome
from pacman.worlds.gridworld import Gridworld

question = Question("prioritized-sweeping", needs=["value-iteration"])
BACKUP = ["value-iteration/q-value", "value-iteration/backup"]
MOST_UPDATES = 40  # of one run that are followed


@question.check(weight=1.5, uses=BACKUP)
def cyclic(student: Student, rng: Random) -> Findings:
    """A cyclic sweep reads the newest values."""
    corridors = [cases.gridworld(rng, drawing, slippery=False) for drawing in ("+ _ S", "S _ +")]
    for world, discount in zip([*corridors, cases.book_grid(rng)], cases.discounts(rng, 3)):
        planner = student.prioritized_sweeping.CyclicSweeping(discount=discount)
        case = f"Discount {discount:g}; mdp.states() goes in reading order. {cases.grid_text(world)}"
        values = dict.fromkeys(world.states(), 0.0)
        for number in (1, 2, 3):
            swept, (_, left) = student.run(probes.with_arguments_after, planner.sweep, world, values)
            yield Answer(
                swept, f"After sweep {number}, V({{}})", case, in_order(world, values, swept, discount), world
            )
            yield Claim(
                left == values, f"{case}\nSweep {number} changed the `values` that it was given.", "changed"
            )
            values = {state: swept[state] for state in world.states()}


def in_order(world: Gridworld, before: dict[Any, float], after: Any, discount: float) -> Any:
    """The working of a state's backup, with the states that come before it already swept."""

    def working(state: Any) -> str:
        done = world.states()[: world.states().index(state)]
        return cases.backup_working(world, before | {each: after[each] for each in done}, discount, state)

    return working


@question.check(weight=1)
def predecessors(student: Student, rng: Random) -> Findings:
    """A state's predecessors are the states that can lead to it."""
    forks = {"left": [Outcome(0.6, "B", 1.0), Outcome(0.4, END, 2.0)], "right": [Outcome(1.0, "C", 0.0)]}
    fork = toys.TableMDP(
        {"A": forks, "B": {"left": [Outcome(1.0, "B", 3.0)]}, "C": {"up": forks["left"]}, END: {}}
    )
    for mdp in (fork, cases.random_mdp(rng, 3), cases.random_mdp(rng, 5)):
        found = student.run(
            probes.as_lists, student.prioritized_sweeping.PrioritizedSweeping().predecessors, mdp
        )
        arrows = [
            f"{state} can lead to {', '.join(sorted({o.next_state for each in moves.values() for o in each}))}"
            for state, moves in mdp.rules.items()
            if moves
        ]
        sets = {state: "{" + ", ".join(sorted(set(map(str, each)))) + "}" for state, each in found.items()}
        yield Answer(sets, "predecessors[{}]", "; ".join(arrows) + ".")


@question.check(weight=0.5, uses=BACKUP)
def error(student: Student, rng: Random) -> Findings:
    """A state's error is how far a backup would move it."""
    reward = cases.amount(rng, sign=1)
    simple = [(cases.choices_mdp([reward]), {"A": reward + gap, END: 0.0}) for gap in (-2.5, 4.0)]
    harder = [
        (mdp, cases.random_values(rng, mdp)) for mdp in (cases.random_mdp(rng, 4), cases.random_mdp(rng, 4))
    ]
    for (mdp, values), discount in zip(simple + harder, cases.discounts(rng, 4)):
        planner = student.prioritized_sweeping.PrioritizedSweeping(discount=discount)
        for state in mdp.states():
            yield Answer(
                planner.error(mdp, values, state),
                f"The error of {state}",
                f"{setting_text(discount, values)}\n{rules_text(mdp, state)}",
                f"abs({cases.backup_working(mdp, values, discount, state)}\n- {num(values[state])})",
            )


@question.check(weight=2, uses=[*BACKUP, "predecessors", "error"])
def order(student: Student, rng: Random) -> Findings:
    """Each update goes to the state with the largest error, until none is above the threshold."""
    exact = toys.TableMDP(
        {"A": {"left": [Outcome(1.0, END, 2.0)]}, "B": {"left": [Outcome(1.0, END, 3.0)]}, END: {}}
    )
    mdps: list[MDP[Any, Any]] = [
        cases.gridworld(rng, "S _ +", slippery=False),
        exact,
        cases.random_mdp(rng, 3),
        cases.random_mdp(rng, 5),
    ]
    for mdp, discount, threshold in zip(mdps, cases.discounts(rng, 4), (0.001, 2.0, 0.3171, 0.7171)):
        planner = student.prioritized_sweeping.PrioritizedSweeping(discount=discount, threshold=threshold)
        values = cases.random_values(rng, mdp) if mdp is mdps[-1] else dict.fromkeys(mdp.states(), 0.0)
        for claim in follow_updates(student, planner, mdp, values):
            yield claim
            if not claim.holds:  # the rest of this run would only repeat it
                break


def follow_updates(
    student: Student, planner: Any, mdp: MDP[Any, Any], values: dict[Any, float]
) -> Iterator[Claim]:
    """Judge each update by the student's own `error` and `backup`, so that any way of breaking ties passes."""
    threshold = student.number(student.get(planner.threshold), "The threshold")
    updates = student.run(probes.first_updates, planner, mdp, values, MOST_UPDATES)
    rules = cases.grid_text(mdp) if isinstance(mdp, Gridworld) else "A made-up MDP."
    for number in range(1, MOST_UPDATES + 1):
        answers = student.run(probes.each, planner.error, [(mdp, values, each) for each in mdp.states()])
        errors = {each: student.number(answer, "An error") for each, answer in zip(mdp.states(), answers)}
        largest = max(errors.values())
        case = f"{rules}\nThreshold {threshold:g}. Before update {number}: {listed(errors, 'error({})')}.\n"
        if number > len(updates):
            yield Claim(largest <= threshold, f"{case}You stopped here; expected an update.", "stops early")
            return
        state, after = updates[number - 1]
        yield Claim(largest > threshold, f"{case}You yielded {describe(state)}; expected a stop.", "runs on")
        worst = [each for each in errors if isclose(errors[each], largest, abs_tol=1e-9)]
        yield Claim(state in worst, f"{case}You yielded {describe(state)}; expected {worst[0]!r}.", "order")

        values = values | {state: student.number(planner.backup(mdp, values, state), "The backup")}
        for each, expected in values.items():
            label = f"When {state!r} is yielded, V({key_text(each)})"
            found = student.number(after.get(each), label)
            message = f"{case}{label} is {found:.8g}; expected {expected:.8g}."
            yield Claim(isclose(found, expected, abs_tol=1e-9), message, "not stored")


@question.check(weight=1, uses=[*BACKUP, "order"])
def economy(student: Student, rng: Random) -> Findings:
    """A long corridor is solved with one update a state, and few backups."""
    length, discount = rng.randint(50, 70), rng.choice([0.9, 0.95])
    world = cases.gridworld(rng, "S " + "_ " * (length - 2) + "+", slippery=False)
    counting = student.run(toys.CountingMDP, world)
    planner = student.prioritized_sweeping.PrioritizedSweeping(discount=discount)
    count, values = student.run(
        probes.updates_until_done, planner, counting, dict.fromkeys(world.states(), 0.0), 500
    )
    case = f"A corridor of {length} cells with an exit at its east end, no noise, and discount {discount:g}."
    prize = world.grid.tile((length - 1, 0))
    yield Answer(
        values,
        "V({})",
        case,
        lambda s: f"{prize:g} × {discount:g} ** {length - 1 - s[0]}" if s != END else "",
        world,
    )
    yield Answer(count, "The number of updates", case)
    backups = student.number(student.get(counting.look_ups), "The count") / 4 / length
    yield Claim(
        backups <= 30,
        f"{case}\nYou worked out about {backups:.0f} backups for each state. Looking again only at an "
        "updated state's predecessors needs about 6, and up to 30 pass.",
        "wasteful",
    )
