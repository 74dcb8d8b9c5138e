"""Learning curves with confidence bands, as a picture."""

from collections.abc import Mapping, Sequence
from functools import partial
from importlib import import_module
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pacman._internal.outputs import PICTURE, SIGNATURE, replacing, require_writable
from pacman.comparing.curves import POINTS, Curve, curve
from pacman.errors import InputError
from pacman.training import Result, in_parts
from pacman.views import theme

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Okabe and Ito's colours, which colour-blind people can tell apart. Markers and dashes differ as well.
COLOURS = (theme.SKY, theme.VERMILION, theme.GREEN, theme.PINK, theme.YELLOW, theme.STONE, theme.INK)
LABELS = {"mean_score": "mean score while training", "error": "root mean square error of the values"}
MARKERS = "os^Dv"
DASHES = ("-", "--", ":", "-.")
SUFFIXES = (".png", ".svg", ".pdf")

Runs = Sequence[Result] | Sequence[Sequence[Result]]  # what `train` returned, or a list of that, one a seed


def plot_curves(runs: Runs | Mapping[str, Runs], path: Path | str | None = None, title: str = "") -> "Figure":
    """Plot what `train` returned, or several such under their labels. A list of runs gets a band."""
    curves = {}
    for label, given in (runs if isinstance(runs, Mapping) else {"": runs}).items():
        seeds: Sequence[Any] = [given] if not given or isinstance(given[0], Result) else given
        if not seeds[0] or any(len(games) != len(seeds[0]) for games in seeds):
            raise InputError("A curve needs at least one game, and the same number of games for every seed.")
        curves[label] = curve([in_parts(games, len(games), POINTS) for games in seeds])
    return draw_curves(curves, Path(path) if path else None, title)


def draw_curves(
    curves: Mapping[str, Curve], path: Path | None, title: str, measure: str = "mean_score"
) -> "Figure":
    figure = _figure(curves, title, LABELS[measure])
    vars(figure)["_repr_png_"] = partial(_png, figure)  # a notebook draws no figure until pyplot is in use
    if path:
        check_picture_path(path)
        with replacing(path, PICTURE) as draft:
            figure.savefig(draft, metadata={"Creator": SIGNATURE})
    return figure


def _code(colour: theme.Colour) -> str:
    """Plots are for reports, so they are always on white."""
    return f"#{bytes(colour.light).hex()}"


def _png(figure: "Figure") -> bytes:
    figure.savefig(data := BytesIO(), format="png", dpi=90)
    return data.getvalue()


def _figure(curves: Mapping[str, Curve], title: str, label: str) -> "Figure":
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator, StrMethodFormatter

    figure = Figure(figsize=(8, 4.6 + 0.12 * len(curves)), dpi=150, layout="constrained")
    axes = figure.add_subplot()
    lines, banded = [], False
    for n, (games, scores) in enumerate(curves.values()):
        colour, marker = _code(COLOURS[n % len(COLOURS)]), MARKERS[n % len(MARKERS)]
        dash = DASHES[n // len(COLOURS) % len(DASHES)]
        means = [score.mean for score in scores]
        every = min(n % 5, len(games) - 1), 5
        lines += axes.plot(
            games, means, color=colour, marker=marker, linestyle=dash, markevery=every, markersize=5
        )
        if bands := [(mean - margin, mean + margin) for mean, margin in scores if margin is not None]:
            low, high = zip(*bands)
            axes.fill_between(games, low, high, color=colour, alpha=0.16, linewidth=0)
            banded = True
    axes.set_title(title, loc="left", fontweight="bold", parse_math=False)
    if banded:
        axes.set_title("bands: 95% confidence", loc="right", fontsize="small", color=_code(theme.MUTED))
    axes.set(xlabel="training games", ylabel=label, xlim=(0, None))
    axes.xaxis.set(major_locator=MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
    axes.xaxis.set(major_formatter=StrMethodFormatter("{x:,.0f}"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(alpha=0.12)
    if any(curves):
        columns = 2 if max(map(len, curves)) < 45 else 1
        legend = figure.legend(lines, list(curves), loc="outside lower center", ncols=columns, frameon=False)
        for text in legend.get_texts():
            text.set_parse_math(False)
    return figure


def check_picture_path(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"A plot is a file whose name ends in {' or '.join(SUFFIXES)}, but this is {path}.")
    require_writable(path, PICTURE)
    import_module("matplotlib")  # if it is missing, say so before the work
