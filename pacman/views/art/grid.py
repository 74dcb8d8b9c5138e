"""A gridworld with its values, arrows or Q wedges. A grid too large for those becomes a heat map."""

from collections.abc import Mapping
from functools import lru_cache

from pacman.activities.sheet import Sheet, is_detailed
from pacman.compass import DIRECTIONS, EAST, VECTORS, Cell
from pacman.views.art import sprites
from pacman.views.art.maze import Placing
from pacman.views.canvas import Canvas, Medium, Surface
from pacman.views.geometry import Point, Rect, between
from pacman.views.theme import BACKGROUND, INK, MUTED, STONE, YELLOW, blend, brief, figure, value_colour
from pacman.worlds.grid import OPEN, WALL
from pacman.worlds.gridworld import GridState

LARGEST_CELL = 190  # points
ROOM_FOR_A_TILE, ROOM_FOR_A_VALUE, ROOM_FOR_Q_VALUES = 14, 38, 84


def draw_grid(canvas: Canvas, area: Rect, sheet: Sheet, *, wedges: bool = False) -> Placing:
    grid = sheet.grid
    pixels = min(area.width / grid.width, area.height / grid.height, LARGEST_CELL) * canvas.scale
    pixels = int(pixels) if pixels > 6 else pixels
    cell = pixels / canvas.scale
    placing = Placing(Rect.around(area.center, grid.width * cell, grid.height * cell), cell)
    canvas.stamp(_picture(canvas.medium, sheet, pixels, canvas.scale, wedges), area.center)
    for marked in sheet.marked:
        outline_cell(canvas, placing, marked, 1.5)
    return placing


def draw_scale(canvas: Canvas, area: Rect, sheet: Sheet) -> None:
    """What the colours mean."""
    low, high = sheet.limits
    bar = Rect.around(area.center, 14, min(area.height - 48, 180))
    for n in range(-15, 15):
        band = Rect(bar.left, bar.centery + n * bar.height / 30, bar.width, bar.height / 30)
        canvas.box(band, value_colour(-(n + 0.5) / 15, -1, 1))
    canvas.text(figure(high, 1), (bar.centerx, bar.top - 12), 13, MUTED, "center", room=area.width)
    canvas.text("0", (bar.right + 5, bar.centery), 13, MUTED)
    canvas.text(figure(low, 1), (bar.centerx, bar.bottom + 12), 13, MUTED, "center", room=area.width)


