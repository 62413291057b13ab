"""What the editor and `islands check` say of a Steer level, and where its flags could stand."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations, islice

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps, portion
from game.core.rules import SLIDE_ONLY
from game.core.words import counted
from game.puzzles.flip_round import TOO_MANY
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

FEW_WAYS = 3
FLAGS, PLACINGS, NEAREST = 3, 60, 40  # placings tried, among so many cells nearest the start
ROOM_FOR_FLAGS = 8  # cells; a smaller island gets two
BUDGET_A_PLACING = 12_000

STRIDE = 16  # a board of up to 16 rows and 15 columns keeps water between its rows
FILLS_AT_ONCE = 25

Flags = tuple[Cell, ...]
Survey = list[tuple[tuple[Cell, ...], bytes]]  # flips, fewest first, and the cells as found


def review_steer(task: Steer, found: Solutions) -> Review:
    """The task with the par that the search allows."""
    if len(task.flags) < 2:
        return Review(
            task, (), "It takes two flags to have an order.", "Steer: too few flags", "bad"
        )
    if found.ways and not found.par:
        fault = "The search already finds the flags in order."
        return Review(task, (), fault, "Steer: already in order", "bad")
    if found.ways:
        ways, is_tight = counted(len(found.ways), "solution"), len(found.ways) <= FEW_WAYS
        remark = f"Par is {counted(found.par, 'flip')}, the fewest that work, with {ways}."
        remark += "" if is_tight else " So many make it easy to win by luck."
        status = f"Steer: par {found.par}, {ways}"
        tone: Tone = "good" if is_tight else "unsure"
        return Review(replace(task, flips=found.par), (remark,), "", status, tone, found.ways[0])
    if found.ruled_out == MOST_FLIPS:
        fault = f"No {MOST_FLIPS} flips or fewer put these flags in order."
        return Review(task, (), fault, "Steer: impossible", "bad")
    par = max(task.flips, found.ruled_out + 1)
    remark = f"Par is {counted(par, 'flip')}, but {TOO_MANY}. It may have no solution."
    return Review(replace(task, flips=par), (remark,), "", f"Steer: par {par}, unproved")


def check_steer(task: Steer, found: Solutions) -> Finding:
    review = review_steer(task, found)
    if review.fault:
        return Finding(f"wrong: {review.fault}", is_error=True)
    if review.task != task:
        but = f"the fewest is {found.par}" if found.ways else "it would take more"
        return Finding(f"wrong: Par is {counted(task.flips, 'flip')}, but {but}.", is_error=True)
    return Finding(f"{'proved' if found.ways else 'unproved'}: {review.remarks[0]}")


def with_suggested_flags(grid: Grid, task: Steer) -> Steps[Steer]:
    """Flags for a puzzle with few solutions, if any are found. Asking again gives others."""
    cells = list(islice((yield from parents_in(grid, task)), 1, NEAREST))
    dice, best, fewest = Dice(f"{grid} {task}"), task, NEAREST**2
    for number in range(PLACINGS if len(cells) >= 2 else 0):
        count = FLAGS if len(cells) >= ROOM_FOR_FLAGS else 2
        flags = tuple(dice.shuffled(cells)[:count])
        trial = replace(task, flags=flags)
        found = yield from portion(
            solutions(grid, trial, 2, BUDGET_A_PLACING), number / PLACINGS, (number + 1) / PLACINGS
        )
        if found.ways and found.par and flags != task.flags and len(found.ways) < fewest:
            best, fewest = replace(trial, flips=found.par), len(found.ways)
        if fewest <= FEW_WAYS:
            break
        yield number / PLACINGS
    return best


def survey(grid: Grid, task: Steer) -> Steps[Survey]:
    """Return the order of the fill on every board within par of this one, for a task with no flags.

    There are a thousand or more fills to run, and those of `core/search.py` would make a hard level
    over ten times slower to generate. So a cell is one number here, small enough to be a byte.
    """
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
