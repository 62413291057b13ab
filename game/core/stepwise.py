"""The algorithm of `solver.py` as steps of a job, for boards too large to solve in a frame."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence

from game.core.count import BORDER, LAND_BYTE
from game.core.grid import WATER, Cells, Grid
from game.core.jobs import Steps, scale_progress
from game.core.pictures import standard_shape
from game.core.rules import Rules
from game.core.shapes import Shape, shape_of
from game.core.solver import Solution, group

CELLS_A_STEP = 1000  # how many cells are handled between two pauses
POSING_COST = 50  # trying an island's poses takes as long as this many cells, however small it is


def solve_in_steps(grid: Grid, rules: Rules) -> Steps[Solution]:
    """Return what `solver.solve` returns, pausing often."""
    islands = yield from scale_progress(islands_in_steps(grid, rules), 0, 0.5)
    return (yield from scale_progress(group_twins(islands, rules), 0.5, 1))


def islands_in_steps(grid: Grid, rules: Rules) -> Steps[list[Cells]]:
    """Return a grid's islands in reading order, pausing often.

    As in `count.py`, the grid is one flat run of bytes with a border of water.
    """
    stride = grid.width + BORDER
    steps = [dr * stride + dc for dr, dc in rules.directions()]
    # The last row of water is also the one above the board, since an index may be negative.
    flat = (WATER * BORDER).join(grid.rows) + WATER * 2 * stride
    unseen = bytearray(flat.replace(WATER, "\0"), "ascii")
    land = unseen.count(LAND_BYTE)
    islands = []
    start = filled = 0
    while (start := unseen.find(LAND_BYTE, start)) >= 0:
        unseen[start] = 0
        queue, cells = [start], set()
        for place in queue:
            cells.add(divmod(place, stride))
            for step in steps:
                if unseen[place + step]:
                    unseen[place + step] = 0
                    queue.append(place + step)
            filled += 1
            if filled % CELLS_A_STEP == 0:
                yield filled / land
        islands.append(frozenset(cells))
    return islands


def group_twins(islands: Sequence[Cells], rules: Rules) -> Steps[Solution]:
    """Return the islands grouped into families of one shape, as the rules define that."""
    standard: dict[Shape, Shape] = {}

    def key(island: Cells) -> Steps[Hashable]:
        """Return an island's shape in the pose that twins agree on, working each out only once."""
        if (shape := shape_of(island)) not in standard:
            if len(island) >= CELLS_A_STEP:
                yield 0
            standard[shape] = standard_shape(shape, rules)
        return standard[shape]

    return group_in_steps(islands, key, key_tells_area=True)


def group_in_steps(
    islands: Sequence[Cells], key: Callable[[Cells], Steps[Hashable]], *, key_tells_area: bool
) -> Steps[Solution]:
    """Return the islands grouped into families by a key.

    `key_tells_area` says that islands with equal keys have equally many cells. An island whose area
    no other shares then needs no key.
    """
    areas = Counter(map(len, islands))
    keys: list[Hashable] = []
    work = 0  # in cells, since the last pause
    for number, island in enumerate(islands):
        if key_tells_area and areas[len(island)] == 1:
            keys.append(object())
            continue
        keys.append((yield from key(island)))
        work += len(island) + POSING_COST
        if work >= CELLS_A_STEP:
            work = 0
            yield number / len(islands)
    return (yield from with_tables(group(islands, keys)))


def with_tables(solution: Solution) -> Steps[Solution]:
    """Return the same solution with its lookup tables built, so no frame has to build them."""
    is_large = sum(map(len, solution.islands)) > 5 * CELLS_A_STEP
    for table in ("families", "island_at", "first_cells"):
        if is_large:
            yield 1
        getattr(solution, table)
    return solution
