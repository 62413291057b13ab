"""Help for the author of a Steer level: judging its par, and finding places for its flags.

The editor's suggestion tries random places, and solves each. The generator needs many more tries,
so it makes a survey: it runs the fill once on every board within par. How to win with any set of
flags can then be read off, with no further search.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations, islice

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps, scale_progress
from game.core.rules import SLIDE_ONLY
from game.core.words import counted
from game.puzzles.flip_round import TOO_MANY_WAYS
from game.puzzles.generating.dice import Dice
from game.puzzles.reports import Finding, Review, Tone
from game.puzzles.steer.rules import (
    MOST_FLIPS,
    Solutions,
    Steer,
    can_flip,
    parents_in,
    solutions,
    start_of,
)

FEW_WAYS = 3  # a good level has at most this many solutions

# For suggesting flags.
SUGGESTED_FLAGS = 3
CELLS_FOR_THREE_FLAGS = 8  # an island with fewer cells, besides the start, gets two flags
CELLS_CONSIDERED = 40  # flags go among the first this many cells that the search finds
PLACINGS_TRIED = 60
BUDGET_PER_PLACING = 12_000  # cells looked at

# For a survey, where a cell is the number row × STRIDE + column. On a board of up to 16 rows and
# 15 columns that fits in a byte, and a column of water keeps a step from wrapping to the next row.
STRIDE = 16
FILLS_BETWEEN_PAUSES = 25

Flags = tuple[Cell, ...]
# Each set of flips, fewest first, with the numbers of the cells in the order that they are found.
Survey = list[tuple[tuple[Cell, ...], bytes]]


def review_steer(task: Steer, found: Solutions) -> Review:
    """Return the editor's review of a task, given the solutions `found` for it.

    The review's task has the true par or, if none was proved, a par that is not ruled out.
    """
    if len(task.flags) < 2:
        fault = "It needs at least two flags for the search to find."
        return Review(task, fault=fault, status="Steer: too few flags", tone="bad")
    if found.ways and found.par == 0:
        fault = "The search already finds the flags in order."
        return Review(task, fault=fault, status="Steer: already in order", tone="bad")
    if found.ways:
        ways = counted(len(found.ways), "solution")
        remark = f"Par is {counted(found.par, 'flip')}, the fewest that work, with {ways}."
        tone: Tone = "good"
        if len(found.ways) > FEW_WAYS:
            remark += " So many make it easy to win by luck."
            tone = "unsure"
        return Review(
            replace(task, flips=found.par),
            remarks=(remark,),
            status=f"Steer: par {found.par}, {ways}",
            tone=tone,
            flips=found.ways[0],
        )
    if found.ruled_out == MOST_FLIPS:
        fault = f"No {MOST_FLIPS} flips or fewer put these flags in order."
        return Review(task, fault=fault, status="Steer: impossible", tone="bad")
    par = max(task.flips, found.ruled_out + 1)
    remark = f"Par is {counted(par, 'flip')}, but {TOO_MANY_WAYS}. It may have no solution."
    return Review(replace(task, flips=par), remarks=(remark,), status=f"Steer: par {par}, unproved")


def check_steer(task: Steer, found: Solutions) -> Finding:
    """Return whether a task's par is proved, unproved or wrong, given the solutions `found`."""
    review = review_steer(task, found)
    if review.fault:
        return Finding(f"wrong: {review.fault}", is_error=True)
    if review.task != task:
        but = f"the fewest is {found.par}" if found.ways else "it would take more"
        return Finding(f"wrong: Par is {counted(task.flips, 'flip')}, but {but}.", is_error=True)
    verdict = "proved" if found.ways else "unproved"
    return Finding(f"{verdict}: {review.remarks[0]}")


