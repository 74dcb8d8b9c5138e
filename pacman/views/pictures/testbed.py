"""The ten-armed testbed. Each shape shows what an arm pays, which the agent cannot see. The dots are recent pulls."""

from math import exp

from pacman.views.art.props import lens
from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect
from pacman.views.pictures import Moment, picture_of
from pacman.views.theme import GOLD, GREEN, INK, MUTED, PANEL, RAISED, STONE, YELLOW, blend, brief, figure
from pacman.worlds.testbed import END, Testbed

REACH = 5  # the rewards on show run from minus this to this


@picture_of(Testbed)
def draw(canvas: Canvas, area: Rect, before: Testbed, after: Testbed, moment: Moment) -> None:
    canvas.box(area, PANEL, 10)
    stride = (area.width - 70) / len(after.means)
    up = lens((0, area.centery - 10), (area.height - 70) / (2 * REACH))

    def at(arm: float, reward: float) -> tuple[float, float]:
        return area.left + 55 + (arm + 0.5) * stride, up(0, max(-REACH, min(reward, REACH)))[1]

    for reward in (-4.0, -2.0, 0.0, 2.0, 4.0):
        canvas.line(at(-0.5, reward), at(9.5, reward), RAISED if reward else STONE)
        canvas.text(brief(reward), at(-0.65, reward), 16, MUTED, "midright")
    for arm, mean in enumerate(after.means):
        best = mean == max(after.means)
        bell = [(0.42 * exp(-((n / 5) ** 2) / 2), mean + n / 5) for n in range(-14, 15)]
        outline = [at(arm + side * width, reward) for side in (1, -1) for width, reward in bell[::side]]
        canvas.polygon(outline, blend(PANEL, GREEN if best else STONE, 0.5))
        canvas.line(at(arm - 0.42, mean), at(arm + 0.42, mean), GREEN if best else MUTED, 2)
        label = at(arm, 0)[0], area.bottom - 22
        canvas.text(
            f"{arm} best" if best else str(arm), label, 16, GREEN if best else MUTED, "center", room=stride
        )
    for arm, reward in after.pulls:
        canvas.disc(at(arm, reward), 2.5, INK)
    if after.state == END:
        arm, reward = after.pulls[-1]
        canvas.disc(at(arm, reward), 3 + 6 * moment.share, GOLD)
        canvas.text(figure(reward), at(arm, reward + 0.5), 18, YELLOW, "center", bold=True)
