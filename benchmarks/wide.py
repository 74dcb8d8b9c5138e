"""Every world, learner and helper at its usual size and at ten times that or more.

    python benchmarks/wide.py [WORD]...      only the cases whose names have one of the words

Each measurement is a process of its own, which gives its processor time and peak memory (Linux and macOS).
Growth is the time for one unit of work at the large size over that at the usual size, so 1 is linear. The
exit status is 1 if any is above 3.
"""

import json
import os
import resource
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

from pacman import load_agent, make_agent, make_world, mdp_of, plan, save_agent  # noqa: E402
from pacman.catalog.worlds import WORLDS  # noqa: E402
from pacman.core import episode  # noqa: E402
from pacman.game import senses  # noqa: E402
from pacman.training import results, tally  # noqa: E402

MOST_GROWTH = 3
MAZES = "random:21x11,ghosts=2", "random:200x200,ghosts=20,capsules=20"
HELPERS = {
    "dot_distance": senses.dot_distance,
    "capsule_distance": senses.capsule_distance,
    "ghost_distance": senses.ghost_distance,
    "ghost_arrival": senses.ghost_arrival,
    "junction_distance": lambda state, cell: senses.junction_distance(state.maze, cell),
    "in_tunnel": lambda state, cell: senses.in_tunnel(state.maze, cell),
}

Work = Callable[[], float]  # the part that is timed; it returns how many units of work it did


class Case(NamedTuple):
    prepare: Callable[[Any], Work]
    sizes: tuple[Any, Any]
    unit: str


def agent_in(layout: str, name: str, **settings: Any) -> tuple[Any, Any]:
    world = make_world(layout)
    return world, make_agent(name, world, settings, folder=ROOT / "agents")


def rounds_in(world: Any, agent: Any, games: int) -> int:
    return tally(islice(results(world, agent, 0, learning=True), games)).rounds


def training(layout: str, name: str, games: int) -> Work:
    return partial(rounds_in, *agent_in(layout, name), games)


def in_maze(name: str, rounds: int, layout: str, **settings: Any) -> Work:
    """A round is a move by Pacman and by each ghost, so more ghosts are more work."""
    world, agent = agent_in(layout, name, **settings)
    steps = (step for seed in range(rounds) for step in episode(world, agent, seed, learning=True))
    return lambda: sum(1 + len(step.state.ghosts) for step in islice(steps, rounds))


def in_steps(layout: str, name: str, rounds: int) -> Work:
    world, agent = agent_in(layout, name)
    steps = (step for seed in range(rounds) for step in episode(world, agent, seed, learning=True))
    return lambda: sum(1 for _ in islice(steps, rounds))


def asking(helper: Callable[[Any, Any], object], layout: str) -> Work:
    """The same question about each state that a learner meets. With no limit, a search may visit every cell."""
    world, agent = agent_in(layout, "linear-q")
    steps = (step for seed in range(1_000) for step in episode(world, agent, seed, learning=True))
    states = [step.state for step in islice(steps, 5_000)]

    def work() -> float:
        for state in states:
            helper(state, state.pacman)
        return len(states) * len(world.maze.place)

    return work


def new_maze(layout: str) -> Work:
    return lambda: sum(len(make_world(layout, seed=seed).maze.place) for seed in range(5))


def open_grid(side: int) -> str:
    rows = ["_ " * (side - 1) + "1", *["_ " * side] * (side - 2), "S" + " _" * (side - 1)]
    Path("open.grid").write_text("\n".join(rows))
    return "open.grid"


def planning(name: str, side: int) -> Work:
    world, planner = agent_in(open_grid(side), name)
    return lambda: 20 * len(plan(planner, mdp_of(world), 20).values)


def saving(layout: str, name: str, games: int, *, loading: bool = False) -> Work:
    world, agent = agent_in(layout, name)
    rounds_in(world, agent, games)
    file = Path("agent.json")

    def work() -> float:
        if loading:
            load_agent(file, agent_in(layout, name)[1], world)
        else:
            save_agent(file, agent, world)
        return file.stat().st_size / 1_000

    if loading:
        save_agent(file, agent, world)
        del agent
    return work


def command(line: str, units: float, status: int = 0) -> Work:
    """`python -m pacman`, with its start-up."""
    words = [sys.executable, "-m", "pacman", *line.split(), "--agents", str(ROOT / "agents")]

    def work() -> float:
        done = subprocess.run(
            words, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(ROOT)}
        )
        assert done.returncode == status, done.stderr
        return units

    return work


def comparing(size: tuple[int, int]) -> Work:
    seeds, games = size
    line = f"compare -p q-learning --vary epsilon=0.1,0.3 -l tiny -x {games} --seeds {seeds}"
    return command(line, 2 * seeds * games)


def on_grid(line: str, side: int) -> Work:
    return command(f"{line} -l {open_grid(side)}", side * side)


def on_maze(line: str, side: int) -> Work:
    return command(f"{line} -l random:{side}x{side}", side * side)


def refusing(layout: str) -> Work:
    return command(f"train -p value-iteration -l {layout}", 1, status=2)


def longer(layout: str, name: str, games: int) -> tuple[str, Case]:
    return f"{name} in {layout}", Case(partial(training, layout, name), (games, 10 * games), "round")