def with_suggested_flags(grid: Grid, task: Steer) -> Steps[Steer]:
    """Return the task with new flags, and their par, that make a puzzle with few solutions.

    The task comes back unchanged if none are found. Asking again with the result gives other flags.
    """
    parents = yield from parents_in(grid, task)
    cells = list(islice(parents, 1, CELLS_CONSIDERED))  # all but the start
    if len(cells) < 2:
        return task
    flag_count = SUGGESTED_FLAGS if len(cells) >= CELLS_FOR_THREE_FLAGS else 2
    dice = Dice(f"{grid} {task}")
    best = task
    fewest_ways = CELLS_CONSIDERED**2  # far too many for a puzzle
    for number in range(PLACINGS_TRIED):
        flags = tuple(dice.shuffled(cells)[:flag_count])
        trial = replace(task, flags=flags)
        solving = solutions(grid, trial, most_flips=2, budget=BUDGET_PER_PLACING)
        found = yield from scale_progress(
            solving, number / PLACINGS_TRIED, (number + 1) / PLACINGS_TRIED
        )
        is_new_puzzle = found.ways and found.par > 0 and flags != task.flags
        if is_new_puzzle and len(found.ways) < fewest_ways:
            best = replace(trial, flips=found.par)
            fewest_ways = len(found.ways)
        if fewest_ways <= FEW_WAYS:
            break
        yield number / PLACINGS_TRIED
    return best


def survey(grid: Grid, task: Steer) -> Steps[Survey]:
    """Return the order of the fill on every board within par of this one, for a task with no flags.

    There are a thousand or more fills to run, and those of `core/search.py` would make a hard level
    over ten times slower to generate. So a cell is one number here, small enough to be a byte.
    """
    land = set(map(_number, grid.land()))
    start = start_of(grid)
    start_number = min(land)
    flippable = [cell for cell in grid.cells() if can_flip(cell, start, task)]
    steps = [_number(way) for way in SLIDE_ONLY.directions(task.order)]
    fill = _depth_first if task.algorithm == "dfs" else _breadth_first
    orders: Survey = []
    for count in range(task.flips + 1):
        for flips in combinations(flippable, count):
            flipped_land = land ^ set(map(_number, flips))
            orders.append((flips, bytes(fill(flipped_land, start_number, steps))))
            if len(orders) % FILLS_BETWEEN_PAUSES == 0:
                yield 0
    return orders


def ways_to_each_order(orders: Survey, flags: Collection[Cell]) -> dict[Flags, list[Cells]]:
    """Return each order in which a survey finds all these flags, with the ways to get that order.

    A way is a set of flips, and only the smallest ways are listed.
    """
    # `translate(None, unwanted)` deletes the unwanted bytes, far faster than a loop would.
    other_cells = bytes(range(256)).translate(None, bytes(map(_number, flags)))
    ways_to: dict[bytes, list[Cells]] = {}
    for flips, order in orders:
        flag_order = order.translate(None, other_cells)
        if len(flag_order) == len(flags):
            ways = ways_to.setdefault(flag_order, [])
            if not ways or len(flips) == len(ways[0]):
                ways.append(frozenset(flips))
    return {
        tuple(divmod(number, STRIDE) for number in flag_order): ways
        for flag_order, ways in ways_to.items()
    }


def _number(cell: Cell) -> int:
    """Return a cell, or a step from one cell to another, as the one number that a survey uses."""
    return cell[0] * STRIDE + cell[1]


def _depth_first(unseen: set[int], start: int, steps: Sequence[int]) -> list[int]:
    """Return the numbered cells in the order that depth-first search finds them.

    `unseen` is the land, and each cell is removed from it as it is found.
    """
    found = []
    stack = [start]
    backwards = steps[::-1]
    while stack:
        if (cell := stack.pop()) in unseen:
            unseen.remove(cell)
            found.append(cell)
            for step in backwards:  # so that the first way is on top
                if cell + step in unseen:
                    stack.append(cell + step)
    return found


def _breadth_first(unseen: set[int], start: int, steps: Sequence[int]) -> list[int]:
    """Return the numbered cells in the order that breadth-first search finds them.

    `unseen` is the land, and each cell is removed from it as it is found.
    """
    unseen.remove(start)
    found = [start]
    for cell in found:  # the list grows as we walk it, so it is its own queue
        for step in steps:
            if cell + step in unseen:
                unseen.remove(cell + step)
                found.append(cell + step)
    return found
