"""`python -m pacman compare`"""

from collections.abc import Sequence
from contextlib import closing, nullcontext
from itertools import count, product
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from pacman.cli import options
from pacman.cli.program import complain, json_output, printable, with_progress
from pacman.errors import InputError, unknown_name

if TYPE_CHECKING:
    from pacman.comparing import Entrant, Run
    from pacman.core import World

MOST_ENTRANTS = 64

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
    from pacman.catalog import make_world
    from pacman.comparing import Conditions, run_all
    from pacman.curves import curve
    from pacman.views.curves import check_picture_path, draw_curves

    with json_output() if as_json else nullcontext() as print_json:
        world = make_world(layout, ghosts=ghosts, step_limit=step_limit, seed=seed)
        entrants = _entrants(agents, settings or [], varied or [], world, folder)
        if not (training or games):
            raise InputError("There is nothing to compare with -x 0 and -n 0.")
        if plot and not training:
            raise InputError("A learning curve needs training games. Ask for some with -x GAMES.")
        if plot:
            check_picture_path(plot)

        jobs = list(product(entrants, range(seed, seed + seeds)))
        conditions = Conditions(layout, ghosts, step_limit, training, games, sweeps, folder)
        runs: dict[str, dict[int, Run]] = {entrant.label: {} for entrant in entrants}
        with closing(run_all(jobs, conditions, workers)) as finished:
            for run, (entrant, run_seed) in zip(with_progress(finished, len(jobs), "Comparing"), jobs):
                runs[entrant.label][run_seed] = run
        rows = [_summary(entrant, runs[entrant.label]) for entrant in entrants]

        place = layout if layout.lower().startswith("random") else world.name  # a new maze for each seed
        title = f"{place}, {seeds} seed{'s' * (seeds > 1)}"
        if print_json:
            print_json({"world": place, "agents": rows})
        else:
            print(printable(f"{title}: {training:,} training games, then {games:,} scored\n{_table(rows)}"))
        sound = {label: list(by_seed.values()) for label, by_seed in runs.items() if not _diverged(by_seed)}
        for label in [label for label in runs if label not in sound]:
            complain(f"{label}: {next(run.diverged for run in runs[label].values() if run.diverged)}")
        if sound and training and (plot or not as_json):
            plot = plot or _unused_name()
            draw_curves({label: curve([run.trained for run in sound[label]]) for label in sound}, plot, title)
            print(printable(f"  The learning curves are in {plot}"))


def _entrants(
    agents: Sequence[str],
    shared: Sequence[str],
    varied: Sequence[str],
    world: "World[Any, Any]",
    folder: Path,
) -> list["Entrant"]:
    """Each agent with each combination of the varied values. A setting goes to the agents that have it."""
    from pacman.catalog import agent_class, make_agent, parse_settings, settings_of
    from pacman.catalog.settings import parse_choices, split_settings
    from pacman.comparing import Entrant

    common, choices = parse_settings(shared), parse_choices(varied)
    named = [split_settings(text) for text in agents]
    settable = {name: settings_of(agent_class(name, folder)) for name, _ in named}
    known = dict.fromkeys(key for keys in settable.values() for key in keys)
    for key in common | choices:
        if key not in known:
            raise unknown_name("setting of these agents", key, known)

    entrants: dict[str, Entrant] = {}
    for name, own in named:
        keys = [key for key in choices if key in settable[name] and key not in own]
        for values in product(*(choices[key] for key in keys)):
            particular = own | dict(zip(keys, values))
            label = name + "".join(f",{key}={value}" for key, value in particular.items())
            chosen = {key: value for key, value in common.items() if key in settable[name]} | particular
            make_agent(name, world, chosen, folder=folder)  # a bad setting is better found now
            entrants[label] = Entrant(label, name, chosen)
            if len(entrants) > MOST_ENTRANTS:
                raise InputError(f"That is more than the limit of {MOST_ENTRANTS} agents and settings.")
    return list(entrants.values())


def _diverged(runs: dict[int, "Run"]) -> list[int]:
    return [seed for seed, run in runs.items() if run.diverged]


def _summary(entrant: "Entrant", runs: dict[int, "Run"]) -> dict[str, Any]:
    """If any seed diverged there are no means, for those of the other seeds would flatter the setting."""
    from pacman.curves import curve, estimate

    row: dict[str, Any] = entrant._asdict() | {"diverged": _diverged(runs)}
    row |= dict.fromkeys(("win_rate", "mean_score", "seconds", "curve"))
    row["runs"] = [
        {
            "seed": seed,
            "rounds": sum(part.rounds for part in [*run.trained, run.scored]),
            "seconds": run.seconds,
            "win_rate": run.scored.win_rate if run.scored.games else None,
            "mean_score": run.scored.mean_score if run.scored.games else None,
        }
        for seed, run in runs.items()
        if not run.diverged
    ]
    if not row["diverged"]:
        for measure in ("win_rate", "mean_score", "seconds"):
            if row["runs"][0][measure] is not None:
                row[measure] = estimate([run[measure] for run in row["runs"]])._asdict()
        points = zip(*curve([run.trained for run in runs.values()]))
        row["curve"] = [{"games": games, **score._asdict()} for games, score in points]
    return row


def _table(rows: Sequence[dict[str, Any]]) -> str:
    def cell(value: dict[str, Any] | None, style: str) -> str:
        figures = [figure for figure in (value or {}).values() if figure is not None]
        return " ± ".join(format(figure, style) for figure in figures) or "-"

    width = max(len("agent"), *(len(row["label"]) for row in rows))
    lines = [f"{'agent':<{width}}{'won':>18}{'mean score':>23}{'seconds a run':>15}"]
    for row in rows:
        if row["diverged"]:
            figures = f"   diverged with {len(row['diverged'])} of the seeds"
        else:
            won, score = cell(row["win_rate"], ".1%"), cell(row["mean_score"], ",.2f")
            figures = f"{won:>18}{score:>23}{row['seconds']['mean']:>15.2f}"
        lines.append(f"{row['label']:<{width}}{figures}")
    if any(" ± " in line for line in lines):
        lines.append("± gives the 95% confidence interval of the mean over seeds.")
    return "\n".join(f"  {line}" for line in lines)


def _unused_name() -> Path:
    names = (Path("compare.png" if n == 1 else f"compare-{n}.png") for n in count(1))
    return next(name for name in names if not name.exists())
