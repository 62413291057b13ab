"""Steer levels from a seed: their land, their flags and their words."""

from dataclasses import dataclass, replace

from game.core.grid import Cell, Cells, Grid, moved
from game.core.jobs import Steps
from game.core.level import Level
from game.core.rules import CORNERS, SIDES, SLIDE_ONLY, USUAL_ORDER
from game.core.search import ALGORITHMS
from game.core.shapes import picture_of
from game.puzzles.generating.dice import Dice, first_to_pass
from game.puzzles.generating.generator import dice_for
from game.puzzles.generating.growth import is_clear, shore
from game.puzzles.generating.level_text import title
from game.puzzles.steer.authoring import FEW_WAYS, survey, ways_to_each_order
from game.puzzles.steer.rules import Steer, flags_found, has_tie, parents_in, path_to

# By how many cells are sunk, and how many raised.
MOVES = {
    (1, 0): "Sinking one cell will do.",
    (0, 1): "Raising one cell will do.",
    (2, 0): "Sinking two cells will do.",
    (1, 1): "Sink one cell and raise another.",
    (0, 2): "Raising two cells will do.",
}
MORALS = {
    "dfs": "Depth-first search follows the first open road to its end, however near a flag lies.",
    "bfs": "Breadth-first search finds the nearest flag first, so new distances make a new order.",
}
TIE = "Breadth-first search finds the nearest flag first. Among equals, the path tried first wins."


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


def worded(dice: Dice, grid: Grid, task: Steer, flips: Cells) -> Steps[Level]:
    habits = f"This search has other habits. It tries {task.search.ways()}."
    sunk = sum(map(grid.is_land, flips))
    clue = yield from _clue(grid, task, flips)
    yield 0
    is_tied = yield from has_tie(grid.flipped(flips), task)
    return Level(
        grid,
        title(dice),
        intro="" if task.order == USUAL_ORDER else habits,
        hint=f"{clue} {MOVES[sunk, len(flips) - sunk]}",
        takeaway=TIE if is_tied else MORALS[task.algorithm],
        task=task,
    )


def _clue(grid: Grid, task: Steer, flips: Cells) -> Steps[str]:
    before = yield from parents_in(grid, task)
    if task.algorithm == "bfs":
        *others, last = (str(len(path_to(flag, before)) - 1) for flag in task.flags)
        return f"As given, the flags are {', '.join(others)} and {last} steps from the start."
    after = yield from parents_in(grid.flipped(flips), task)
    # Flags that kept their paths would keep their order, so one of them must have a new path.
    moved = next(flag for flag in task.flags if path_to(flag, before) != path_to(flag, after))
    return f"Bring the search to flag {task.flags.index(moved) + 1} by another way."
