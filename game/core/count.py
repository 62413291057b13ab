"""The algorithm of `solver.py` again, tuned for when only the counts are wanted.

The grid becomes one flat run of bytes with a border of water, so a cell is one number, a step is
one addition, and no step needs a bounds check.
"""

from array import array
from collections import Counter
from operator import itemgetter

from game.core.grid import LAND, WATER, Grid
from game.core.pictures import standard_shape
from game.core.rules import SLIDE_ONLY, Rules
from game.core.shapes import Shape

Outline = bytes  # an island's flat offsets from its first cell, in the order filled, packed

BORDER = 2  # cells of water between rows; with fewer, two steps could be one number
LAND_BYTE = ord(LAND)
ONE_CELL: Outline = array("i", [0]).tobytes()


def count_distinct(grid: Grid, rules: Rules = SLIDE_ONLY) -> int:
    """Return the number of distinct island shapes in a grid."""
    if rules.rotations or rules.reflections:
        return len(shape_counts(grid, rules))
    return len(_outlines(grid, rules))


def shape_counts(grid: Grid, rules: Rules = SLIDE_ONLY) -> list[tuple[Shape, int]]:
    """Return each distinct shape as it first lies on the grid, and how many islands have it."""
    stride = grid.width + BORDER
    outlines = _outlines(grid, rules)
    areas = Counter(map(len, outlines))
    examples: dict[Shape, Shape] = {}
    counts: Counter[Shape] = Counter()
    for outline, (start, count) in sorted(outlines.items(), key=itemgetter(1)):
        top, left = divmod(start, stride)
        cells = (divmod(start + offset, stride) for offset in array("i", outline))
        shape = frozenset((r - top, c - left) for r, c in cells)
        # Trying every pose of a vast island is slow, and needless if no other is as large.
        key = standard_shape(shape, rules) if areas[len(outline)] > 1 else shape
        examples.setdefault(key, shape)
        counts[key] += count
    return [(shape, counts[key]) for key, shape in examples.items()]


def _outlines(grid: Grid, rules: Rules) -> dict[Outline, list[int]]:
    """Return, for each shape, where its first island starts and how many islands have it.

    Here shapes match only by sliding, whatever the rules say of turns and mirrors.
    """
    stride = grid.width + BORDER
    steps = [dr * stride + dc for dr, dc in rules.directions()]
    edge = WATER * (stride + 1)
    flat = edge + (WATER * BORDER).join(grid.rows) + edge
    found: dict[Outline, list[int]] = {}

    # Most islands of a noisy grid are one cell. Shifting the whole grid, as one big integer,
    # finds them all at once.
    land, beside_land = int(flat, 2), 0
    for step in steps:
        beside_land |= land << step if step > 0 else land >> -step
    if lone_cells := land & ~beside_land:
        found[ONE_CELL] = [len(flat) - lone_cells.bit_length(), lone_cells.bit_count()]
    cells = bytearray(f"{land ^ lone_cells:0{len(flat)}b}".replace(WATER, "\0"), "ascii")

    start = cells.find(LAND_BYTE)
    while start >= 0:
        cells[start] = 0
        offsets = [0]
        for offset in offsets:
            cell = start + offset
            for step in steps:
                if cells[cell + step]:
                    cells[cell + step] = 0
                    offsets.append(offset + step)
        # Twins are filled in the same order, so the offsets need no sorting.
        outline = array("i", offsets).tobytes()
        found.setdefault(outline, [start, 0])[1] += 1
        start = cells.find(LAND_BYTE, start)
    return found
