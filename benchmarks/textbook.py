"""Redraws figures of Sutton and Barto's "Reinforcement Learning: An Introduction" (second edition) with our agents.

    python benchmarks/textbook.py [--only NAME]... [--share 0.1] [--picture FILE.png]

It prints the numbers that each figure shows, and draws them all in one picture.
"""

import argparse
import sys
from collections.abc import Callable, Iterator, Mapping
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from pacman import make_agent, make_world, train  # noqa: E402
from pacman._internal import outputs  # noqa: E402
from pacman.core import episode  # noqa: E402
from pacman.training import episode_seeds  # noqa: E402


class Figure(NamedTuple):
    title: str
    x_label: str
    y_label: str
    curves: Mapping[str, Any]
    numbers: Mapping[str, float]
    x: Any = None  # by default 1, 2, 3 and so on
    y_range: tuple[float, float] | None = None


def learning(layout: str, name: str, episodes: int, runs: int, **settings: Any) -> dict[str, Any]:
    """Each episode's score, rounds and share of wins, as a mean over the runs."""
    total = np.zeros((episodes, 3))
    for seed in range(runs):
        world = make_world(layout, seed=seed)
        total += train(
            world, make_agent(name, world, settings, seed=seed, folder=ROOT / "agents"), episodes, seed
        )
    return dict(zip(("score", "rounds", "won"), total.T / runs))


def means(curves: Mapping[str, Any], first: int, last: int) -> dict[str, float]:
    return {f"{name}, {first} to {last}": curve[first - 1 : last].mean() for name, curve in curves.items()}


def bandits(runs: int) -> Iterator[Figure]:
    def pulls(name: str = "bandit", **settings: Any) -> dict[str, Any]:
        return learning("testbed", name, 1_000, runs, **settings)

    played = {f"epsilon {epsilon}": pulls(epsilon=epsilon) for epsilon in (0, 0.01, 0.1)}
    curves = {name: each["won"] for name, each in played.items()}
    yield Figure("2.2: epsilon-greedy", "pull", "share of best arms", curves, means(curves, 951, 1000))
    curves = {
        "optimistic": pulls(epsilon=0, first_estimate=5, learning_rate=0.1)["won"],
        "realistic": pulls(learning_rate=0.1)["won"],
    }
    yield Figure("2.3: optimistic starts", "pull", "share of best arms", curves, means(curves, 951, 1000))
    curves = {"UCB": pulls("ucb")["score"], "epsilon 0.1": played["epsilon 0.1"]["score"]}
    yield Figure("2.4: upper confidence bounds", "pull", "reward", curves, means(curves, 951, 1000))


def policy_iteration(runs: int) -> Iterator[Figure]:
    world = make_world("four-by-four")
    random, *_, best = make_agent("policy-iteration", world, folder=ROOT / "agents").sweeps(world.mdp())
    curves = {name: [values[x, 3] for x in range(4)] for name, values in (("random", random), ("best", best))}
    numbers = {f"random play from {cell}": random[cell] for cell in ((1, 3), (1, 2), (2, 3), (3, 3))}
    yield Figure("4.1: the 4×4 grid", "cell of the top row", "value", curves, numbers)


def sarsa(runs: int) -> Iterator[Figure]:
    names = ("q-learning", "sarsa", "expected-sarsa")
    curves = {name: learning("cliff-walk", name, 500, runs)["score"] for name in names}
    yield Figure(
        "Example 6.6: the cliff", "episode", "score", curves, means(curves, 201, 500), y_range=(-100, 0)
    )


def double_q(runs: int) -> Iterator[Figure]:
    curves = {name: 1 - learning("max-bias", name, 300, runs)["won"] for name in ("q-learning", "double-q")}
    numbers = means(curves, 11, 30) | means(curves, 251, 300)
    yield Figure("6.5: maximization bias", "episode", "share of lefts from A", curves, numbers)


