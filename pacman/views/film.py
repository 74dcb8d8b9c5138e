"""A game as an animated PNG, which plays in any notebook with no script."""

from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image

from pacman.views.canvas import Medium, Size
from pacman.views.desktop.recording import FRAME_SECONDS, LAST_FRAME_MILLISECONDS, theme_palette
from pacman.views.desktop.surface import PygameSurface, rgb
from pacman.views.geometry import Rect
from pacman.views.pictures import Moment, draw_world
from pacman.views.theme import MUTED, score_figure

MOST_FRAMES = 240
CAPTION_HEIGHT = 28


class Shot(NamedTuple):
    """How a game stands after a step."""

    world: Any  # a snapshot
    action: Any = None
    steps: int = 0
    score: float = 0.0


def film(shots: Iterable[Shot], size: Size, steps_a_second: float, light: bool = False) -> bytes:
    """A long game becomes a faster film, and not a larger one."""
    kept = _thinned(shots)
    a_step = max(1, min(round(1 / steps_a_second / FRAME_SECONDS), MOST_FRAMES // len(kept)))
    first, *others = _frames(kept, a_step, size, light)
    durations = [round(1000 * FRAME_SECONDS)] * len(others) + [LAST_FRAME_MILLISECONDS]
    first.save(data := BytesIO(), "PNG", save_all=True, append_images=others, duration=durations)
    return data.getvalue()


def _thinned(shots: Iterable[Shot]) -> list[Shot]:
    """At most MOST_FRAMES, evenly spread, with the first and the last."""
    kept: list[Shot] = []
    stride = 1
    for shot in shots:
        if kept and kept[-1].steps % stride:
            kept.pop()
        if len(kept) == MOST_FRAMES:
            kept, stride = kept[::2], 2 * stride
        kept.append(shot)
    return kept


def _frames(shots: list[Shot], a_step: int, size: Size, light: bool) -> Iterator[Image.Image]:
    width, height = size
    whole, palette = (width, height + CAPTION_HEIGHT), theme_palette(light)
    for before, after in zip([shots[0], *shots], shots):
        for frame in range(1, a_step + 1):
            canvas = Medium(PygameSurface, light).layer(whole)
            moment = Moment(frame / a_step, after.action)
            draw_world(canvas, Rect(0, 0, width, height), before.world, after.world, moment)
            caption = f"step {after.steps:,}     score {score_figure(after.score)}"
            canvas.text(caption, (8, height + CAPTION_HEIGHT / 2), 16, MUTED, room=width - 16)
            picture = Image.frombytes("RGB", whole, rgb(canvas.surface))
            yield picture.quantize(palette=palette, dither=Image.Dither.NONE)
