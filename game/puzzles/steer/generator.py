"""Generate a Steer level from a seed.

The land is a rounded rectangle, worn away until it is mostly paths and loops. It is surveyed once,
to learn the order of the fill after every possible set of flips. Then places for flags are tried at
random, until some order of them takes exactly par, in only a few ways, none of them obvious.
"""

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

# The end of a hint, by how many cells the solution sinks and how many it raises.
FLIP_HINTS = {
    (1, 0): "Sinking one cell will do.",
    (0, 1): "Raising one cell will do.",
    (2, 0): "Sinking two cells will do.",
    (1, 1): "Sink one cell and raise another.",
    (0, 2): "Raising two cells will do.",
}
TAKEAWAYS = {
    "dfs": "Depth-first search follows the first open road to its end, however near a flag lies.",
    "bfs": "Breadth-first search finds the nearest flag first, so new distances make a new order.",
}
TIE_TAKEAWAY = (
    "Breadth-first search finds the nearest flag first. Among equals, the path tried first wins."
)


@dataclass(frozen=True)
class Tier:
    """What one difficulty means for a Steer level."""

    size: tuple[int, int]  # the most rows and columns
    most_squares: int  # how many 2×2 squares of land the island may keep
    flags: int
    par: int
    needs_own_search: bool = True  # if so, no solution may work for the other algorithm too
    allows_ties: bool = False  # whether breadth-first search may meet flags equally far away
    orders: tuple[str, ...] = (USUAL_ORDER,)  # the neighbour orders to choose from


TIERS = {
    1: Tier((6, 7), most_squares=3, flags=2, par=1, needs_own_search=False),
    2: Tier((6, 8), most_squares=2, flags=3, par=1),
    3: Tier((7, 9), most_squares=3, flags=4, par=1),
    4: Tier((7, 9), most_squares=3, flags=3, par=2, allows_ties=True),
    5: Tier(
        (8, 10),
        most_squares=4,
        flags=4,
        par=2,
        allows_ties=True,
        orders=(USUAL_ORDER, "DRUL", "LDRU"),
    ),
}
LEAST_FLAG_DISTANCE = 3  # in rows plus columns, from a flag to another or to the start
PLACINGS_PER_ISLAND = 60  # sets of flags to try before making another island


def make_level(seed: int, difficulty: int) -> Steps[Level]:
    """Return the Steer level for a seed and a difficulty from 1 to 5."""
    dice = dice_for("steer", seed, difficulty)
    tier = TIERS[difficulty]
    algorithm = dice.pick(list(ALGORITHMS))
    task = Steer(algorithm, flags=(), flips=tier.par, order=dice.pick(tier.orders))
    return (yield from first_to_pass(lambda: _attempt(dice, tier, task)))


def _attempt(dice: Dice, tier: Tier, task: Steer) -> Steps[Level | None]:
    """Make one random island and look for flags for it. Return the level, or None if none suit."""
    grid = yield from _worn_island(dice, *tier.size, tier.most_squares)
    if not grid.height <= grid.width <= 2 * grid.height:
        return None
    orders = yield from survey(grid, task)
    for _ in range(PLACINGS_PER_ISLAND):
        yield 0
        spots = _flag_spots(dice, grid, tier.flags)
        if len(spots) < tier.flags:
            continue
        for flags, ways in dice.shuffled(ways_to_each_order(orders, spots).items()):
            trial = replace(task, flags=flags)
            if (yield from _is_good_puzzle(grid, trial, ways, tier)):
                return (yield from level_with_words(dice, grid, trial, ways[0]))
    return None


def _flag_spots(dice: Dice, grid: Grid, count: int) -> list[Cell]:
    """Return up to `count` random land cells, well apart from each other and from the start."""
    start, *land = grid.land()
    spots: list[Cell] = []
    for cell in dice.shuffled(land):
        if len(spots) == count:
            break
        if all(_distance(cell, other) >= LEAST_FLAG_DISTANCE for other in (start, *spots)):
            spots.append(cell)
    return spots


