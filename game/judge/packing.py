"""Laying islands out in rows to make boards. One board of many islands tests all their pairs."""

from collections.abc import Iterable, Iterator, Sequence

from game.core.grid import WATER, Grid
from game.core.pictures import Picture

LEGAL_SIDE = 50  # the most rows, and the most columns, that the problem allows


def is_legal(grid: Grid) -> bool:
    """Return whether the problem allows a board of this size, which is at most 50×50."""
    return max(grid.height, grid.width) <= LEGAL_SIDE


def transposed(picture: Picture) -> Picture:
    """Return the picture with its rows and columns swapped."""
    return tuple(map("".join, zip(*picture, strict=True)))


def side_by_side(pictures: Sequence[Picture]) -> Picture:
    """Return the pictures joined in a row, with their tops level and a column of water between."""
    height = max(map(len, pictures))
    equally_tall = []
    for picture in pictures:
        water_row = WATER * len(picture[0])
        equally_tall.append(picture + (water_row,) * (height - len(picture)))
    return tuple(map(WATER.join, zip(*equally_tall, strict=True)))


def stacked(pictures: Sequence[Picture], width: int = 0) -> Picture:
    """Return the pictures joined one under another, with a row of water between.

    The result is filled out with water on the right, to at least `width` columns.
    """
    width = max(width, *(len(picture[0]) for picture in pictures))
    rows: list[str] = []
    for picture in pictures:
        if rows:
            rows.append(WATER * width)
        rows += [row.ljust(width, WATER) for row in picture]
    return tuple(rows)


def paired(first: Picture, second: Picture) -> Picture:
    """Return two islands as one picture, so that packing never parts them.

    They are side by side if that fits a legal board, or else one is above the other.
    """
    fits_across = len(first[0]) + len(second[0]) < LEGAL_SIDE
    return side_by_side([first, second]) if fits_across else stacked([first, second])


def on_one_board(pictures: Iterable[Picture], width: int = LEGAL_SIDE) -> Grid:
    """Return a board of this width that holds all the pictures, however tall it has to be."""
    return Grid(stacked(list(_strips(pictures, width)), width))


def on_legal_boards(pictures: Iterable[Picture], width: int = LEGAL_SIDE) -> list[Grid]:
    """Return boards of this width, at most 50 rows tall, that hold the pictures between them."""
    boards: list[list[Picture]] = [[]]
    for strip in _strips(pictures, width):
        rows_used = sum(len(earlier) + 1 for earlier in boards[-1])
        if rows_used + len(strip) > LEGAL_SIDE:
            boards.append([])
        boards[-1].append(strip)
    return [Grid(stacked(strips, width)) for strips in boards]


def _strips(pictures: Iterable[Picture], width: int) -> Iterator[Picture]:
    """Yield the pictures side by side in strips, each with as many as fit in `width` columns."""
    strip: list[Picture] = []
    columns_used = 0
    for picture in pictures:
        if strip and columns_used + len(picture[0]) > width:
            yield side_by_side(strip)
            strip = []
            columns_used = 0
        strip.append(picture)
        columns_used += len(picture[0]) + 1
    yield side_by_side(strip)


def padded(grid: Grid, top: int = 0, left: int = 0, bottom: int = 0, right: int = 0) -> Grid:
    """Return the board with so many rows or columns of water added on each side."""
    rows = [WATER * left + row + WATER * right for row in grid.rows]
    water = [WATER * len(rows[0])]
    return Grid(water * top + rows + water * bottom)
