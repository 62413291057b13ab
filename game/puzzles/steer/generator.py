"""Steer levels from a seed: make an island, and number flags in an order that is hard to get."""

from dataclasses import dataclass, replace

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps
from game.core.level import Level
from game.core.rules import SLIDE_ONLY, USUAL_ORDER
from game.core.search import ALGORITHMS
from game.puzzles.generating.attempts import first_to_pass
from game.puzzles.generating.dice import Dice
from game.puzzles.generating.generator import dice_for
from game.puzzles.generating.growth import shore
from game.puzzles.steer.authoring import FEW_WAYS
from game.puzzles.steer.blurbs import worded
from game.puzzles.steer.course import flags_found, has_tie
from game.puzzles.steer.land import worn_island
from game.puzzles.steer.survey import survey, ways_to_each_order
from game.puzzles.steer.task import Steer


@dataclass(frozen=True)
class Tier:
    size: tuple[int, int]  # rows and columns, at most
    squares: int  # of open land, 2×2, that the island may keep
    flags: int
    par: int
    particular: bool = True  # no solution works for the other algorithm too
    ties: bool = False  # breadth-first search may have to choose between flags equally far away
    orders: tuple[str, ...] = (USUAL_ORDER,)


TIERS = {
    1: Tier((6, 7), squares=3, flags=2, par=1, particular=False),
    2: Tier((6, 8), squares=2, flags=3, par=1),
    3: Tier((7, 9), squares=3, flags=4, par=1),
    4: Tier((7, 9), squares=3, flags=3, par=2, ties=True),
    5: Tier((8, 10), squares=4, flags=4, par=2, ties=True, orders=(USUAL_ORDER, "DRUL", "LDRU")),
}
APART = 3  # rows plus columns, between any two of the flags and the start
PLACINGS = 60  # sets of flags tried on one island


def make_level(seed: int, difficulty: int) -> Steps[Level]:
    dice = dice_for("steer", seed, difficulty)
    tier = TIERS[difficulty]
    task = Steer(dice.pick(list(ALGORITHMS)), (), tier.par, dice.pick(tier.orders))
    return (yield from first_to_pass(lambda: _attempt(dice, tier, task)))


def _attempt(dice: Dice, tier: Tier, task: Steer) -> Steps[Level | None]:
    grid = yield from worn_island(dice, *tier.size, tier.squares)
    if not grid.height <= grid.width <= 2 * grid.height:
        return None
    orders = yield from survey(grid, task)
    for _ in range(PLACINGS):
        yield 0
        if len(spots := _spots(dice, grid, tier.flags)) < tier.flags:
            continue
        for flags, ways in dice.shuffled(ways_to_each_order(orders, spots).items()):
            trial = replace(task, flags=flags)
            if (yield from _is_puzzle(grid, trial, ways, tier)):
                return (yield from worded(dice, grid, trial, ways[0]))
    return None


def _spots(dice: Dice, grid: Grid, count: int) -> list[Cell]:
    """Places for up to so many flags, well apart from each other and from the start."""
    start, *land = grid.land()
    spots: list[Cell] = []
    for cell in dice.shuffled(land):
        if len(spots) < count and all(_distance(cell, it) >= APART for it in (start, *spots)):
            spots.append(cell)
    return spots


def _is_puzzle(grid: Grid, task: Steer, ways: list[Cells], tier: Tier) -> Steps[bool]:
    """Whether it takes par, in few ways, each of which needs some thought."""
    if len(ways[0]) < task.flips or len(ways) > FEW_WAYS:
        return False
    yield 0
    if not tier.ties and (yield from has_tie(grid, task)):
        return False
    beside_flags = frozenset(filter(grid.is_land, shore(frozenset(task.flags), SLIDE_ONLY)))
    other_searches = [replace(task, algorithm=name) for name in ALGORITHMS if tier.particular]
    other_searches.append(replace(task, order=USUAL_ORDER))
    for way in ways:
        yield 0
        board = grid.flipped(way)
        if way <= beside_flags or (not tier.ties and (yield from has_tie(board, task))):
            return False
        for other in other_searches:
            yield 0
            if other != task and (yield from flags_found(board, other)) == task.flags:
                return False
    return True


def _distance(first: Cell, second: Cell) -> int:
    return abs(first[0] - second[0]) + abs(first[1] - second[1])
