"""Clouds as PDF paths, in the units that `coast` uses."""

from collections.abc import Iterator, Set

from game.core.grid import Cell
from game.core.rules import SIDES
from game.export.pdf.coast import UNIT

# Each side of a cell has a large puff and a small one, as shares of the way along it.
PUFFS = ((0, 0.6), (0.6, 1))
PUFF_HANDLE = 0.3  # how far out a puff's control points lie, as a share of its length
PUFF_LEAN = 0.2  # and how far along from its ends


def squares(cells: Set[Cell]) -> Iterator[str]:
    """Yield a PDF path round each of the cells."""
    for r, c in sorted(cells):
        yield f"{c * UNIT} {r * UNIT} {UNIT} {UNIT} re"


def puffs(cells: Set[Cell]) -> Iterator[str]:
    """Yield a PDF path for each curve that bulges from the edge of a cloud over these cells."""
    for r, c in sorted(cells):
        for down, right in SIDES.values():
            if (r + down, c + right) not in cells:
                for start, end in PUFFS:
                    yield _puff((r, c), (down, right), start, end)


def _puff(cell: Cell, outwards: Cell, start: float, end: float) -> str:
    """Return the curve that bulges `outwards` from a cell, between two shares of that side."""
    (r, c), (down, right) = cell, outwards

    def point(along: float, out: float) -> str:
        """Return the point that is so far clockwise along the side, and so far out from it."""
        x = c + 0.5 + right * (0.5 + out) - down * (along - 0.5)
        y = r + 0.5 + down * (0.5 + out) + right * (along - 0.5)
        return f"{round(x * UNIT)} {round(y * UNIT)}"

    lean, out = (end - start) * PUFF_LEAN, (end - start) * PUFF_HANDLE
    handles = f"{point(start + lean, out)} {point(end - lean, out)}"
    return f"{point(start, 0)} m {handles} {point(end, 0)} c"
