"""`python -m pacman train`"""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from pacman.cli import options
from pacman.cli.program import json_output, printable, with_progress
from pacman.comparing.tally import Tally, in_parts, tally
from pacman.core import Agent, World
from pacman.errors import InputError
from pacman.student_code.sanity_checks import check_estimates
from pacman.training import Result, results

if TYPE_CHECKING:
    from pacman.saving import Saver

REPORT_ROWS = 5
MOST_WEIGHTS_SHOWN = 20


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
    load: options.Load = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Save the agent once it has trained.")] = None,
    best: Annotated[bool, Option("--best", help="Also work out the best possible score.")] = False,
    as_json: options.Json = False,
) -> None:
    """Train an agent, then score it on further games."""
    from pacman.catalog import make_agent, make_world, parse_settings
    from pacman.cli.solve import best_score
    from pacman.cli.sweeping import ready_to_play
    from pacman.planning import is_planner

    with json_output(as_json) as print_json:
        world = make_world(layout, ghosts=ghosts, step_limit=step_limit, seed=seed)
        chosen, earlier, saver = parse_settings(settings or []), 0, None
        if load:
            from pacman.saving import resume

            agent, chosen, earlier = resume(load, agent_name, world, chosen, seed=seed, folder=folder)
        else:
            agent = make_agent(agent_name, world, chosen, seed=seed, folder=folder)
        if sweeps is not None and not is_planner(agent):
            raise InputError(
                "-i counts the sweeps of a planner that has yet to plan. A learner takes -x GAMES."
            )
        if save:
            from pacman.saving import Saver

            saver = Saver(save, world, chosen, partial(make_agent, agent_name, world, chosen, folder=folder))
            saver.try_out(agent, earlier)
        ceiling = {"best_score": best_score(world)[0]} if best else {}

        started = perf_counter()
        agent = ready_to_play(agent, world, sweeps)
        practice = _play(world, agent, training, seed + earlier, learning=True)  # not the earlier games again
        trained = in_parts(
            _trying(saver, agent, practice, earlier) if saver else practice, training, REPORT_ROWS
        )
        if saver:
            paused = perf_counter()
            saver.save(agent, earlier + training)
            started += perf_counter() - paused
        scored = tally(_play(world, agent, games, seed, learning=False))
        summary = {
            "rounds": sum(part.rounds for part in [*trained, scored]),
            "seconds": perf_counter() - started,
            "win_rate": scored.win_rate if games else None,
            "mean_score": scored.mean_score if games else None,
        } | ceiling
        if training or games:
            check_estimates(world, agent)
        if print_json:
            print_json(summary)
        else:
            lines = [f"{agent_name} on {world.name}", *_report(agent, earlier, trained, scored, summary)]
            print(printable("\n  ".join([*lines, f"saved in {save}"] if save else lines)))


def _play(
    world: World[Any, Any], agent: Agent[Any, Any], count: int, seed: int, *, learning: bool
) -> Iterator[Result]:
    games = islice(results(world, agent, seed, learning=learning), count)
    return with_progress(games, count, "Training" if learning else "Scoring")


def _trying(saver: "Saver", agent: object, games: Iterable[Result], earlier: int) -> Iterator[Result]:
    for count, game in enumerate(games, start=earlier + 1):
        saver.try_out(agent, count)
        yield game


def _report(
    agent: object, done: int, trained: list[Tally], scored: Tally, summary: dict[str, Any]
) -> list[str]:
    parts = {}
    for part in trained:
        parts[f"training {done + 1:,}" + f"-{done + part.games:,}" * (part.games > 1)] = part
        done += part.games
    if scored.games:
        parts[f"{scored.games:,} scored"] = scored
    lines = [f"{'games':<26}{'won':>7}{'mean score':>13}{'mean rounds':>13}"]
    for label, part in parts.items():
        lines.append(
            f"{label:<26}{part.win_rate:>7.1%}{part.mean_score:>13,.2f}{part.rounds / part.games:>13,.1f}"
        )
    if "best_score" in summary:
        lines.append(f"{'best possible':<33}{summary['best_score']:>13,.2f}")
    weights = getattr(agent, "weights", None)
    if isinstance(weights, dict) and 0 < len(weights) <= MOST_WEIGHTS_SHOWN:
        numbers = {name: weight for name, weight in weights.items() if isinstance(weight, int | float)}
        lines += ["weights", *(f"  {name!s:<31}{weight:>13,.2f}" for name, weight in numbers.items())]
    return [*lines, f"{summary['rounds']:,} rounds in {summary['seconds']:.2f} s"]
