"""Planning with a progress bar, for the commands that take a planner or a learner alike."""

from typing import Any

from pacman.cli.program import complain, with_progress
from pacman.core import Agent, World
from pacman.planning import MAX_SWEEPS, UNSETTLED, Plan, check_sweep_count, is_planner, mdp_of, sweeps


def ready_to_play(agent: Any, world: World[Any, Any], count: int | None) -> Agent[Any, Any]:
    """A learner as it is, or a planner's plan for the world."""
    check_sweep_count(count, agent)
    player: Agent[Any, Any] = agent
    if is_planner(agent):
        mdp = mdp_of(world)
        for done, values in enumerate(with_progress(sweeps(agent, mdp, count), count, "Sweeping")):
            player = Plan(agent, mdp, values)
            if count is None and done == MAX_SWEEPS:
                complain(UNSETTLED)
    return player
