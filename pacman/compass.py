"""Cells and directions, for mazes and gridworlds alike. (0, 0) is at the bottom left, so north is y + 1."""

Cell = tuple[int, int]
Position = tuple[float, float]  # a cell, or half-way between two

NORTH, SOUTH, EAST, WEST, STAY = "N", "S", "E", "W", "-"
DIRECTIONS = (NORTH, SOUTH, EAST, WEST)
VECTORS = {NORTH: (0, 1), SOUTH: (0, -1), EAST: (1, 0), WEST: (-1, 0), STAY: (0, 0)}
REVERSE = {NORTH: SOUTH, SOUTH: NORTH, EAST: WEST, WEST: EAST, STAY: STAY}


def beside(cell: Cell, direction: str) -> Cell:
    """The next cell in a direction, wall or not."""
    dx, dy = VECTORS[direction]
    return cell[0] + dx, cell[1] + dy


def manhattan(a: Position, b: Position) -> float:
    """The distance along the axes, as if there were no walls."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def nearest_cell(position: Position) -> Cell:
    """The cell at a position, with halves rounded upward."""
    return int(position[0] + 0.5), int(position[1] + 0.5)
