"""A game of Pacman, at any moment of a round."""

from functools import lru_cache
from math import pi, sin
from typing import NamedTuple

from pacman.compass import EAST, STAY, Position, manhattan
from pacman.game.ghosts import Ghost
from pacman.game.maze import Maze
from pacman.game.rules import GHOST_REWARD, State
from pacman.views.art import sprites
from pacman.views.canvas import Canvas, Medium, Surface
from pacman.views.geometry import Point, Rect, between
from pacman.views.theme import BACKGROUND, CREAM, GHOSTS, INK, SCARED, WALL_EDGE, WHITE, blend

WARNING_ROUNDS = 10  # a scared ghost flashes for this long before it recovers
LARGEST_CELL = 96  # points
SMALLEST_ACTOR = 14
FINE_WALLS = 7  # pixels a cell, below which walls are plain blocks


class Placing(NamedTuple):
    """Where a maze has been drawn."""

    area: Rect
    cell: float

    def centre(self, position: Position) -> Point:
        x, y = position
        return self.area.left + (x + 0.5) * self.cell, self.area.bottom - (y + 0.5) * self.cell


class Board:
    """The walls and dots at one size. Only the dots that differ from the last picture are drawn again."""

    def __init__(self, medium: Medium, maze: Maze, pixels: int) -> None:
        self.maze, self.pixels, self.dot_bits = maze, pixels, 0
        self.surface = medium.layer((maze.width * pixels, maze.height * pixels)).surface
        self._dot, self._floor = sprites.dot_sprite(medium, pixels), medium.layer((pixels, pixels)).surface
        block = medium.layer((pixels, pixels), ground=blend(BACKGROUND, WALL_EDGE, 0.6)).surface
        walls = {(x, y) for x in range(maze.width) for y in range(maze.height)} - maze.place.keys()
        for x, y in walls:
            if pixels < FINE_WALLS:
                self._put(block, x, y)
            else:
                joins = tuple((x + dx, y - dy) in walls for dx, dy in sprites.AROUND)
                self._put(sprites.wall_sprite(medium, pixels, joins), x, y)

    def _put(self, tile: Surface, x: int, y: int) -> None:
        self.surface.paste(tile, (x * self.pixels, (self.maze.height - 1 - y) * self.pixels))

    def with_dots(self, dot_bits: int) -> Surface:
        for cell in self.maze.cells(self.dot_bits & ~dot_bits):
            self._put(self._floor, *cell)
        for cell in self.maze.cells(dot_bits & ~self.dot_bits):
            self._put(self._dot, *cell)
        self.dot_bits = dot_bits
        return self.surface


_board = lru_cache(maxsize=2)(Board)


def draw_maze(
    canvas: Canvas,
    area: Rect,
    before: State,
    after: State,
    phase: float = 1.0,
    heading: str = STAY,
    clock: float = 0.0,
) -> Placing:
    """The round from `before` to `after`, with `phase` of it gone by. From phase 1 to 2 a caught Pacman fades."""
    maze = after.maze
    fit = min(area.width / maze.width, area.height / maze.height, LARGEST_CELL)
    if fit < SMALLEST_ACTOR:  # leave room for a Pacman who is larger than his cell
        fit *= 1 - SMALLEST_ACTOR / max(min(area.size), 2 * SMALLEST_ACTOR)
    pixels = max(1, int(fit * canvas.scale))
    cell = pixels / canvas.scale
    placing = Placing(Rect.around(area.center, maze.width * cell, maze.height * cell), cell)
    share = min(phase, 1.0)
    now = after if share > 0.6 else before
    actor = round(max(cell * 1.05, SMALLEST_ACTOR) * canvas.scale)

    with canvas.clipped(area):
        canvas.stamp(_board(canvas.medium, maze, pixels).with_dots(now.dot_bits), area.center)
        for capsule in now.capsules:
            at = placing.centre(capsule)
            canvas.disc(at, cell * (0.34 + 0.04 * sin(5 * clock)), blend(BACKGROUND, CREAM, 0.25))
            canvas.disc(at, cell * 0.22, CREAM)

        gape = 3 if before.pacman == after.pacman else round(3.6 * abs(sin(pi * (share + 0.4))) + 0.4)
        if after.lost and phase > 1:
            gape = round(between(3, sprites.GAPES, min(phase - 1, 1)))
        picture = sprites.pacman_sprite(canvas.medium, actor, EAST if heading == STAY else heading, gape)
        centre = placing.centre(_part_way(before.pacman, after.pacman, share))
        canvas.stamp(picture, centre)
        canvas.players.append(Rect.around(centre, actor / canvas.scale, actor / canvas.scale))

        for number, (old, new) in enumerate(zip(before.ghosts, after.ghosts)):
            if _was_eaten(before, after, number):
                x, y = placing.centre(after.pacman)
                size = max(cell * 0.5, 12)
                canvas.text(
                    f"+{GHOST_REWARD}", (x, y - cell * (0.5 + share / 2)), size, INK, "center", bold=True
                )
                ghost = new if share == 1 else old
                position = ghost.position
            else:
                ghost = now.ghosts[number]._replace(heading=new.heading)
                position = _part_way(old.position, new.position, share)
            canvas.stamp(_ghost_picture(canvas.medium, ghost, number, actor, clock), placing.centre(position))
    return placing


def _was_eaten(before: State, after: State, number: int) -> bool:
    old, new = before.ghosts[number], after.ghosts[number]
    edible = old.timer > 1 or before.capsule_bits != after.capsule_bits
    return (edible and not new.scared) or manhattan(old.position, new.position) > 1


def _ghost_picture(medium: Medium, ghost: Ghost, number: int, pixels: int, clock: float) -> Surface:
    colour = GHOSTS[number % len(GHOSTS)]
    if ghost.scared:
        flash = ghost.timer <= WARNING_ROUNDS and int(clock * 5) % 2  # under three flashes a second
        colour = WHITE if flash else SCARED
    return sprites.ghost_sprite(medium, pixels, colour, ghost.heading, int(clock * 8) % 4, ghost.scared)


def _part_way(start: Position, end: Position, share: float) -> Position:
    return between(start[0], end[0], share), between(start[1], end[1], share)
