"""Laying islands side by side on boards. Many on one board test all their pairs at once."""

from collections.abc import Iterable, Iterator, Sequence

from game.core.grid import WATER, Grid
from game.core.pictures import Picture

SIDE = 50  # the most rows and columns that the problem allows


def is_legal(grid: Grid) -> bool:
    return max(grid.height, grid.width) <= SIDE


def transposed(picture: Picture) -> Picture:
    return tuple(map("".join, zip(*picture, strict=True)))


def beside(pictures: Sequence[Picture]) -> Picture:
    """In a row, with their tops level and a column of water between."""
    height = max(map(len, pictures))
    tall = (each + (WATER * len(each[0]),) * (height - len(each)) for each in pictures)
    return tuple(map(WATER.join, zip(*tall, strict=True)))


def stacked(pictures: Sequence[Picture], width: int = 0) -> Picture:
    """One under another, with a row of water between."""
    width = max(width, *(len(each[0]) for each in pictures))
    return tuple(row.ljust(width, WATER) for each in pictures for row in (*each, ""))[:-1]


def _rows_of_pictures(pictures: Iterable[Picture], width: int) -> Iterator[Picture]:
    row: list[Picture] = []
    used = 0
    for picture in pictures:
        if row and used + len(picture[0]) > width:
            yield beside(row)
            row, used = [], 0
        row.append(picture)
        used += len(picture[0]) + 1
    yield beside(row)


def on_one_board(pictures: Iterable[Picture], width: int = SIDE) -> Grid:
    """However tall that must be."""
    return Grid(stacked(list(_rows_of_pictures(pictures, width)), width))


def on_legal_boards(pictures: Iterable[Picture], width: int = SIDE) -> list[Grid]:
    boards: list[list[Picture]] = [[]]
    for row in _rows_of_pictures(pictures, width):
        if sum(len(each) + 1 for each in boards[-1]) + len(row) > SIDE:
            boards.append([])
        boards[-1].append(row)
    return [Grid(stacked(rows, width)) for rows in boards]


def together(first: Picture, second: Picture) -> Picture:
    """Two islands as one picture, so that they are never parted."""
    fits = len(first[0]) + len(second[0]) < SIDE
    return beside([first, second]) if fits else stacked([first, second])


def padded(grid: Grid, top: int = 0, left: int = 0, bottom: int = 0, right: int = 0) -> Grid:
    """With more water on some sides."""
    rows = [WATER * left + row + WATER * right for row in grid.rows]
    water = [WATER * len(rows[0])]
    return Grid(water * top + rows + water * bottom)
