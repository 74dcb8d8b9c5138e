"""Checks of the exploring in agents/q_learning.py."""

from collections.abc import Mapping
from math import sqrt
from random import Random
from typing import Any

from autograder import Answer, Claim, Findings, Question, Student, cases, games, listed, probes, toys
from autograder.cases import ACTIONS, agent_with
from pacman.worlds.crawler import Crawler
from pacman.worlds.grid import parse_grid
from pacman.worlds.gridworld import Gridworld

question = Question("exploration", needs=["q-learning"])
CHOOSING = ["q-learning/last-step", "q-learning/best-action"]
LEARNING = ["q-learning", "epsilon-greedy", "fair-ties"]

DRAWS = 3_000
DEVIATIONS = 5.5  # a fair count strays this far from its mean less than once in a million times
CLIFF = parse_grid("_ _ _ _ _ _ _\n_ _ _ _ _ _ _\nS -50 -50 -50 -50 -50 20")


def frequencies(student: Student, agent: Any, method: str, odds: Mapping[str, float], case: str) -> Claim:
    counts = student.run(probes.tally, getattr(agent, method), DRAWS, "A", tuple(odds))
    if strange := sorted(counts.keys() - map(repr, odds)):
        message = f"{case}\n{method} returned {strange[0]:.60}, which is not one of the actions."
        return Claim(False, message, "illegal", blames_return=True)
    shares = {action: counts.get(repr(action), 0) / DRAWS for action in odds}
    signs = [verdict(shares[action], odds[action]) for action in odds]
    rows = [f"    {a:<6}{shares[a]:>6.1%} of the time; expected {odds[a]:.1%}" for a in odds]
    return Claim(
        set(signs) == {"fine"}, "\n".join([f"{case} In {DRAWS:,} calls of {method}:", *rows]), " ".join(signs)
    )


def verdict(share: float, probability: float) -> str:
    if abs(share - probability) <= DEVIATIONS * sqrt(probability * (1 - probability) / DRAWS):
        return "fine"
    return "never" if share == 0 else "always" if share == 1 else "rare" if share < probability else "common"


@question.check(weight=2, kind="sampled", uses=CHOOSING)
def epsilon_greedy(student: Student, rng: Random) -> Findings:
    """With probability epsilon any action is tried, and otherwise the best."""
    low, middle, high = sorted(cases.amounts(rng, 3))
    for epsilon, table in (
        (0.0, [low, high]),
        (1.0, [high, low]),
        (0.3, [low, high, middle]),
        (0.05, [high, low]),
        (0.8, [low, middle, high]),
    ):
        agent, q_values = agent_with(student, table, epsilon=epsilon, seed=rng.getrandbits(31))
        odds = {action: epsilon / len(table) + (1 - epsilon) * (q == high) for action, q in q_values.items()}
        yield frequencies(
            student, agent, "act", odds, f"Epsilon {epsilon:g}, with {listed(q_values, 'Q(A, {})')}."
        )
    student.set(agent, epsilon=0.0)
    yield frequencies(
        student, agent, "act", dict(zip(ACTIONS, (0, 0, 1))), "The same agent, after `agent.epsilon = 0`."
    )
    student.set(agent, q_value=toys.TableQ(dict(zip(ACTIONS, (high, low, middle)))))
    case = "Epsilon 0. As later questions will, this replaces self.q_value, with one by which left is best."
    yield frequencies(student, agent, "act", dict(zip(ACTIONS, (1, 0, 0))), case)
    agent, _ = agent_with(student, [], epsilon=0.5)
    _, (*_, left) = student.run(
        probes.with_arguments_after, probes.tally, agent.act, 50, "A", list(cases.STATES)
    )
    yield Claim(left == list(cases.STATES), "act changed the list of actions that it was given.", "changed")


@question.check(weight=1, kind="sampled", uses=[*CHOOSING, "epsilon-greedy"])
def fair_ties(student: Student, rng: Random) -> Findings:
    """Actions that tie for best are picked equally often."""
    low, high = sorted(cases.amounts(rng, 2, sign=1))
    tables: list[list[float | None]] = [
        [None, None],
        [high, low, high],
        [high, high, high],
        [-high, -low, -low],
    ]
    for table in tables:
        agent, q_values = agent_with(student, table, epsilon=0.0, seed=rng.getrandbits(31))
        best = [action for action in q_values if q_values[action] == max(q_values.values())]
        odds = {action: (action in best) / len(best) for action in q_values}
        for method in ("best_action", "act"):
            yield frequencies(
                student, agent, method, odds, f"Epsilon 0, with {listed(q_values, 'Q(A, {})')}."
            )


@question.check(weight=1)
def decay(student: Student, rng: Random) -> Findings:
    """The learning rate falls as episodes go by."""
    for rate, speed in zip(cases.learning_rates(rng, 2), rng.sample([0.1, 0.25, 0.4, 1.5, 3], 2)):
        agent = student.q_learning.QLearning(learning_rate=rate, decay=speed)
        for episodes in range(4):
            case = f"learning_rate {rate:g} and decay {speed:g}, with self.episodes at {episodes}."
            working = f"{rate:g} / (1 + {speed:g} × {episodes})"
            yield Answer(agent.decayed_learning_rate(), "decayed_learning_rate()", case, working)
            agent.end_episode()
    student.set(agent, learning_rate=rate)
    agent.decayed_learning_rate()
    yield Answer(
        student.get(agent.learning_rate),
        "Afterwards self.learning_rate",
        f"It was {rate:g}.",
    )


def trained_games(
    student: Student, rng: Random, world: Any, episodes: int, **settings: float
) -> list[games.Game]:
    agent = student.q_learning.QLearning(seed=rng.getrandbits(31), **settings)
    return games.train_and_play(student, rng, agent, world, episodes, [world])


@question.check(weight=1, kind="games", uses=LEARNING)
def cliff(student: Student, rng: Random) -> Findings:
    """Exploring a cliff finds the shortest way along its edge."""
    world = Gridworld(CLIFF, noise=0.0, living_reward=-1.0, step_limit=100)
    settings = {"discount": 0.95, "learning_rate": 0.9, "epsilon": 0.3}
    (game,) = games.best_of(
        3, lambda: trained_games(student, rng, world, 200, **settings), lambda g: g[0].score == 12
    )
    yield Claim(
        game.score == 12,
        f"200 episodes with {listed(settings)}. {cases.grid_text(world)}\n"
        f"The best actions then score {game.score:g}, by {' '.join(game.moves[:20])}; expected 12.",
    )


@question.check(weight=1, kind="games", uses=LEARNING)
def crawler(student: Student, rng: Random) -> Findings:
    """The same learner teaches a robot to walk."""
    world = Crawler()
    (game,) = games.best_of(
        3, lambda: trained_games(student, rng, world, 30, **world.suggested), lambda g: g[0].won
    )
    yield Claim(
        game.won,
        f"After 30 episodes with {listed(world.suggested)}, the crawler covers {game.score:.0f} cm in "
        f"{game.rounds} steps, which is not yet a walk. To watch it:\n"
        "python -m pacman watch -l crawler -p q-learning -x 30",
    )
