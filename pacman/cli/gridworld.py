"""`python -m pacman gridworld`"""

import re
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from pacman.cli import options, showing
from pacman.cli.program import complain, json_output, with_progress
from pacman.compass import Cell
from pacman.errors import InputError, require_range

if TYPE_CHECKING:
    from pacman.activities.recipe import Recipe
    from pacman.worlds.gridworld import Gridworld

EPISODES_UNSEEN = 200


def gridworld(
    layout: Annotated[
        str, Option("-l", "--layout", metavar="GRID", help="A built-in grid, or a file.")
    ] = "book",
    agent_name: options.AgentName = "value-iteration",
    sweeps: options.Sweeps = None,
    episodes: Annotated[
        int | None,
        Option(
            "-x",
            "--train",
            min=0,
            max=options.MOST_GAMES,
            help=f"A learner's episodes.  [default: watch each step, or {EPISODES_UNSEEN} with no window]",
        ),
    ] = None,
    discount: Annotated[
        float | None, Option(help="What a reward is worth for each step that it is put off.  [default: 0.9]")
    ] = None,
    noise: Annotated[float, Option(help="The chance that a move slips sideways.")] = 0.2,
    living_reward: Annotated[float, Option(help="What each move pays.")] = 0.0,
    settings: options.Settings = None,
    seed: options.Seed = 0,
    folder: options.AgentsFolder = Path("agents"),
    load: options.Load = None,
    manual: Annotated[
        bool, Option("-m", "--manual", help="Start paused, to steer a learner yourself.")
    ] = False,
    wedges: Annotated[bool, Option("--q-values", help="Start with Q-values on show.")] = False,
    cell: Annotated[str | None, Option(metavar="X,Y", help="Start with this cell's backup on show.")] = None,
    compare: Annotated[
        bool, Option("--compare", help="Plot the error of Monte Carlo, TD and Q-learning.")
    ] = False,
    speed: showing.Speed = 1.0,
    record: showing.Record = None,
    text: showing.Text = False,
    as_json: options.Json = False,
) -> None:
    """Plan or learn on a grid, and see the values."""
    from pacman.activities.recipe import Recipe
    from pacman.catalog import parse_settings
    from pacman.worlds.gridworld import Gridworld

    showing.check_outputs(record, text, as_json, speed)
    chosen = parse_settings(settings or [])
    if load and discount is not None:
        chosen.setdefault("discount", discount)
    discount = chosen.get("discount", 0.9 if discount is None else discount)
    require_range("discount", discount, 0, 1)
    world = Gridworld(layout, noise, living_reward)
    world.suggested = {**world.suggested, "discount": discount}
    recipe, selected = Recipe(agent_name, chosen, seed, folder, load), _cell(cell, world) if cell else None
    if episodes is None and (manual or load):
        episodes = 0
    if episodes is None and (record or text or as_json):
        episodes = EPISODES_UNSEEN

    with json_output(as_json) as print_json:
        if record or not (text or as_json):
            from pacman.activities.lab import Lab
            from pacman.views.screens.lab import LabScreen

            shown: dict[str, Any] = {"wedges": wedges, "compare": compare, "selected": selected}
            lab = Lab(world, recipe, discount, sweeps, episodes, speed, **shown)
            showing.present(LabScreen(lab), record)
        if text or as_json:
            if manual or compare:
                flag = "--manual" if manual else "--compare"
                complain(
                    f"{flag} needs a window. These are only the agent's values, with no steering or plot."
                )
            _print_values(world, _finished_agent(world, recipe, sweeps, episodes or 0), print_json)


def _cell(text: str, world: "Gridworld") -> Cell:
    found, grid = re.fullmatch(r"\(?\s*(\d{1,9})\s*,\s*(\d{1,9})\s*\)?", text), world.grid
    if not (found and int(found[1]) < grid.width and int(found[2]) < grid.height):
        last = f"{grid.width - 1},{grid.height - 1}"
        raise InputError(f"--cell is X,Y, from 0,0 at the bottom left to {last}, but it is {text!r:.40}.")
    return int(found[1]), int(found[2])


def _finished_agent(world: "Gridworld", recipe: "Recipe", sweeps: int | None, episodes: int) -> Any:
    """A plan, or a trained learner."""
    from pacman.activities.values import has_values
    from pacman.cli.sweeping import ready_to_play
    from pacman.planning import Plan
    from pacman.training import results

    agent = ready_to_play(recipe.build(world), world, sweeps)
    if not has_values(agent):
        raise InputError(f"{recipe.name} has no values to print: it has neither `q_value` nor `state_value`.")
    if not isinstance(agent, Plan):
        games = islice(results(world, agent, recipe.seed, learning=True), episodes)
        for _ in with_progress(games, episodes, "Training"):
            pass
    return agent


def _print_values(world: "Gridworld", agent: Any, print_json: Any) -> None:
    from pacman.activities.values import as_rows, learned_values, planned_values
    from pacman.planning import Plan

    planned = isinstance(agent, Plan)
    if print_json:
        values = planned_values(world, agent.values) if planned else learned_values(world, agent)
        print_json({"values": as_rows(world.grid, values)})
    else:
        from pacman.activities.sheet import learner_sheet, plan_sheet
        from pacman.views.text import print_text, sheet_text

        print_text(sheet_text(plan_sheet(world, agent) if planned else learner_sheet(world, agent)))
