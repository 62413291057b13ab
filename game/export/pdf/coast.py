"""The outline of land, as a PDF path with rounded corners.

The path is in hundredths of a cell, with y running down. It is written as text because a large
board has a hundred thousand corners, and reportlab's path objects take seconds over that many.
"""

from collections.abc import Iterator, Set

from game.core.grid import Cell

UNIT = 100  # to a cell
INSET = 7  # the coast stands back from the cell's edge, so land that meets at a corner is apart
ROUNDING, HANDLE = 20, 9  # how far from a corner its curve starts, and its control points lie

Heading = tuple[int, int]  # in rows and columns, like a cell


def coasts(land: Set[Cell]) -> Iterator[str]:
    """The path, a corner at a time. Lakes are holes in it, by the even-odd rule."""
    walked: set[Cell] = set()  # cells whose top edge is already drawn
    for r, c in sorted(land):
        if (r - 1, c) not in land and (r, c) not in walked:
            for number, corner in enumerate(_walk(land, (r, c), walked)):
                yield _rounded(*corner, "l" if number else "m")
            yield "h"


def bridges(land: Set[Cell]) -> Iterator[str]:
    """A short line across each corner where two cells meet with no land beside them."""
    half, reach = UNIT // 2, UNIT // 4
    for r, c in sorted(land):
        for side in (-1, 1):
            if (r + 1, c + side) in land and land.isdisjoint([(r + 1, c), (r, c + side)]):
                x, y = c * UNIT + half + side * half, (r + 1) * UNIT
                yield f"{x - side * reach} {y - reach} m {x + side * reach} {y + reach} l"


def _walk(
    land: Set[Cell], start: Cell, walked: set[Cell]
) -> Iterator[tuple[Cell, Heading, Heading]]:
    """Go round one coast with the water on the left, giving each turn and its cell."""
    (r, c), (dr, dc) = start, (0, 1)
    while True:
        if dc == 1:
            walked.add((r, c))
        if (r + dr, c + dc) not in land:
            yield (r, c), (dr, dc), (dc, -dr)
            dr, dc = dc, -dr
        elif (r + dr - dc, c + dc + dr) in land:
            yield (r, c), (dr, dc), (-dc, dr)
            r, c, dr, dc = r + dr - dc, c + dc + dr, -dc, dr
        else:
            r, c = r + dr, c + dc
        if (r, c) == start and dc == 1:
            return


def _rounded(cell: Cell, before: Heading, after: Heading, operator: str) -> str:
    (r, c), (dy, dx), (ey, ex) = cell, before, after
    # The grid point ahead and to the left, moved inland from both stretches of coast.
    x = c * UNIT + (1 + dx + dy) * UNIT // 2 - INSET * (dy + ey)
    y = r * UNIT + (1 + dy - dx) * UNIT // 2 + INSET * (dx + ex)
    return (
        f"{x - dx * ROUNDING} {y - dy * ROUNDING} {operator} {x - dx * HANDLE} {y - dy * HANDLE} "
        f"{x + ex * HANDLE} {y + ey * HANDLE} {x + ex * ROUNDING} {y + ey * ROUNDING} c"
    )