def traces(runs: int) -> Iterator[Figure]:
    """Every setting learns from the same walks."""
    world, rates = make_world("random-walk"), [n / 10 for n in range(11)]
    walker, seeds = make_agent("random", world), episode_seeds(0, learning=True)
    walks = [
        [list(episode(world, walker, s, learning=False)) for s in islice(seeds, 10)] for _ in range(runs)
    ]
    kind = type(make_agent("n-step-td", world, folder=ROOT / "agents"))

    def errors(n: int, rate: float) -> Iterator[float]:
        for run in walks:
            agent = kind(n=n, discount=1.0, learning_rate=rate)
            for steps in run:
                for step in steps:
                    agent.learn(step)
                agent.end_episode()
                yield (sum((agent.state_value(s) - (s / 10 - 1)) ** 2 for s in range(1, 20)) / 19) ** 0.5

    curves = {f"n = {n}": [np.mean(list(errors(n, rate))) for rate in rates] for n in (1, 2, 4, 8, 32)}
    numbers = {f"{name}, at its best": min(curve) for name, curve in curves.items()}
    yield Figure(
        "7.2: n-step TD", "learning rate", "RMS error in 10 episodes", curves, numbers, rates, (0.25, 0.55)
    )


def dyna_q(runs: int) -> Iterator[Figure]:
    curves = {
        f"{steps} planning steps": learning("dyna-maze", "dyna-q", 50, runs, planning_steps=steps)["rounds"]
        for steps in (0, 5, 50)
    }
    numbers = {f"{name}, first episode under 30": np.argmax(curve < 30) + 1 for name, curve in curves.items()}
    yield Figure("8.2: Dyna-Q", "episode", "steps", curves, numbers, y_range=(0, 850))


def tile_coding(runs: int) -> Iterator[Figure]:
    curves = {
        f"learning rate {rate}": learning("mountain-car", "tile-coding", 500, runs, learning_rate=rate)[
            "rounds"
        ]
        for rate in (0.1, 0.2, 0.5)
    }
    numbers = means(curves, 41, 60) | means(curves, 401, 500)
    yield Figure("10.2: mountain car", "episode", "steps", curves, numbers, y_range=(100, 1000))


def policy_gradient(runs: int) -> Iterator[Figure]:
    def scores(power: int, baseline_rate: float = 0.0) -> Any:
        settings = {"learning_rate": 2**power, "baseline_rate": baseline_rate}
        return learning("short-corridor", "policy-gradient", 1_000, runs, **settings)["score"]

    curves = {f"learning rate 2^{power}": scores(power) for power in (-12, -13, -14)}
    yield Figure("13.1: REINFORCE", "episode", "score", curves, means(curves, 901, 1000), y_range=(-90, -5))
    curves = {"baseline": scores(-9, 2**-6), "no baseline": curves["learning rate 2^-13"]}
    numbers = means(curves, 101, 200) | means(curves, 901, 1000)
    yield Figure("13.2: a baseline", "episode", "score", curves, numbers, y_range=(-90, -5))


# What draws each question's figures, and over how many runs.
QUESTIONS: dict[str, tuple[Callable[[int], Iterator[Figure]], int]] = {
    "bandits": (bandits, 400),
    "policy-iteration": (policy_iteration, 1),
    "sarsa": (sarsa, 50),
    "double-q": (double_q, 500),
    "traces": (traces, 100),
    "dyna-q": (dyna_q, 30),
    "tile-coding": (tile_coding, 3),
    "policy-gradient": (policy_gradient, 20),
}


def draw(figures: list[Figure], path: Path) -> None:
    from matplotlib.figure import Figure as Page

    columns = min(len(figures), 3)
    rows = -(-len(figures) // columns)
    page = Page(figsize=(5 * columns, 3.4 * rows), layout="constrained")
    for n, figure in enumerate(figures, start=1):
        axes = page.add_subplot(rows, columns, n)
        for name, curve in figure.curves.items():
            axes.plot(figure.x or range(1, len(curve) + 1), curve, label=name, linewidth=1)
        axes.set(title=figure.title, xlabel=figure.x_label, ylabel=figure.y_label, ylim=figure.y_range)
        axes.legend()
    with outputs.replacing(path, outputs.PICTURE) as draft:
        page.savefig(draft, dpi=80, metadata={"Creator": outputs.SIGNATURE})


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--only", choices=QUESTIONS, action="append")
    parser.add_argument("--share", type=float, default=1.0, help="of the usual number of runs")
    parser.add_argument("--picture", type=Path, default=Path("textbook.png"))
    chosen = parser.parse_args()
    outputs.require_writable(chosen.picture, outputs.PICTURE)
    drawn = []
    for question in chosen.only or QUESTIONS:
        figures, usual = QUESTIONS[question]
        runs = max(1, round(usual * chosen.share))
        for figure in figures(runs):
            drawn.append(figure)
            lines = [f"    {name:<46}{number:>8.2f}" for name, number in figure.numbers.items()]
            print(f"{figure.title} (runs: {runs})", *lines, sep="\n", flush=True)
    draw(drawn, chosen.picture)
