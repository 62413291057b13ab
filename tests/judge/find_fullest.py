"""A search for the boards with the most shapes, which rewrites assets/judge/fullest.txt.

It takes about an hour: `python -m tests.judge.find_fullest`.

There is one 50×50 board for each setting of the rules. The search lays one new shape at a time, in
reading order, and goes on with only the boards that have wasted the least room so far.

A set of cells is one integer, with a bit for each cell, because that is quick to slide and compare.
"""

from functools import cache, reduce
from itertools import product
from operator import itemgetter, or_
from typing import NamedTuple

from game.core.rules import SLIDE_ONLY, Rules
from game.core.shapes import canonical, shape_of
from game.puzzles.generating.growth import shore, with_shore
from tests.paths import ROOT

FILE = ROOT / "assets" / "judge" / "fullest.txt"
SIDE = 50
MARGIN, STRIDE = 8, 64  # in bits: to the left of a row, and from one row to the next
ORIGIN = STRIDE + MARGIN  # the bit of the top left cell
WITHIN_REACH = (1 << 11 * STRIDE) - 1  # the rows that a shape and its shore can cover
ENOUGH_FAMILIES = 330  # more than any board can hold
# How many boards the search goes on with, under the usual rules and under any others.
BOARDS_KEPT, BOARDS_KEPT_FOR_A_VARIANT = 4000, 60
# The room that a shape needs in any case, for each of its cells and of its shore. Found by trying.
ROOM_FOR_LAND, ROOM_FOR_SHORE = 0.6, 0.3
LARGEST_CHEAP = 6  # cells; a larger shape is allowed one cell less of room, so small ones go first


class Island(NamedTuple):
    """A shape that can be laid, with its first cell at the board's top left."""

    land: int
    with_shore: int
    family: int  # a single bit
    room: float  # how many free cells it may use up without any counting as waste


class Board(NamedTuple):
    """A board that is partly filled."""

    waste: float  # the cells used up so far, beyond the room that its islands need
    free: int  # the cells that can still be land
    land: int
    families: int  # a bit for each that is on it


def bits(cells):
    """Return a set of cells as one integer."""
    return sum(1 << ORIGIN + r * STRIDE + c for r, c in cells)


def smallest_islands(rules):
    """Return every small island, in enough sizes to give more families than a board can hold."""
    newest = {frozenset({(0, 0)})}
    islands = []
    families = {}
    for size in range(1, MARGIN + 1):
        for shape in sorted(newest, key=sorted):
            family = 1 << families.setdefault(canonical(shape, rules), len(families))
            room = ROOM_FOR_LAND * size + ROOM_FOR_SHORE * len(shore(shape, rules))
            if size > LARGEST_CHEAP:
                room -= 1
            islands.append(Island(bits(shape), bits(with_shore(shape, rules)), family, room))
        if len(families) >= ENOUGH_FAMILIES:
            break
        newest = {shape_of(shape | {cell}) for shape in newest for cell in shore(shape, rules)}
    return islands


def fullest(rules, boards_kept):
    """Return the fullest board found, going on at each step with `boards_kept` of the best."""
    islands = smallest_islands(rules)
    any_land = reduce(or_, (island.land for island in islands))

    @cache
    def fitting(near):
        """Return the islands whose land lies wholly on these free cells."""
        return [island for island in islands if island.land & near == island.land]

    def moves_on(board):
        """Return each way to lay a new shape at one of the first two cells that can take any."""
        moves = []
        cells_used = 0
        waste, free = board.waste, board.free
        for _ in range(free.bit_count()):
            slide = (free & -free).bit_length() - 1 - ORIGIN
            near = free >> slide & WITHIN_REACH
            new = [
                island for island in fitting(near & any_land) if not island.family & board.families
            ]
            for island in new:
                cells_taken = (island.with_shore & near).bit_count()
                moves.append((waste + cells_taken - island.room, board, island, slide, free))
            cells_used += bool(new)
            if cells_used == 2:
                break
            waste += 1
            free &= free - 1  # the first free cell stays water
        return moves

    boards = [Board(0, bits(product(range(SIDE), repeat=2)), 0, 0)]
    for _ in range(SIDE * SIDE):
        best = {}
        moves = sorted((move for board in boards for move in moves_on(board)), key=itemgetter(0))
        for waste, board, island, slide, free in moves:
            left = free & ~(island.with_shore << slide)
            land = board.land | island.land << slide
            families = board.families | island.family
            best.setdefault(left, Board(waste, left, land, families))
            if len(best) == boards_kept:
                break
        if not best:
            break
        boards = list(best.values())
    return boards[0]


def main():
    """Search under each setting of the rules, and write the boards to the file."""
    lines = []
    for switches in product((False, True), repeat=3):
        rules = Rules(*switches)
        board = fullest(rules, BOARDS_KEPT if rules == SLIDE_ONLY else BOARDS_KEPT_FOR_A_VARIANT)
        rows = (
            "".join(".#"[bool(board.land & bits([(r, c)]))] for c in range(SIDE))
            for r in range(SIDE)
        )
        lines.append("/".join(rows) + "\n")
        print(rules, board.families.bit_count(), flush=True)
    FILE.write_text("".join(lines), "ascii", newline="\n")


if __name__ == "__main__":
    main()