def _is_good_puzzle(grid: Grid, task: Steer, ways: list[Cells], tier: Tier) -> Steps[bool]:
    """Return whether a task whose smallest solutions are `ways` is good enough for its tier.

    It must take par, in only a few ways. No way may merely sink land beside the flags. The tier may
    also forbid ties, and ways that would work just as well for another search.
    """
    if len(ways[0]) < task.flips or len(ways) > FEW_WAYS:
        return False
    yield 0
    if not tier.allows_ties and (yield from has_tie(grid, task)):
        return False
    beside_flags = frozenset(filter(grid.is_land, shore(frozenset(task.flags), SLIDE_ONLY)))
    other_searches = []
    if tier.needs_own_search:
        other_searches += [replace(task, algorithm=name) for name in ALGORITHMS]
    other_searches.append(replace(task, order=USUAL_ORDER))
    for way in ways:
        yield 0
        board = grid.flipped(way)
        if way <= beside_flags:
            return False
        if not tier.allows_ties and (yield from has_tie(board, task)):
            return False
        for other in other_searches:
            yield 0
            if other != task and (yield from flags_found(board, other)) == task.flags:
                return False
    return True


def _distance(first: Cell, second: Cell) -> int:
    """Return the rows plus the columns between two cells."""
    return abs(first[0] - second[0]) + abs(first[1] - second[1])


def _worn_island(dice: Dice, height: int, width: int, most_squares: int) -> Steps[Grid]:
    """Return a random island of paths and loops, at most `height` by `width`.

    Open land is hard to trace, so cells are sunk with the aim of leaving at most `most_squares` 2×2
    squares of land.
    """
    land = _rounded_rectangle(dice, height, width)
    cells = dice.shuffled(sorted(land))
    inland = [cell for cell in cells if land.issuperset(moved(SIDES.values(), cell))]
    for cell in inland * 2 + cells:  # lakes come first, for a loop gives the search a choice
        if sum(_is_square(land, top_left, (1, 1)) for top_left in land) <= most_squares:
            break
        is_open = cell in land and any(_is_square(land, cell, way) for way in CORNERS.values())
        if is_open and is_clear(land - {cell}, SLIDE_ONLY):
            land -= {cell}
        yield 0
    return picture_of(land)


def _rounded_rectangle(dice: Dice, height: int, width: int) -> Cells:
    """Return the cells of a rectangle with a bite of random size out of each corner."""
    land = frozenset(Grid.blank(height, width).cells())
    for row in (0, height - 1):
        for column in (0, width - 1):
            bite = dice.between(1, (height - 1) // 2)
            land = frozenset((r, c) for r, c in land if abs(r - row) + abs(c - column) >= bite)
    return land


def _is_square(land: Cells, cell: Cell, corner: Cell) -> bool:
    """Return whether the other three cells of a 2×2 square at `cell` are all land.

    `corner` is the diagonal step from `cell` to the far corner of that square.
    """
    (r, c), (dr, dc) = cell, corner
    return (r + dr, c) in land and (r, c + dc) in land and (r + dr, c + dc) in land


def level_with_words(dice: Dice, grid: Grid, task: Steer, flips: Cells) -> Steps[Level]:
    """Return the finished level, with a title, and a hint and takeaway for the solution `flips`."""
    about_order = f"This search has other habits. It tries {task.search.ways()}."
    sunk = sum(map(grid.is_land, flips))
    clue = yield from _clue(grid, task, flips)
    yield 0
    is_tied = yield from has_tie(grid.flipped(flips), task)
    return Level(
        grid,
        title(dice),
        intro="" if task.order == USUAL_ORDER else about_order,
        hint=f"{clue} {FLIP_HINTS[sunk, len(flips) - sunk]}",
        takeaway=TIE_TAKEAWAY if is_tied else TAKEAWAYS[task.algorithm],
        task=task,
    )


def _clue(grid: Grid, task: Steer, flips: Cells) -> Steps[str]:
    """Return the first sentence of the hint for the solution `flips`.

    For breadth-first search it gives each flag's distance. For depth-first search it names a flag
    that must be reached by another path.
    """
    before = yield from parents_in(grid, task)
    if task.algorithm == "bfs":
        *others, last = (str(len(path_to(flag, before)) - 1) for flag in task.flags)
        return f"As given, the flags are {', '.join(others)} and {last} steps from the start."
    after = yield from parents_in(grid.flipped(flips), task)
    # Flags that kept their paths would keep their order, so one of them must have a new path.
    rerouted = next(flag for flag in task.flags if path_to(flag, before) != path_to(flag, after))
    return f"Bring the search to flag {task.flags.index(rerouted) + 1} by another way."
