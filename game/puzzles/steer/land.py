"""The island of a generated Steer level: a rounded mass, worn into roads by bays and lakes."""

from game.core.grid import Cell, Cells, Grid, moved
from game.core.jobs import Steps
from game.core.rules import CORNERS, SIDES, SLIDE_ONLY
from game.core.shapes import picture_of
from game.puzzles.generating.dice import Dice
from game.puzzles.generating.growth import is_clear


def worn_island(dice: Dice, height: int, width: int, squares: int) -> Steps[Grid]:
    """Open land is hard to trace, so it is sunk until only so many 2×2 squares are left."""
    land = _rounded(dice, height, width)
    cells = dice.shuffled(sorted(land))
    inland = [cell for cell in cells if land.issuperset(moved(SIDES.values(), cell))]
    for cell in inland * 2 + cells:  # lakes come first, for a loop gives the search a choice
        if sum(_is_square(land, each, (1, 1)) for each in land) <= squares:
            break
        is_open = cell in land and any(_is_square(land, cell, way) for way in CORNERS.values())
        if is_open and is_clear(land - {cell}, SLIDE_ONLY):
            land -= {cell}
        yield 0
    return picture_of(land)


def _rounded(dice: Dice, height: int, width: int) -> Cells:
    """A rectangle with a different bite out of each corner."""
    land = frozenset(Grid.blank(height, width).cells())
    for row in (0, height - 1):
        for column in (0, width - 1):
            bite = dice.between(1, (height - 1) // 2)
            land = frozenset((r, c) for r, c in land if abs(r - row) + abs(c - column) >= bite)
    return land


def _is_square(land: Cells, cell: Cell, corner: Cell) -> bool:
    (r, c), (dr, dc) = cell, corner
    return (r + dr, c) in land and (r, c + dc) in land and (r + dr, c + dc) in land
