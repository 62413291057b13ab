"""Putting every two of many shapes together on some legal board, using few boards.

For speed, a set of cells is one integer here, with a bit for each cell. Shifting it slides them.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, count, product

from game.core.grid import LAND, Grid
from game.core.pictures import Picture
from game.judge.packing import LEGAL_SIDE

# The spare bit keeps the end of one row from touching the start of the next.
BITS_A_ROW = LEGAL_SIDE + 1
WHOLE_ROW = (1 << LEGAL_SIDE) - 1
WHOLE_BOARD = sum(WHOLE_ROW << row * BITS_A_ROW for row in range(LEGAL_SIDE))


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
        first_place = places & -places  # its lowest bit
        island *= first_place  # multiplying by one bit is a shift, which slides the island there
        land |= island
        widened = island | island << 1 | island >> 1
        with_shore = widened | widened << BITS_A_ROW | widened >> BITS_A_ROW
        free &= ~with_shore
    yield _grid_of(land)


@cache
def _bits_of(picture: Picture) -> tuple[list[int], int]:
    """Return the number of each land cell's bit, and the integer that has just those bits set."""
    offsets = [
        r * BITS_A_ROW + c
        for r, row in enumerate(picture)
        for c, symbol in enumerate(row)
        if symbol == LAND
    ]
    return offsets, sum(1 << offset for offset in offsets)


def _places_for(offsets: list[int], free: int) -> int:
    """Return, as bits, the cells where an island's top left corner can go.

    `offsets` are the bit numbers of its land, all of which must come to lie on the bits of `free`.
    """
    places = WHOLE_BOARD
    for offset in offsets:
        places &= free >> offset
    return places


def _grid_of(land: int) -> Grid:
    """Return the 50×50 board that has land wherever this integer has a bit set."""
    digits = f"{land:0{LEGAL_SIDE * BITS_A_ROW}b}"[::-1]
    return Grid(digits[start : start + LEGAL_SIDE] for start in range(0, len(digits), BITS_A_ROW))


def in_every_pair(pictures: Sequence[Picture]) -> Iterator[Grid]:
    """Yield legal boards such that every two of these small islands are together on at least one.

    The islands are dealt into the cells of a square table with a prime side. Any two cells lie on
    one straight line through the table, wrapping round, so each line needs only one board.
    """
    pictures = sorted(pictures, key=_sprawling_first)
    boards = list(tightly_packed(pictures))
    if len(boards) == 1:
        yield from boards
        return
    side = next(filter(_is_prime, count(len(boards))))
    for line in _lines_of_table(pictures, side):
        yield from in_every_pair(line)  # nearly always one board


def _sprawling_first(picture: Picture) -> tuple[int, int]:
    """Return a sort key that puts wide and tall islands first, so compact ones fill the gaps."""
    height, width = len(picture), len(picture[0])
    return -(height + width), -height


def _lines_of_table(pictures: Sequence[Picture], side: int) -> Iterator[list[Picture]]:
    """Deal the pictures into a square table, and yield those on each straight line through it.

    Lines wrap round the table's edges. On each, the pictures keep the order they were given in.
    """
    # The table's cells are numbered down each column in turn.
    upright = (range(column * side, (column + 1) * side) for column in range(side))
    sloping = (
        [column * side + (first_row + slope * column) % side for column in range(side)]
        for slope, first_row in product(range(side), repeat=2)
    )
    for cells in chain(upright, sloping):
        indexes: list[int] = []
        for cell in cells:
            indexes += range(cell, len(pictures), side * side)
        yield [pictures[index] for index in sorted(indexes)]


def _is_prime(number: int) -> bool:
    return number > 1 and all(number % factor for factor in range(2, number))
