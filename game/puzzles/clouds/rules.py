"""Clouds: the player works out the land under the clouds, and then counts the shapes.

Each visible land cell shows when the search found it, counting from 1 on each island, and the
player is told how many land cells are hidden. A *filling* is a choice of hidden cells to be land.
It *fits* if it has that many, and the search then gives every visible cell its number.

    1 ? .       1 . .     The search tries right before down, yet it went down from the 1.
    2 ? 4       2 3 4     So the upper cloud hides water, and the lower one hides the 3.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from msgspec import Struct

from game.core.grid import LAND, Cell, Cells, Grid
from game.core.jobs import Steps
from game.core.level import Search, Task
from game.core.rules import SLIDE_ONLY, USUAL_ORDER
from game.core.search import Act, Algorithm, search
from game.puzzles.field_types import NeighbourOrder

CELLS_A_STEP = 300  # how many cells a job numbers before it pauses

# What is known of a cell, or pencilled in it: water, land, or land with its number, from 1 up.
Mark = int
Marks = Mapping[Cell, Mark]
WATER_MARK = -1
LAND_MARK = 0


@dataclass(frozen=True)
class Clouds(Task):
    """The task of a Clouds level. `CloudsFields` describes its fields."""

    kind = "clouds"

    algorithm: Algorithm
    clouds: tuple[Cell, ...]
    order: str = USUAL_ORDER

    def __post_init__(self) -> None:
        """Sort the clouds and drop repeats, so that the same cells always make the same puzzle."""
        object.__setattr__(self, "clouds", tuple(sorted(set(self.clouds))))

    @property
    def search(self) -> Search:
        """The search that numbers the cells."""
        return Search(self.algorithm, self.order)

    @cached_property
    def hidden(self) -> Cells:
        """The cells under the clouds."""
        return frozenset(self.clouds)


class CloudsFields(Struct, tag_field="kind", tag=Clouds.kind):
    """Work out the hidden land from the order of the search, and count the shapes.

    Each of `clouds` is the [row, column] of a hidden cell, counted from 0.
    """

    algorithm: Algorithm
    clouds: tuple[Cell, ...]
    order: NeighbourOrder = USUAL_ORDER


@dataclass(frozen=True)
class Clues:
    """All that the player is shown. Whatever is made from this cannot give a hidden cell away."""

    grid: Grid  # with water in place of every hidden cell
    task: Clouds
    numbers: Mapping[Cell, int]  # of every visible land cell
    hidden_land: int  # how many of the hidden cells are land

    @classmethod
    def from_numbers(cls, grid: Grid, task: Clouds, numbers: Mapping[Cell, int]) -> "Clues":
        """Return the clues of the true board `grid`, given the number of each of its land cells."""
        visible = {cell: number for cell, number in numbers.items() if cell not in task.hidden}
        hidden_land = len(numbers) - len(visible)
        return cls(grid.painted(task.clouds, land=False), task, visible, hidden_land)

    def filled(self, filling: Cells) -> Grid:
        """Return the board on which these hidden cells are land, and the others water."""
        return self.grid.painted(filling, land=True)


class Found(NamedTuple):
    """A land cell, as the search finds it."""

    cell: Cell
    number: int  # from 1 on each island
    source: Cell  # the cell that the search came from, or `cell` itself for a 1


def found_in_order(grid: Grid, by: Search) -> Iterator[Found]:
    """Yield every land cell of a board with its number, in the order that a search finds them."""
    number = 0
    cells_left = str(grid).count(LAND)
    for step in search(grid, SLIDE_ONLY.directions(by.order), by.algorithm):
        if step.act is Act.MARK:
            number = 1 if step.cell == step.source else number + 1
            yield Found(step.cell, number, step.source)
            cells_left -= 1
            if not cells_left:  # backing out of a vast island is slow, and finds nothing
                return


def numbers_on(grid: Grid, by: Search) -> Steps[dict[Cell, int]]:
    """Return the number of every land cell, in the order that a search finds them."""
    numbers = {}
    for cell, number, _ in found_in_order(grid, by):
        numbers[cell] = number
        if len(numbers) % CELLS_A_STEP == 0:
            yield cell[0] / grid.height
    return numbers


def clues_of(grid: Grid, task: Clouds) -> Steps[Clues]:
    """Return what the player is shown of the true board `grid`."""
    return Clues.from_numbers(grid, task, (yield from numbers_on(grid, task.search)))


def land_in(marks: Marks) -> Cells:
    """Return the cells that are marked as land, with or without a number."""
    return frozenset(cell for cell, mark in marks.items() if mark != WATER_MARK)
