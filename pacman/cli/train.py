"""`python -m pacman train`"""

from contextlib import nullcontext
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Annotated, Any

from typer import Option

from pacman.cli import options
from pacman.cli.program import json_output, printable, with_progress
from pacman.core import Agent, World
from pacman.training import Result, mean_score, results, win_rate


def train(
    agent_name: options.AgentName = "q-learning",
    layout: options.Layout = "classic",
    training: options.Training = 0,
    games: options.Games = 100,
    ghosts: options.Ghosts = "random",
    settings: options.Settings = None,
    sweeps: options.Sweeps = None,
    step_limit: options.StepLimit = None,
    seed: options.Seed = 0,
    folder: options.AgentsFolder = Path("agents"),
    best: Annotated[bool, Option("--best", help="Also work out the best possible score.")] = False,
    as_json: options.Json = False,
) -> None:
    """Train an agent, then score it on further games."""
    from pacman.catalog import make_agent, make_world, parse_settings
    from pacman.cli.solve import best_score

    with json_output() if as_json else nullcontext() as print_json:
        world = make_world(layout, ghosts=ghosts, step_limit=step_limit, seed=seed)
        agent = make_agent(agent_name, world, parse_settings(settings or []), seed=seed, folder=folder)
        ceiling = {"best_score": best_score(world)[0]} if best else {}

        started = perf_counter()
        agent = ready_to_play(agent, world, sweeps)
        trained = _play(world, agent, training, seed, learning=True)
        scored = _play(world, agent, games, seed, learning=False)
        summary = {
            "rounds": sum(game.rounds for game in trained + scored),
            "seconds": perf_counter() - started,
            "win_rate": win_rate(scored) if scored else None,
            "mean_score": mean_score(scored) if scored else None,
        } | ceiling
        if print_json:
            print_json(summary)
        else:
            print(printable(f"{agent_name} on {world.name}\n{_report(agent, trained, scored, summary)}"))


def ready_to_play(agent: Any, world: World[Any, Any], count: int | None) -> Agent[Any, Any]:
    """A learner as it is, or a planner's plan for the world."""
    from pacman.planning import Plan, is_planner, mdp_of, sweeps

    player: Agent[Any, Any] = agent
    if is_planner(agent):
        mdp = mdp_of(world)
        for values in with_progress(sweeps(agent, mdp, count), count, "Sweeping"):
            player = Plan(agent, mdp, values)
    return player


def _play(
    world: World[Any, Any], agent: Agent[Any, Any], count: int, seed: int, *, learning: bool
) -> list[Result]:
    games = islice(results(world, agent, seed, learning=learning), count)
    return list(with_progress(games, count, "Training" if learning else "Scoring"))


def _report(agent: object, trained: list[Result], scored: list[Result], summary: dict[str, Any]) -> str:
    stride = max(1, -(-len(trained) // 5))
    parts = {
        f"training {first + 1:,}-{min(first + stride, len(trained)):,}": trained[first : first + stride]
        for first in range(0, len(trained), stride)
    }
    if scored:
        parts[f"{len(scored):,} scored"] = scored
    lines = [f"  {'games':<26}{'won':>7}{'mean score':>13}{'mean rounds':>13}"]
    for label, games in parts.items():
        rounds = sum(game.rounds for game in games) / len(games)
        lines.append(f"  {label:<26}{win_rate(games):>7.1%}{mean_score(games):>13,.2f}{rounds:>13,.1f}")
    if "best_score" in summary:
        lines.append(f"  {'best possible':<33}{summary['best_score']:>13,.2f}")
    weights = getattr(agent, "weights", None)
    if isinstance(weights, dict) and 0 < len(weights) <= 20:
        lines += ["  weights", *(f"    {name!s:<31}{weight:>13,.2f}" for name, weight in weights.items())]
    return "\n".join([*lines, f"  {summary['rounds']:,} rounds in {summary['seconds']:.2f} s"])
