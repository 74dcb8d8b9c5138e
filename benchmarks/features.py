"""How well and how fast `linear-q` plays with an extractor, over many seeds.

    python benchmarks/features.py [MAZE]... [-g random|chase] [--features mine] [--seeds 10] [-x 300] [-n 1000]

A maze is a built-in name or a path. Each run is the one that `python -m pacman train --seed N` makes. With
--wins or --score, the exit status is 1 if any seed falls short of it.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean
from time import process_time

ROOT = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(ROOT))


def run(options: argparse.Namespace, maze: str, seed: int) -> tuple[float, float, float]:
    """The win rate, the mean score, and the rounds in a second of CPU time, training included."""
    from pacman.catalog import make_agent, make_world
    from pacman.training import evaluate, mean_score, train, win_rate

    world = make_world(maze, ghosts=options.ghosts, seed=seed)
    agent = make_agent("linear-q", world, {"features": options.features}, seed=seed, folder=ROOT / "agents")
    started = process_time()
    lessons, games = train(world, agent, options.x, seed), evaluate(world, agent, options.n, seed)
    rounds = sum(game.rounds for game in lessons + games)
    return win_rate(games), mean_score(games), rounds / (process_time() - started)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("mazes", nargs="*", default=["classic", "arcade", "random"])
    parser.add_argument("-g", "--ghosts", choices=["random", "chase"], default="random")
    parser.add_argument("--features", default="mine")
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("-x", type=int, default=300, help="training games")
    parser.add_argument("-n", type=int, default=1000, help="scored games")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    parser.add_argument("--wins", type=float, default=0.0, help="the win rate to reach, from 0 to 1")
    parser.add_argument("--score", type=float, default=float("-inf"), help="the mean score to reach")
    options = parser.parse_args()

    missed = 0
    with ProcessPoolExecutor(options.jobs) as pool:
        for maze in options.mazes:
            wins, scores, speeds = zip(*pool.map(partial(run, options, maze), range(options.seeds)))
            short = sum(rate < options.wins or score < options.score for rate, score in zip(wins, scores))
            missed += short
            print(
                f"{Path(maze).stem}, {options.ghosts} ghosts, {options.seeds} seeds: "
                f"wins {fmean(wins):.1%} ({min(wins):.1%} to {max(wins):.1%}), "
                f"score {fmean(scores):,.0f} ({min(scores):,.0f} to {max(scores):,.0f}), "
                f"{fmean(speeds):,.0f} rounds/s" + f"; {short} fell short" * bool(short),
                flush=True,
            )
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
