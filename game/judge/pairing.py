"""Putting every two of many shapes together on some legal board, with as few boards as may be."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, count, product

from game.core.grid import LAND, Grid
from game.core.pictures import Picture
from game.judge.packing import SIDE

# A set of cells is one integer, with a bit for each. A spare bit after each row keeps rows apart.
STRIDE = SIDE + 1
WHOLE_BOARD = sum(((1 << SIDE) - 1) << row * STRIDE for row in range(SIDE))


def tightly_packed(pictures: Iterable[Picture]) -> Iterator[Grid]:
    """Yield legal boards that hold these islands in order, each in the first gap that it fits.

    No two touch, even at a corner.
    """
    land, free = 0, WHOLE_BOARD
    for picture in pictures:
        offsets, island = _bits_of(picture)
        places = _places_for(offsets, free)
        if not places:
            yield _grid_of(land)
            land, free = 0, WHOLE_BOARD
            places = _places_for(offsets, free)
        island *= places & -places  # which slides it to the first of them
        land |= island
        wider = island | island << 1 | island >> 1
        free &= ~(wider | wider << STRIDE | wider >> STRIDE)
    yield _grid_of(land)


@cache
def _bits_of(picture: Picture) -> tuple[list[int], int]:
    """Return the number of each land cell's bit, and the island as a set of cells."""
    offsets = [
        r * STRIDE + c for r, row in enumerate(picture) for c, x in enumerate(row) if x == LAND
    ]
    return offsets, sum(1 << offset for offset in offsets)


def _places_for(offsets: list[int], free: int) -> int:
    """Return the cells at which an island's top left corner can go, with all its land on `free`."""
    places = WHOLE_BOARD
    for offset in offsets:
        places &= free >> offset
    return places


def _grid_of(land: int) -> Grid:
    cells = f"{land:0{SIDE * STRIDE}b}"[::-1]
    return Grid(cells[start : start + SIDE] for start in range(0, len(cells), STRIDE))


def in_every_pair(pictures: Sequence[Picture]) -> Iterator[Grid]:
    """Yield legal boards such that every two of these small islands are together on at least one.

    The islands are dealt into the cells of a square table with a prime side. Any two cells lie on
    one straight line through the table, wrapping round, so each line needs only one board.
    """
    # Sprawling islands go in first, since compact ones can fill the gaps.
    pictures = sorted(pictures, key=lambda each: (-len(each) - len(each[0]), -len(each)))
    boards = list(tightly_packed(pictures))
    if len(boards) == 1:
        yield from boards
        return
    side = next(filter(_is_prime, count(len(boards))))
    for line in _lines_of_table(pictures, side):
        yield from in_every_pair(line)  # nearly always one board


def _lines_of_table(pictures: Sequence[Picture], side: int) -> Iterator[list[Picture]]:
    """Yield the pictures on each line through the table, in the order that they were given."""
    sloping = (
        [(start + slope * column) % side + column * side for column in range(side)]
        for slope, start in product(range(side), repeat=2)
    )
    upright = (range(column * side, (column + 1) * side) for column in range(side))
    for cells in chain(upright, sloping):
        places = sorted(at for cell in cells for at in range(cell, len(pictures), side * side))
        yield [pictures[at] for at in places]


def _is_prime(number: int) -> bool:
    return number > 1 and all(number % factor for factor in range(2, number))
