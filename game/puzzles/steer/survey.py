"""The order of the fill after every set of a few flips, so that any flags are quick to judge.

There are a thousand or more fills to run, and those of `core/search.py` would make a hard level
over ten times slower to generate. So a cell is one number here, small enough to be a byte.
"""

from collections.abc import Collection, Sequence
from itertools import combinations

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps
from game.core.rules import SLIDE_ONLY
from game.puzzles.steer.course import can_flip, start_of
from game.puzzles.steer.task import Steer

STRIDE = 16  # a board of up to 16 rows and 15 columns keeps water between its rows
FILLS_AT_ONCE = 25

Flags = tuple[Cell, ...]
Survey = list[tuple[tuple[Cell, ...], bytes]]  # flips, fewest first, and the cells as found


def survey(grid: Grid, task: Steer) -> Steps[Survey]:
    """Every board within par of this one. The task has no flags yet."""
    land, start = set(map(_number, grid.land())), start_of(grid)
    free = [cell for cell in grid.cells() if can_flip(cell, start, task)]
    steps = [_number(way) for way in SLIDE_ONLY.directions(task.order)]
    fill = _depth_first if task.algorithm == "dfs" else _breadth_first
    first, orders = min(land), Survey()
    for count in range(task.flips + 1):
        for flips in combinations(free, count):
            orders.append((flips, bytes(fill(land ^ set(map(_number, flips)), first, steps))))
            if len(orders) % FILLS_AT_ONCE == 0:
                yield 0
    return orders


def ways_to_each_order(orders: Survey, flags: Collection[Cell]) -> dict[Flags, list[Cells]]:
    """Each order in which all these flags can be found, with every shortest way to get it."""
    others = bytes(range(256)).translate(None, bytes(map(_number, flags)))
    ways: dict[bytes, list[Cells]] = {}
    for flips, order in orders:
        if len(found := order.translate(None, others)) == len(flags):
            known = ways.setdefault(found, [])
            if not known or len(flips) == len(known[0]):
                known.append(frozenset(flips))
    return {tuple(divmod(at, STRIDE) for at in found): each for found, each in ways.items()}


def _number(cell: Cell) -> int:
    return cell[0] * STRIDE + cell[1]


def _depth_first(unseen: set[int], start: int, steps: Sequence[int]) -> list[int]:
    found, stack, backwards = [], [start], steps[::-1]
    while stack:
        if (cell := stack.pop()) in unseen:
            unseen.remove(cell)
            found.append(cell)
            for step in backwards:  # so that the first way is on top
                if cell + step in unseen:
                    stack.append(cell + step)
    return found


def _breadth_first(unseen: set[int], start: int, steps: Sequence[int]) -> list[int]:
    unseen.remove(start)
    found = [start]
    for cell in found:  # the list grows as we walk it, so it is its own queue
        for step in steps:
            if cell + step in unseen:
                unseen.remove(cell + step)
                found.append(cell + step)
    return found
