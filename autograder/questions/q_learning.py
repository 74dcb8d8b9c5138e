"""Checks of the learning in agents/q_learning.py. None of them calls `act`."""

from collections.abc import Sequence
from random import Random
from typing import Any

from autograder import Answer, Findings, Question, Student, cases, key_text, listed, num, probes, toys
from autograder.cases import ACTIONS, VERY_LOW, agent_with, amount, amounts, ending
from pacman.core import Transition

question = Question("q-learning")
Step = Transition[Any, Any]


def updates_in_turn(student: Student, agent: Any, steps: Sequence[Step], known: dict[Any, float]) -> Findings:
    """`known` holds the Q-values so far, each of which has been compared with the reference's."""
    discount, rate = (
        student.number(student.get(setting), "A setting") for setting in (agent.discount, agent.learning_rate)
    )
    answers = student.run(probes.q_after_each_step, agent, steps)
    for step, answer in zip(steps, answers):
        pair = step.state, step.action
        relevant = {
            each: known.get(each, 0.0) for each in [pair, *((step.next_state, a) for a in step.next_actions)]
        }
        best = cases.max_working([num(relevant[step.next_state, action]) for action in step.next_actions])
        yield Answer(
            answer,
            f"Q({key_text(pair)})",
            f"Discount {discount:g}, learning rate {rate:g}, with {listed(relevant, 'Q({})')}.\n"
            f"Then {cases.step_text(step)}.",
            cases.blend_working(relevant[pair], rate, f"({num(step.reward)} + {discount:g} × {best})"),
        )
        known[pair] = answer


def tables(rng: Random) -> list[list[float | None]]:
    low, middle, high = sorted(amounts(rng, 3, sign=1))
    return [
        [low, high], [high, low], [-high, -low], [-low, -high], [-low, None], [None, -low], [None, low],
        [low, -low], [-low, low], [low, high, middle], [1.5, 1.50002], [2 * VERY_LOW, VERY_LOW], [None, None],
    ]  # fmt: skip


@question.check(weight=2)
def last_step(student: Student, rng: Random) -> Findings:
    """A step that ends the episode moves its Q-value toward the reward."""
    for rate in cases.learning_rates(rng, 2):
        agent = student.q_learning.QLearning(learning_rate=rate)
        yield Answer(
            agent.q_value("A", "left"), "Q(A, left)", "A new agent, which has learned nothing itself."
        )
        yield from updates_in_turn(
            student, agent, [ending("A", "left", reward) for reward in amounts(rng, 3)], {}
        )
        for state, action in (("A", "right"), ("B", "left")):
            yield Answer(
                agent.q_value(state, action), f"Q({state}, {action})", "Only left in A has been tried."
            )


@question.check(weight=1.5, uses=["last-step"])
def best_value(student: Student, rng: Random) -> Findings:
    """A state is worth its highest Q-value, and a terminal state nothing."""
    for table in tables(rng):
        agent, q_values = agent_with(student, table)
        untried = [action for action, q in zip(ACTIONS, table) if q is None]
        case = listed(q_values, "Q(A, {})") + (f"; {' and '.join(untried)} never tried." if untried else ".")
        working = cases.max_working([num(q) for q in q_values.values()])
        yield Answer(agent.best_value("A", tuple(q_values)), "best_value", case, working)
    low, high = sorted(amounts(rng, 2, sign=1))
    agent, q_values = agent_with(student, [low, high])
    offers: list[Sequence[str]] = [("left",), [], ()]
    for offered in offers:
        yield Answer(
            agent.best_value("A", offered), f"best_value(A, {offered})", listed(q_values, "Q(A, {})") + "."
        )


@question.check(weight=1, uses=["last-step"])
def best_action(student: Student, rng: Random) -> Findings:
    """The best action has the highest Q-value, whatever epsilon is."""
    low, high = sorted(amounts(rng, 2, sign=1))
    offers = [(table, len(table)) for table in tables(rng)]
    offers += [([high, low, high], 3), ([low, -low, high], 2)]
    for table, offered in offers:
        agent, q_values = agent_with(student, table, epsilon=1.0)
        q_values = dict(list(q_values.items())[:offered])
        case = f"Epsilon is 1. The actions on offer are {', '.join(q_values)}."
        chosen = student.run(probes.each, agent.best_action, [("A", tuple(q_values))] * 40)
        claims = [
            cases.is_a_best_action(each, q_values, case) for each in {repr(x): x for x in chosen}.values()
        ]
        wrong = [claim for claim in claims if not claim.holds]
        yield (
            wrong[0]._replace(symptom="always" if len(wrong) == len(claims) else "sometimes")
            if wrong
            else claims[0]
        )


@question.check(weight=0.5, uses=["last-step", "best-value", "best-action"])
def through_q_value(student: Student, rng: Random) -> Findings:
    """The best value and the best action are found through self.q_value."""
    low, middle, high = sorted(amounts(rng, 3, sign=1))
    agent, table = agent_with(student, [middle, low])
    replaced = {"left": low, "right": high}
    student.set(agent, q_value=toys.TableQ(replaced))
    case = (
        f"The table holds {listed(table)}, but self.q_value is replaced, as later questions will replace it."
    )
    yield Answer(agent.best_value("A", ACTIONS[:2]), "best_value", f"{case}\nIt gives {listed(replaced)}.")
    yield cases.is_a_best_action(agent.best_action("A", ACTIONS[:2]), replaced, case)


@question.check(weight=2, uses=["last-step", "best-value"])
def update(student: Student, rng: Random) -> Findings:
    """A step's sample is its reward plus the discounted value of the best next action."""
    (discount, later_discount), (rate, later_rate) = cases.discounts(rng, 2), cases.learning_rates(rng, 2)
    low, high = sorted(amounts(rng, 2, sign=1))
    both = ACTIONS[:2]
    steps = [
        ending("B", "left", low),
        ending("B", "right", high),
        ending("C", "left", -low),
        ending("C", "right", -high),
    ]
    for action, after, offered in [
        ("left", "B", both), ("left", "B", both), ("right", "C", both), ("right", "C", ACTIONS),
        ("right", "B", ("left",)), ("left", "A", both), ("left", "B", ()),
    ]:  # fmt: skip
        steps.append(Transition("A", action, amount(rng), after, offered))
    agent = student.q_learning.QLearning(discount=discount, learning_rate=rate, epsilon=1.0)
    known: dict[Any, float] = {}
    yield from updates_in_turn(student, agent, steps, known)
    student.set(agent, discount=later_discount, learning_rate=later_rate)
    extremes = [steps[4]._replace(reward=reward) for reward in (0.0, -1e5)]
    yield from updates_in_turn(student, agent, steps[4:7] + extremes, known)


@question.check(weight=1, uses=["last-step", "best-value", "update"])
def off_policy(student: Student, rng: Random) -> Findings:
    """Watching a random walker teaches the values of the best policy."""
    world, discount = cases.gridworld(rng, "_ _ + / S _ -", slippery=False), cases.discounts(rng, 1)[0]
    agent = student.q_learning.QLearning(discount=discount, learning_rate=0.75)
    student.run(probes.teach, agent, [cases.random_walk(rng, world) for _ in range(120)])
    pairs = [(state, action) for state in world.states() for action in world.actions(state)]
    case = (
        f"120 episodes of random moves. Discount {discount:g}, learning rate 0.75.\n{cases.grid_text(world)}"
    )
    yield Answer(
        dict(zip(pairs, student.run(probes.each, agent.q_value, pairs))), "Q({})", case, picture=world
    )
