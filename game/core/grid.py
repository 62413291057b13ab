"""A rectangle of land and water."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Self

Cell = tuple[int, int]  # (row, column), counted from 0 at the top left
Cells = frozenset[Cell]

LAND, WATER = "1", "0"
DIGITS: dict[int | str, str] = {1: LAND, LAND: LAND, 0: WATER, WATER: WATER}
BAD_ROWS = "a grid's rows must be equally long and hold only 1 and 0"
MAX_SIDE = 200  # of a grid that is drawn; counting alone takes larger ones


@dataclass(frozen=True)
class Grid:
    """Rows of "1" (land) and "0" (water), with open water all around. It never changes."""

    rows: tuple[str, ...]

    def __init__(self, rows: Iterable[Iterable[int | str]]) -> None:
        """Make a grid from rows, each a string such as "101" or a list such as [1, 0, 1]."""
        try:
            texts = (
                row if isinstance(row, str) else "".join(DIGITS[cell] for cell in row)
                for row in rows
            )
            object.__setattr__(self, "rows", tuple(texts))
        except (KeyError, TypeError):
            raise ValueError(BAD_ROWS) from None
        if not self.rows or not self.rows[0]:
            raise ValueError("a grid needs at least one cell")
        if any(len(row) != self.width for row in self.rows) or not is_digits(self.rows):
            raise ValueError(BAD_ROWS)

    @classmethod
    def parse(cls, picture: str) -> Self:
        """Return the grid in a picture such as "110/011" or "##. .##"."""
        digits = picture.replace("#", LAND).replace(".", WATER)
        return cls(tuple(digits.replace("/", " ").split()))

    @classmethod
    def blank(cls, height: int, width: int) -> Self:
        """Return a grid that is all water."""
        return cls((WATER * width,) * height)

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def __contains__(self, cell: Cell) -> bool:
        """Return whether a cell is on the board, be it land or water."""
        return 0 <= cell[0] < len(self.rows) and 0 <= cell[1] < len(self.rows[0])

    def __str__(self) -> str:
        """Return the rows joined by slashes, such as "110/001"."""
        return "/".join(self.rows)

    def is_land(self, cell: Cell) -> bool:
        """Return whether a cell is land. A cell off the board counts as water."""
        return cell in self and self.rows[cell[0]][cell[1]] == LAND

    def cells(self) -> Iterator[Cell]:
        """Yield every cell, in reading order."""
        return ((r, c) for r in range(self.height) for c in range(self.width))

    def land(self) -> list[Cell]:
        """Return the land cells, in reading order."""
        return [(r, c) for r, row in enumerate(self.rows) for c, x in enumerate(row) if x == LAND]

    def painted(self, cells: Iterable[Cell], *, land: bool) -> "Grid":
        """Return a copy with these cells made land, or water. Cells off the board are ignored."""
        rows = [list(row) for row in self.rows]
        height, width, digit = self.height, self.width, LAND if land else WATER
        for r, c in cells:
            if 0 <= r < height and 0 <= c < width:
                rows[r][c] = digit
        return Grid(tuple(map("".join, rows)))

    def flipped(self, cells: Iterable[Cell]) -> "Grid":
        """Return a copy with each of these cells changed from land to water, or back."""
        rows, height, width = [list(row) for row in self.rows], self.height, self.width
        for r, c in cells:
            if 0 <= r < height and 0 <= c < width:
                rows[r][c] = WATER if self.rows[r][c] == LAND else LAND
        return Grid(tuple(map("".join, rows)))


def is_digits(rows: Iterable[str]) -> bool:
    """Return whether the rows hold nothing but 1 and 0."""
    return not "".join(rows).encode(errors="replace").translate(None, (LAND + WATER).encode())


def inverted(grid: Grid) -> Grid:
    """Return a grid with land and water swapped."""
    swap = str.maketrans(LAND + WATER, WATER + LAND)
    return Grid(tuple(row.translate(swap) for row in grid.rows))


def moved(cells: Iterable[Cell], by: Cell) -> Cells:
    """Return the same cells after sliding them by so many rows and columns."""
    down, right = by
    return frozenset([(r + down, c + right) for r, c in cells])


def bounds(cells: Iterable[Cell]) -> tuple[int, int, int, int]:
    """Return the top, left, height and width of the smallest box around some cells."""
    numbers = list(chain.from_iterable(cells))
    rows, columns = set(numbers[::2]), set(numbers[1::2])
    top, left = min(rows), min(columns)
    return top, left, max(rows) - top + 1, max(columns) - left + 1


def in_the_corner(cells: Cells) -> Cells:
    """Return the same cells, slid until they touch row 0 and column 0."""
    top, left, _, _ = bounds(cells)
    return moved(cells, (-top, -left))
