"""A world with no picture here: its own if it has one, and otherwise its state in words."""

from typing import Any

from pacman.views.canvas import Canvas
from pacman.views.geometry import Rect
from pacman.views.pictures import Moment, picture_of


@picture_of(object)
def draw(canvas: Canvas, area: Rect, before: Any, after: Any, moment: Moment) -> None:
    world = after if moment.share > 0.5 else before
    if getattr(world, "image", None) is None:
        canvas.text(f"State: {world.state!r}", area.center, 26, anchor="center", room=area.width)
        return
    height, width, _ = world.image.shape
    zoom = min(area.width / width, area.height / height) * canvas.scale
    picture = canvas.medium.kind.from_rgb((width, height), world.image.tobytes())
    canvas.stamp(picture.resized((round(width * zoom), round(height * zoom)), smooth=True), area.center)