def cell_at(placing: Placing, point: Point) -> Cell:
    x, y = point[0] - placing.area.left, placing.area.bottom - point[1]
    return int(x // placing.cell), int(y // placing.cell)


def outline_cell(canvas: Canvas, placing: Placing, cell: Cell, width: float = 4) -> None:
    side = max(placing.cell, 8)
    square = Rect.around(placing.centre(cell), side, side)
    canvas.box(square, YELLOW, side * 0.08, min(width, side / 6))


def draw_walker(
    canvas: Canvas, placing: Placing, before: GridState, after: GridState, phase: float, heading: object
) -> None:
    """Pacman on his way between two cells, or shrinking away through an exit. He keeps clear of the numbers."""
    if isinstance(before, str):
        return
    share, size = min(phase, 1.0), max(placing.cell * 0.3, 14)
    end, size = (before, size * round(1 - share, 1)) if isinstance(after, str) else (after, size)
    x, y = placing.centre((between(before[0], end[0], share) + 0.3, between(before[1], end[1], share) + 0.3))
    if placing.cell < ROOM_FOR_A_VALUE:
        x, y = x - 0.3 * placing.cell, y + 0.3 * placing.cell
    if size * canvas.scale >= 2:
        facing = str(heading) if heading in DIRECTIONS else EAST
        canvas.stamp(sprites.pacman_sprite(canvas.medium, round(size * canvas.scale), facing, 3), (x, y))


@lru_cache(maxsize=4)
def _picture(medium: Medium, sheet: Sheet, pixels: float, scale: float, wedges: bool) -> Surface:
    grid, side = sheet.grid, pixels / scale
    size = max(1, round(grid.width * pixels)), max(1, round(grid.height * pixels))
    if side < ROOM_FOR_A_TILE or not is_detailed(grid):
        from pacman.views.art.heat_map import heat_map  # only this needs numpy

        return heat_map(medium, sheet).resized(size, smooth=pixels < 1)
    canvas = medium.layer(size, scale)
    values = {} if sheet.values is None else dict(zip(grid.cells(), sheet.values))
    for y in range(grid.height):
        for x in range(grid.width):
            square = Rect(x * side, (grid.height - 1 - y) * side, side, side)
            square = square.inflate(-max(side * 0.04, 1.5), -max(side * 0.04, 1.5))
            _draw_cell(canvas, square, sheet, (x, y), values.get((x, y)), wedges)
    return canvas.surface


def _draw_cell(
    canvas: Canvas, square: Rect, sheet: Sheet, cell: Cell, value: float | None, wedges: bool
) -> None:
    tile, side = sheet.grid.tile(cell), square.width
    if tile == WALL:
        canvas.box(square, STONE, side * 0.07)
        return
    if wedges and tile == OPEN and cell in sheet.q:
        _draw_wedges(canvas, square, sheet.q[cell], sheet, cell)
    else:
        shown = tile if value is None and not isinstance(tile, str) else value
        canvas.box(square, value_colour(shown or 0.0, *sheet.limits), side * 0.07)
        if shown is not None and side >= ROOM_FOR_A_VALUE:
            words = brief(shown) if value is None else figure(shown)
            canvas.text(words, square.center, max(side * 0.2, 13), INK, "center", bold=True, room=side * 0.76)
        for action in sheet.arrows.get(cell, ()):
            if action in DIRECTIONS:
                _draw_arrow(canvas, square, action)
    if not isinstance(tile, str):
        rim = blend(value_colour(tile, *sheet.limits), INK, 0.6)
        canvas.box(square.inflate(-side * 0.1, -side * 0.1), rim, side * 0.05, max(side * 0.016, 1))
        if side >= 1.6 * ROOM_FOR_A_VALUE:
            label = "exit" if value is None else f"exit {brief(tile)}"
            at = square.centerx, square.bottom - side * 0.2
            canvas.text(label, at, max(side * 0.11, 11), INK, "center", room=side * 0.8)
    elif cell == sheet.grid.start and side >= ROOM_FOR_A_VALUE and not wedges:
        label = "start" if side >= ROOM_FOR_Q_VALUES else "S"
        at = square.left + side * 0.06, square.bottom - side * 0.04
        canvas.text(label, at, max(side * 0.1, 10), blend(MUTED, INK, 0.6), "bottomleft")


def _draw_arrow(canvas: Canvas, square: Rect, action: str) -> None:
    """At the edge that it points to, or in the middle of a cell that is too small for a number."""
    (x, y), (dx, dy), side = square.center, VECTORS[action], square.width
    tip, size = (0.44, 0.11) if side >= ROOM_FOR_A_VALUE else (0.2, 0.3)
    corners = (tip, 0), (tip - size, size * 0.85), (tip - size, -size * 0.85)
    canvas.polygon([(x + side * (a * dx + b * dy), y - side * (a * dy - b * dx)) for a, b in corners], INK)


def _draw_wedges(canvas: Canvas, square: Rect, q: Mapping[str, float], sheet: Sheet, cell: Cell) -> None:
    (x, y), half = square.center, square.width / 2 - 0.5
    for action, value in q.items():
        dx, dy = VECTORS[action]
        edge = [(x + half * (dx + side * dy), y - half * (dy + side * dx)) for side in (1, -1)]
        canvas.polygon([(x, y), *edge], value_colour(value, *sheet.limits))
    canvas.line((square.left, square.top), (square.right, square.bottom), BACKGROUND, 2)
    canvas.line((square.right, square.top), (square.left, square.bottom), BACKGROUND, 2)
    for action, value in q.items():
        dx, dy = VECTORS[action]
        best = action in sheet.arrows.get(cell, ())
        if square.width >= ROOM_FOR_Q_VALUES:
            room = half * (0.76 if dx else 1.1)
            at, colour = (x + half * 0.6 * dx, y - half * 0.72 * dy), YELLOW if best else INK
            canvas.text(figure(value), at, max(half * 0.22, 12), colour, "center", bold=best, room=room)
        elif best:
            canvas.disc((x + half * 0.62 * dx, y - half * 0.62 * dy), max(half * 0.12, 1.5), YELLOW)
