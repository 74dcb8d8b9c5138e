"""The reference agents on Gymnasium's environments, and the speed of ours beside MiniGrid.

    python benchmarks/gymnasium_results.py [--seeds N] [--only results|speed]

The comparison with MiniGrid needs `pip install minigrid`. The exit status is 1 if a goal is missed.
"""

import argparse
import json
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from random import Random
from time import process_time

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))

# What follows `compare`, and the mean score that every seed must reach. FrozenLake's and CartPole's are
# Gymnasium's own thresholds. The best possible is 7.93 on Taxi and -13 on CliffWalking.
RESULTS = [
    ("-l gym:FrozenLake-v1 -p q-learning -a epsilon=0.5,learning_rate=0.5,decay=0.005 -x 20000 -n 2000", 0.7),
    ("-l gym:Taxi -p q-learning -a learning_rate=1,epsilon=0.3 -x 5000 -n 2000", 7.7),
    ("-l gym:CliffWalking-v1 -p q-learning -x 500 -n 10", -13),
    ("-l gym:FrozenLake-v1 -p value-iteration -x 0 -n 2000", 0.7),
    ("-l gym:CartPole-v1 -p neural-q -x 500 -n 100", 475),
]
OURS = ("Pacman", "Gridworld", "Crawler", "CartPole", "Dribbling")
MINIGRID, TIMES_MINIGRID = "minigrid:MiniGrid-Empty-8x8-v0", 3
STEPS, REPEATS = 20_000, 5


def results(seeds: int) -> bool:
    met = True
    for line, goal in RESULTS:
        command = [sys.executable, "-m", "pacman", "compare", *line.split(), "--seeds", str(seeds), "--json"]
        (row,) = json.loads(subprocess.check_output(command, cwd=ROOT))["agents"]
        scores = [run["mean_score"] for run in row["runs"]]
        reached = sum(score >= goal for score in scores)
        met &= reached == seeds
        print(
            f"{line}\n    mean {row['mean_score']['mean']:.3f}, worst seed {min(scores):.3f}; "
            f"{reached} of {seeds} seeds reach {goal}; {row['seconds']['mean']:.1f} s a run",
            flush=True,
        )
    return met


def steps_a_second(name: str) -> float:
    """Random actions through `gymnasium.make` and its usual wrappers, resets included. The best of a few."""
    import gymnasium

    env = gymnasium.make(name)
    actions = Random(0).choices(range(env.action_space.n), k=STEPS)
    times = []
    for seed in range(REPEATS):
        env.reset(seed=seed)
        started = process_time()
        for action in actions:
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        times.append(process_time() - started)
    return STEPS / min(times)


def speed() -> bool:
    rates = {name: steps_a_second(f"pacman.gym:PacmanRL/{name}-v0") for name in OURS}
    if find_spec("minigrid"):
        rates["MiniGrid"] = steps_a_second(MINIGRID)
    for name, rate in rates.items():
        ratio = f"{rate / rates['MiniGrid']:6.1f} x MiniGrid" if "MiniGrid" in rates else ""
        print(f"{name:<12}{rate:>10,.0f} steps/s{ratio}")
    if "MiniGrid" not in rates:
        print("MiniGrid is not installed, so there is nothing to compare with.")
    return rates["Pacman"] >= TIMES_MINIGRID * rates.get("MiniGrid", 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--only", choices=["results", "speed"])
    chosen = parser.parse_args()
    met = [chosen.only == "speed" or results(chosen.seeds), chosen.only == "results" or speed()]
    sys.exit(not all(met))
