"""The outline of land, as a PDF path with rounded corners.

The path is in hundredths of a cell, with y running down. It is written as text because a large
board has a hundred thousand corners, and reportlab's path objects take seconds over that many.
"""

from collections.abc import Iterator, Set

from game.core.grid import Cell

UNIT = 100  # how many of the path's units make a cell
INSET = 7  # the coast stands back from the cell's edge, so land that meets at a corner is apart
ROUNDING = 20  # how far from a corner its curve starts and ends
HANDLE = 9  # how far from a corner its curve's control points lie

Heading = tuple[int, int]  # one step, in rows and columns


def coasts(land: Set[Cell]) -> Iterator[str]:
    """Yield the PDF path round all the land, as text for one corner at a time.

    Each coast is a closed loop. Lakes are holes in the path, by the even-odd rule.
    """
    walked: set[Cell] = set()  # cells whose top edge is already drawn
    for r, c in sorted(land):
        if (r - 1, c) not in land and (r, c) not in walked:
            operator = "m"  # move to the first corner, and draw a line ("l") to each of the others
            for cell, before, after in _turns_of_coast(land, (r, c), walked):
                yield _rounded_corner(cell, before, after, operator)
                operator = "l"
            yield "h"  # close the loop


def bridges(land: Set[Cell]) -> Iterator[str]:
    """Yield a PDF path for a short line across each corner where only two land cells meet."""
    half, reach = UNIT // 2, UNIT // 4
    for r, c in sorted(land):
        for side in (-1, 1):
            if (r + 1, c + side) in land and land.isdisjoint([(r + 1, c), (r, c + side)]):
                x = c * UNIT + half + side * half
                y = (r + 1) * UNIT
                yield f"{x - side * reach} {y - reach} m {x + side * reach} {y + reach} l"


def _turns_of_coast(
    land: Set[Cell], start: Cell, walked: set[Cell]
) -> Iterator[tuple[Cell, Heading, Heading]]:
    """Walk round one coast, and yield the cell and the headings before and after each turn.

    The walk starts along the top of `start`, and keeps the water on its left. It adds to `walked`
    each cell whose top it passes along.
    """
    r, c = start
    dr, dc = 0, 1
    while True:
        if dc == 1:
            walked.add((r, c))
        ahead = r + dr, c + dc
        ahead_on_left = r + dr - dc, c + dc + dr
        if ahead not in land:  # a headland: turn right
            yield (r, c), (dr, dc), (dc, -dr)
            dr, dc = dc, -dr
        elif ahead_on_left in land:  # a bay: turn left
            yield (r, c), (dr, dc), (-dc, dr)
            r, c = ahead_on_left
            dr, dc = -dc, dr
        else:
            r, c = ahead
        if (r, c) == start and dc == 1:
            return


def _rounded_corner(cell: Cell, before: Heading, after: Heading, operator: str) -> str:
    """Return the PDF path that goes to one turn of a coast, and curves round it.

    `operator` says how it gets there: "m" moves, and "l" draws a line.
    """
    r, c = cell
    in_y, in_x = before
    out_y, out_x = after
    # The corner is the grid point ahead and to the left, moved inland from both stretches of coast.
    x = c * UNIT + (1 + in_x + in_y) * UNIT // 2 - INSET * (in_y + out_y)
    y = r * UNIT + (1 + in_y - in_x) * UNIT // 2 + INSET * (in_x + out_x)
    start = f"{x - in_x * ROUNDING} {y - in_y * ROUNDING}"
    first_handle = f"{x - in_x * HANDLE} {y - in_y * HANDLE}"
    second_handle = f"{x + out_x * HANDLE} {y + out_y * HANDLE}"
    end = f"{x + out_x * ROUNDING} {y + out_y * ROUNDING}"
    return f"{start} {operator} {first_handle} {second_handle} {end} c"
