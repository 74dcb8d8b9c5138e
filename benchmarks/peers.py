"""Our speed beside the other kits', as ratios from one run, measured through the commands that users type.

    python benchmarks/peers.py --peers PYTHON --cs188 FOLDER

PYTHON is an interpreter that has `edq-pacai` and `pymdptoolbox`. FOLDER is a solved copy of CS188's
reinforcement project; the mazes are read from it. Without it, the mazes come from --mazes, and CS188's rates
are estimated from pacai's.
"""

import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from time import perf_counter
from typing import Annotated, NamedTuple

import typer

ROOT = Path(__file__).parent.parent
CS188_SHARE_OF_PACAI = {"tabular": 0.23, "linear": 0.082}

# Both sides solve the same grid, and both are timed from its rules to its values, imports left out.
OUR_GRID = """
import sys, time
from agents.q_value_iteration import QValueIteration
from pacman.planning import plan
from pacman.worlds.gridworld import Gridworld
started = time.perf_counter()
world = Gridworld(sys.argv[1])
value = plan(QValueIteration(discount=0.9), world).values[world.start]
print(time.perf_counter() - started, value)
"""
THEIR_GRID = """
import sys, time
import mdptoolbox.mdp, numpy as np, scipy.sparse
arrays = dict(np.load(sys.argv[1]))
p, after, reward = arrays["probability"], arrays["next_state"], arrays["reward"]
n, actions, k = p.shape
started = time.perf_counter()
rows = np.repeat(np.arange(n), k)
P = [scipy.sparse.csr_matrix((p[:, a].ravel(), (rows, after[:, a].ravel())), shape=(n, n)) for a in range(actions)]
solver = mdptoolbox.mdp.ValueIteration(P, (p * reward).sum(axis=2), 0.9, epsilon=1e-6)
solver.run()
print(time.perf_counter() - started, solver.V[int(arrays["start"])])
"""
PEAK_MEMORY = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * (1 if sys.platform == "darwin" else 1024))
"""
# CS188 prints no count of rounds, so this counts Pacman's moves while it runs its own command line.
THEIR_TRAINING = """
import sys, time
import pacman
options = pacman.readCommand(sys.argv[1:])
agent, rounds = options["pacman"], []
act = agent.getAction
agent.getAction = lambda state: rounds.append(1) or act(state)
started = time.perf_counter()
pacman.runGames(**options)
print(len(rounds) / (time.perf_counter() - started))
"""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float  # of the command and of all that it started. Windows does not tell.
    output: str


def run(*command: object, cwd: Path = ROOT) -> Run:
    started, before = perf_counter(), os.times()
    done = subprocess.run([str(word) for word in command], cwd=cwd, capture_output=True, text=True)
    seconds, after = perf_counter() - started, os.times()
    cpu_seconds = after.children_user + after.children_system - before.children_user - before.children_system
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))[:200]} failed:\n{done.stdout[-500:]}{done.stderr[-1500:]}")
    return Run(seconds, cpu_seconds, done.stderr + done.stdout)


def ours(*arguments: object) -> Run:
    return run(sys.executable, *arguments)


def our_rate(agent: str, maze: object, training: int, games: int = 0) -> float:
    summary = json.loads(
        ours("-m", "pacman", "train", "-p", agent, "-l", maze, "-x", training, "-n", games, "--json").output
    )
    return float(summary["rounds"] / summary["seconds"])


def pacai_rate(python: Path, board: str, agents: int) -> float:
    """Rounds a second, less the time that it takes to start, as ours is."""
    command = (
        python,
        "-m",
        "pacai.pacman",
        "--ui",
        "null",
        "--pacman",
        "agent-random",
        "--board",
        board,
        "--num-games",
    )
    start_up, games = run(*command, 1), run(*command, 601)
    turns = float(re.findall(r"Average Turns: ([\d.]+)", games.output)[-1])
    return 600 * turns / agents / (games.seconds - start_up.seconds)


def cs188_rate(folder: Path, *arguments: object) -> float:
    return float(run(sys.executable, "-c", THEIR_TRAINING, *arguments, "-q", cwd=folder).output.split()[-1])


def cpu_of_a_submission(count: int = 10) -> float:
    """What each further student adds to a class: all questions, with hidden cases and confinement."""

    def cpu_of_class(folder: Path, size: int) -> float:
        for number in range(size):
            agents = shutil.copytree(ROOT / "agents", folder / "class" / f"student{number}" / "agents")
            for file in agents.glob("[!_]*.py"):
                file.write_text(f"{file.read_text('utf-8')}# student {number}\n", "utf-8")
        return ours("autograder.py", "class", folder / "class", "--out", folder / "out").cpu_seconds

    with tempfile.TemporaryDirectory() as scratch:
        os.environ["PACMAN_SECRET_DIR"] = str(Path(scratch, "secret"))
        cpu_of_class(Path(scratch, "first"), 1)  # this records the hidden cases
        few = os.cpu_count() or 1  # enough to start each process of the grader
        small, large = (cpu_of_class(Path(scratch, str(size)), size) for size in (few + 1, few + 1 + count))
    return (large - small) / count


def write_grid(path: Path, side: int) -> Path:
    rows = [["#" if x % 7 == 3 and y % 5 == 2 else "_" for x in range(side)] for y in range(side)]
    rows[0][-1], rows[1][-1], rows[5][-9] = "1", "-1", "S"
    path.write_text("\n".join(" ".join(row) for row in rows))
    return path


def write_arrays(grid: Path) -> Path:
    """pymdptoolbox wants every action in every state, so the first stands in for those that are not legal."""
    sys.path.insert(0, str(ROOT))
    import numpy as np

    from pacman.worlds.gridworld import Gridworld

    world = Gridworld(grid)
    form = world.sparse()
    form.probability[-1, 0, 0], form.next_state[-1, 0, 0] = 1, len(form.legal) - 1
    arrays = {
        name: np.where(form.legal[..., None], array, array[:, :1])
        for name, array in zip(form._fields, form[:3])
    }
    np.savez(grid.with_suffix(".npz"), start=world.states().index(world.start), **arrays)
    return grid.with_suffix(".npz")


def row(work: str, mine: str, theirs: str, result: str, goal: str, met: bool) -> None:
    print(f"| {work} | {mine} | {theirs} | {result} | {goal} | {'yes' if met else 'NO'} |", flush=True)


def plain_row(work: str, seconds: float) -> None:
    print(f"| {work} | {seconds:.3g} s | | | | |", flush=True)


def rate_row(work: str, mine: float, peer: str, theirs: float, goal: float) -> None:
    row(
        work,
        f"{mine:,.0f} rounds/s",
        f"{peer} {theirs:,.0f}",
        f"{mine / theirs:.1f} ×",
        f"{goal} ×",
        mine / theirs >= goal,
    )


def time_row(work: str, mine: float, peer: str, theirs: float, goal: float) -> None:
    row(
        work,
        f"{mine:.3g} s",
        f"{peer} {theirs:.3g} s",
        f"{theirs / mine:.1f} ×",
        f"{goal} ×",
        theirs / mine >= goal,
    )


def limit_row(work: str, mine: float, goal: float, unit: str = "s") -> None:
    row(work, f"{mine:.3g} {unit}", "", "", f"under {goal} {unit}", mine < goal)


def main(
    peers: Annotated[Path, typer.Option(help="A Python with edq-pacai and pymdptoolbox.")] = Path(
        sys.executable
    ),
    cs188: Annotated[
        Path | None, typer.Option(help="A solved copy of CS188's reinforcement project.")
    ] = None,
    mazes: Annotated[
        Path | None, typer.Option(help="A folder of CS188's mazes, if there is no copy.")
    ] = None,
    repeats: Annotated[int, typer.Option(min=1, help="Each figure is the median of this many runs.")] = 3,
) -> None:
    def median(measure: Callable[[], float]) -> float:
        return statistics.median(measure() for _ in range(repeats))

    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # on users' machines, Python keeps what it has compiled
    folder = mazes or (cs188 and cs188 / "layouts")
    stand_ins = {
        "mediumClassic": "classic",
        "originalClassic": "arcade",
        "smallGrid": "courtyard",
        "mediumGrid": "ambush",
    }
    maze = {name: folder.resolve() / f"{name}.lay" if folder else own for name, own in stand_ins.items()}
    if not folder:
        print(f"With no CS188 mazes at hand, our side plays these: {stand_ins}\n")
    print("| Work | Ours | Peer | Ratio | Goal | Met |\n|---|---|---|---|---|---|")

    pacai = median(lambda: pacai_rate(peers, "classic-medium", 3))
    rate_row(
        "Random play, mediumClassic",
        median(lambda: our_rate("random", maze["mediumClassic"], 0, 6000)),
        "pacai",
        pacai,
        18,
    )
    rate_row(
        "Random play, originalClassic",
        median(lambda: our_rate("random", maze["originalClassic"], 0, 3000)),
        "pacai",
        median(lambda: pacai_rate(peers, "classic-original", 5)),
        25,
    )
    for kind, agent, name, games, their_agent, goal in (
        ("tabular", "q-learning", "smallGrid", 2000, ["PacmanQAgent"], 40),
        (
            "linear",
            "linear-q",
            "mediumClassic",
            50,
            ["ApproximateQAgent", "-a", "extractor=SimpleExtractor"],
            25,
        ),
    ):
        command = "-p", *their_agent, "-l", name, "-x", games, "-n", games
        mine = statistics.median(our_rate(agent, maze[name], games) for _ in range(repeats))
        theirs = statistics.median(
            cs188_rate(cs188, *command) if cs188 else pacai * CS188_SHARE_OF_PACAI[kind]
            for _ in range(repeats)
        )
        rate_row(
            f"{agent}, {name}, {games:,} games", mine, "CS188" if cs188 else "CS188, estimated,", theirs, goal
        )

    core, everything = (
        median(lambda: ours("autograder.py", "-q", "core").seconds),
        median(lambda: ours("autograder.py").seconds),
    )
    submission = cpu_of_a_submission()
    if cs188:
        runs = [run(sys.executable, "autograder.py", "--no-graphics", cwd=cs188) for _ in range(repeats)]
        their_grading = statistics.median(each.seconds for each in runs)
        their_cpu = statistics.median(each.cpu_seconds for each in runs)
        time_row("Grading the six core questions", core, "CS188", their_grading, 25)
        time_row("Grading all fifteen", everything, "CS188", their_grading, 10)
        time_row("One submission of a class, CPU time", submission, "CS188", their_cpu, 10)
    else:
        plain_row("Grading the six core questions", core)
        plain_row("Grading all fifteen", everything)
        plain_row("One submission of a class, CPU time", submission)
    limit_row(
        "Grading `value-iteration`",
        median(lambda: ours("autograder.py", "-q", "value-iteration").seconds),
        0.4,
    )
    limit_row("`python autograder.py --help`", median(lambda: ours("autograder.py", "--help").seconds), 0.2)
    limit_row("`python -m pacman --help`", median(lambda: ours("-m", "pacman", "--help").seconds), 0.2)
    limit_row(
        "Listing and solving mediumGrid",
        median(lambda: ours("-m", "pacman", "solve", "-l", maze["mediumGrid"]).seconds),
        1.5,
    )

    with tempfile.TemporaryDirectory() as scratch:
        grid = write_grid(Path(scratch, "medium.grid"), 102)
        their_seconds, their_value = map(
            float, run(peers, "-W", "ignore", "-c", THEIR_GRID, write_arrays(grid)).output.split()
        )
        assert abs(float(ours("-c", OUR_GRID, grid).output.split()[1]) - their_value) < 1e-4
        solve = "-m", "pacman", "gridworld", "-p", "q-value-iteration", "--json", "-l"
        mine = median(lambda: float(ours("-c", OUR_GRID, grid).output.split()[0]))
        time_row("Q-value iteration, 10,000 states, with set-up", mine, "pymdptoolbox", their_seconds, 100)
        plain_row(
            "The same as a whole `gridworld --json` command", median(lambda: ours(*solve, grid).seconds)
        )
        if sys.platform != "win32":
            large = ours(
                "-c", PEAK_MEMORY, sys.executable, *solve, write_grid(Path(scratch, "large.grid"), 1016)
            )
            limit_row(
                f"The same, a million states ({large.seconds:.0f} s)", int(large.output) / 2**20, 1024, "MiB"
            )


if __name__ == "__main__":
    typer.run(main)