CASES = dict(
    [
        longer("random", "random", 1_000),
        longer("tiny", "q-learning", 10_000),
        longer("small", "q-learning", 10_000),
        longer("book", "q-learning", 10_000),
        longer("crawler", "q-learning", 200),
        longer("gym:Taxi", "q-learning", 1_000),
        longer("tiny", "pacman-q", 2_000),
        longer("book", "direct-evaluation", 1_000),
        longer("book", "td-learning", 1_000),
        longer("book", "model-based", 300),
        longer("small", "model-based", 8),
        longer("random", "linear-q", 100),
        longer("random", "fitted-q", 20),
        longer("cart-pole", "neural-q", 100),
        longer("dribbling", "neural-q", 300),
        longer("testbed", "ucb", 5_000),
        longer("cliff-walk", "sarsa", 300),
        longer("cliff-walk", "expected-sarsa", 300),
        longer("cliff-walk", "sarsa-lambda", 100),
        longer("max-bias", "double-q", 3_000),
        longer("random-walk", "n-step-td", 100),
        longer("dyna-maze", "dyna-q", 50),
        longer("mountain-car", "tile-coding", 10),
        longer("short-corridor", "policy-gradient", 100),
    ]
) | {
    **{
        f"random in {kind.name}": Case(partial(in_steps, kind.name, "random"), (2_000, 20_000), "step")
        for kind in WORLDS
    },
    "deep-q in cart-pole": Case(partial(in_steps, "cart-pole", "deep-q"), (3_000, 30_000), "step"),
    "maze generator": Case(new_maze, MAZES, "cell"),
    "random, big maze": Case(partial(in_maze, "random", 30_000), MAZES, "move"),
    "q-learning, big maze": Case(partial(in_maze, "q-learning", 30_000), MAZES, "move"),
    "q-learning, largest maze": Case(
        partial(in_maze, "q-learning", 50_000), (MAZES[0], "random:500x500"), "move"
    ),
    **{
        f"features={name}, big maze": Case(partial(in_maze, "linear-q", 5_000, features=name), MAZES, "move")
        for name in ("basic", "lecture", "mine")
    },
    **{f"helper {name}, big maze": Case(partial(asking, HELPERS[name]), MAZES, "cell") for name in HELPERS},
    "fitted-q, big maze": Case(partial(in_maze, "fitted-q", 5_000), MAZES, "move"),
    **{
        f"{name}, big grid": Case(partial(planning, name), (30, 95), "state in a sweep")
        for name in ("value-iteration", "prioritized-sweeping", "q-value-iteration")
    },
    **{
        f"{verb} {name}": Case(
            partial(saving, layout, name, loading=verb == "load"), (games, 10 * games), "kB"
        )
        for layout, name, games in [("small", "q-learning", 2_000), ("random", "fitted-q", 10)]
        for verb in ("save", "load")
    },
    "refusing to plan": Case(refusing, ("small", "random:65x35,ghosts=0"), "maze"),
    "a planner's picture": Case(
        partial(on_grid, "gridworld -p q-value-iteration -i 20 --record lab.png"), (100, 1_414), "cell"
    ),
    "a learner's picture": Case(
        partial(on_grid, "gridworld -p sarsa -x 5 --compare --record lab.png"), (38, 120), "cell"
    ),
    "watch --text": Case(partial(on_maze, "watch -p linear-q --step-limit 100 --text"), (21, 200), "cell"),
    "watch --record": Case(
        partial(on_maze, "watch -p linear-q --step-limit 100 --record game.png"), (21, 200), "cell"
    ),
    "compare, more seeds": Case(comparing, ((5, 1_000), (50, 1_000)), "game"),
    "compare, more games": Case(comparing, ((2, 2_000), (2, 20_000)), "game"),
}


def measure_here(case: Case, size: Any) -> dict[str, float]:
    def usage() -> list[resource.struct_rusage]:
        return [resource.getrusage(whose) for whose in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]

    work = case.prepare(size)
    before, units, after = usage(), work(), usage()
    seconds = sum(b.ru_utime + b.ru_stime - a.ru_utime - a.ru_stime for a, b in zip(before, after))
    peak = max(part.ru_maxrss for part in after) / (1e6 if sys.platform == "darwin" else 1e3)
    return {"seconds": seconds, "each": seconds / units, "megabytes": peak}


def measure(name: str, which: int) -> Any:
    with TemporaryDirectory() as folder:
        command = [sys.executable, str(Path(__file__).resolve()), "--measure", name, str(which)]
        return json.loads(
            subprocess.check_output(command, cwd=folder, env=os.environ | {"OMP_NUM_THREADS": "1"})
        )


def main(words: list[str]) -> bool:
    print(f"{'':<36}{'usual':^18}{'large':^18}{'growth':>7}   each unit, large")
    linear = True
    for name, case in CASES.items():
        if not words or any(word in name for word in words):
            usual, large = measure(name, 0), measure(name, 1)
            growth = large["each"] / usual["each"]
            linear &= growth <= MOST_GROWTH
            figures = "".join(
                f"{run['seconds']:>7.2f} s{run['megabytes']:>6.0f} MB" for run in (usual, large)
            )
            print(
                f"{name:<36}{figures}{growth:>7.1f}   {1e6 * large['each']:.3g} us a {case.unit}", flush=True
            )
    return linear


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        chosen = CASES[sys.argv[2]]
        print(json.dumps(measure_here(chosen, chosen.sizes[int(sys.argv[3])])))
    else:
        sys.exit(not main(sys.argv[1:]))
