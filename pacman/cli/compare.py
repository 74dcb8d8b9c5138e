"""`python -m pacman compare`"""

from contextlib import closing
from itertools import count, product
from pathlib import Path
from typing import Annotated

from typer import Option

from pacman.cli import options
from pacman.cli.program import complain, json_output, printable, with_progress
from pacman.errors import InputError

Agents = Annotated[
    list[str],
    Option("-p", "--agent", metavar="AGENT", help="Such as linear-q or linear-q,features=mine. Repeatable."),
]
Varied = Annotated[
    list[str] | None, Option("--vary", metavar="KEY=A,B,...", help="Try each value of a setting. Repeatable.")
]
Plot = Annotated[
    Path | None,
    Option(metavar="FILE", help="The curves, as .png, .svg or .pdf.  [default: a new compare.png]"),
]


def compare(
    agents: Agents,
    layout: options.Layout = "classic",
    training: options.Training = 100,
    games: options.Games = 100,
    ghosts: options.Ghosts = "random",
    settings: options.Settings = None,
    varied: Varied = None,
    sweeps: options.Sweeps = None,
    step_limit: options.StepLimit = None,
    seeds: Annotated[int, Option(min=1, max=1_000, help="Runs of each, with seeds from --seed on.")] = 5,
    seed: options.Seed = 0,
    folder: options.AgentsFolder = Path("agents"),
    plot: Plot = None,
    workers: Annotated[int | None, Option("-j", "--workers", min=1, help="[default: one a core]")] = None,
    as_json: options.Json = False,
) -> None:
    """Train several agents or settings over several seeds, and show which is better."""
    from pacman.catalog import agent_class, make_world
    from pacman.comparing.curves import curve
    from pacman.comparing.entrants import list_entrants
    from pacman.comparing.runs import Conditions, Figures, run_all
    from pacman.comparing.summary import diverged_seeds, summary, table
    from pacman.planning import check_sweep_count
    from pacman.views.curves import check_picture_path, draw_curves

    with json_output(as_json) as print_json:
        world = make_world(layout, ghosts=ghosts, step_limit=step_limit, seed=seed)
        entrants = list_entrants(agents, settings or [], varied or [], world, folder)
        check_sweep_count(sweeps, *(agent_class(entrant.agent, folder) for entrant in entrants))
        if not (training or games):
            raise InputError("There is nothing to compare with -x 0 and -n 0.")
        if plot and not training:
            raise InputError("A learning curve needs training games. Ask for some with -x GAMES.")
        if plot:
            check_picture_path(plot)

        jobs = list(product(entrants, range(seed, seed + seeds)))
        conditions = Conditions(layout, ghosts, step_limit, training, games, sweeps, folder)
        runs: dict[str, dict[int, Figures]] = {entrant.label: {} for entrant in entrants}
        with closing(run_all(jobs, conditions, workers)) as finished:
            for run, (entrant, run_seed) in zip(with_progress(finished, len(jobs), "Comparing"), jobs):
                runs[entrant.label][run_seed] = run
        rows = [summary(entrant, runs[entrant.label]) for entrant in entrants]

        place = layout if layout.lower().startswith("random") else world.name  # a new maze for each seed
        title = f"{place}, {seeds} seeds" if seeds > 1 else f"{place}, 1 seed"
        if print_json:
            print_json({"world": place, "agents": rows})
        else:
            print(printable(f"{title}: {training:,} training games, then {games:,} scored\n{table(rows)}"))
        sound = {
            label: list(by_seed.values()) for label, by_seed in runs.items() if not diverged_seeds(by_seed)
        }
        for label in [label for label in runs if label not in sound]:
            complain(f"{label}: {next(run.diverged for run in runs[label].values() if run.diverged)}")
        if sound and training and (plot or not as_json):
            plot = plot or _unused_name()
            draw_curves({label: curve([run.trained for run in sound[label]]) for label in sound}, plot, title)
            print(printable(f"  The learning curves are in {plot}"))


def _unused_name() -> Path:
    names = (Path("compare.png" if n == 1 else f"compare-{n}.png") for n in count(1))
    return next(name for name in names if not name.exists())
