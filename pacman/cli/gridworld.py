"""`python -m pacman gridworld`"""

from itertools import islice
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from pacman.cli import options
from pacman.cli.program import json_output, with_progress
from pacman.errors import InputError, require_range

EPISODES_UNSEEN = 200


def gridworld(
    layout: Annotated[
        str, Option("-l", "--layout", metavar="GRID", help="A built-in grid, or a file.")
    ] = "book",
    agent_name: options.AgentName = "value-iteration",
    sweeps: options.Sweeps = None,
    episodes: Annotated[int, Option("-x", "--train", min=0)] = EPISODES_UNSEEN,
    discount: Annotated[float, Option(help="What a reward is worth for each step that it is put off.")] = 0.9,
    noise: Annotated[float, Option(help="The chance that a move slips sideways.")] = 0.2,
    living_reward: Annotated[float, Option(help="What each move pays.")] = 0.0,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    folder: options.AgentsFolder = Path("agents"),
    as_json: options.Json = False,
) -> None:
    """Plan or learn on a grid, and see the values."""
    from pacman.catalog import make_agent, parse_settings
    from pacman.cli.train import ready_to_play
    from pacman.planning import is_planner
    from pacman.training import results
    from pacman.views.models.values import as_rows, has_values, learned_values, planned_values
    from pacman.worlds.gridworld import Gridworld

    require_range("discount", discount, 0, 1)
    world = Gridworld(layout, noise, living_reward)
    world.suggested = {**world.suggested, "discount": discount}
    with json_output() as print_json:
        agent: Any = make_agent(agent_name, world, parse_settings(settings or []), seed=seed, folder=folder)
        if is_planner(agent):
            agent = ready_to_play(agent, world, sweeps)
            values = planned_values(world, agent.values)
        elif has_values(agent):
            list(
                with_progress(
                    islice(results(world, agent, seed, learning=True), episodes), episodes, "Training"
                )
            )
            values = learned_values(world, agent)
        else:
            raise InputError(f"{agent_name} has no values to show.")
        print_json({"values": as_rows(world.grid, values)})
