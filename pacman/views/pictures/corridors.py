"""The worlds that are a row of places."""

from collections.abc import Sequence

from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect, between, columns
from pacman.views.pictures import Moment, picture_of
from pacman.views.theme import BAD, GOLD, GOOD, INK, MUTED, PANEL, RAISED, Colour, blend, figure
from pacman.worlds.corridors import MaxBias, RandomWalk, ShortCorridor

Place = tuple[str, Colour]  # its label, and its colour
PRIZE, PENALTY = blend(PANEL, GOOD, 0.5), blend(PANEL, BAD, 0.5)


def _row(canvas: Canvas, area: Rect, places: Sequence[Place], walker: float, caption: str) -> None:
    """`walker` counts places from the left, and is a fraction on the way between two."""
    canvas.box(area, PANEL, 10)
    side = min((area.width - 30) / len(places), area.height / 2.6)
    row = Rect.around(area.center, side * len(places), side * 0.94)
    cells = columns(row, len(places), side * 0.06)
    for cell, (label, colour) in zip(cells, places):
        canvas.box(cell, colour, side * 0.1)
        canvas.text(label, (cell.centerx, cell.bottom + 18), min(18, side / 2), INK, "center", room=side)
    x = between(cells[0].centerx, cells[-1].centerx, walker / (len(places) - 1))
    canvas.disc((x, row.centery), side * 0.27, GOLD)
    canvas.text(caption, (area.centerx, row.top - 30), 18, MUTED, "center", room=area.width - 20)


@picture_of(MaxBias)
def draw_max_bias(canvas: Canvas, area: Rect, before: MaxBias, after: MaxBias, moment: Moment) -> None:
    order = ("end", "B", "A", "home")
    bet = (f"paid {figure(after.paid)}", PRIZE if after.paid > 0 else PENALTY)
    places = [
        bet if after.state == "end" else ("pays ?", PENALTY),
        ("B", RAISED),
        ("A", RAISED),
        ("pays 0", PRIZE),
    ]
    walker = between(order.index(before.state), order.index(after.state), moment.share)
    _row(canvas, area, places, walker, "Each of the ten bets in B loses 0.1 on average")


@picture_of(RandomWalk)
def draw_walk(canvas: Canvas, area: Rect, before: RandomWalk, after: RandomWalk, moment: Moment) -> None:
    places = [("−1", PENALTY), *((str(state), RAISED) for state in range(1, after.last)), ("+1", PRIZE)]
    _row(canvas, area, places, between(before.state, after.state, moment.share), "Only the two ends pay")


@picture_of(ShortCorridor)
def draw_corridor(
    canvas: Canvas, area: Rect, before: ShortCorridor, after: ShortCorridor, moment: Moment
) -> None:
    places = [("start", RAISED), ("swapped", PENALTY), ("", RAISED), ("goal", PRIZE)]
    walker = between(before.cell, after.cell, moment.share)
    _row(canvas, area, places, walker, f"Step {after.steps}. The agent cannot tell which cell it is in")
