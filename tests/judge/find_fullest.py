"""Rewrites the boards with the most shapes, in about an hour: `python -m tests.judge.find_fullest`.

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
ENOUGH_FAMILIES = 330
BOARDS_KEPT, BOARDS_KEPT_FOR_A_VARIANT = 4000, 60
# The room that a shape needs in any case, for each of its cells and of its shore. Found by trying.
ROOM_FOR_LAND, ROOM_FOR_SHORE = 0.6, 0.3
LARGEST_CHEAP = 6  # cells


class Island(NamedTuple):
    land: int
    with_shore: int
    family: int  # a single bit
    room: float


class Board(NamedTuple):
    waste: float
    free: int
    land: int
    families: int


def bits(cells):
    return sum(1 << ORIGIN + r * STRIDE + c for r, c in cells)


def smallest_islands(rules):
    """Return every small island, in enough sizes to give more families than a board can hold."""
    newest, islands, families = {frozenset({(0, 0)})}, [], {}
    for size in range(1, MARGIN + 1):
        for shape in sorted(newest, key=sorted):
            family = 1 << families.setdefault(canonical(shape, rules), len(families))
            room = ROOM_FOR_LAND * size + ROOM_FOR_SHORE * len(shore(shape, rules))
            room -= size > LARGEST_CHEAP
            islands.append(Island(bits(shape), bits(with_shore(shape, rules)), family, room))
        if len(families) >= ENOUGH_FAMILIES:
            break
        newest = {shape_of(shape | {cell}) for shape in newest for cell in shore(shape, rules)}
    return islands


def fullest(rules, boards_kept):
    islands = smallest_islands(rules)
    any_land = reduce(or_, (each.land for each in islands))

    @cache
    def fitting(near):
        return [each for each in islands if each.land & near == each.land]

    def moves_on(board):
        """Return each way to lay a new shape at one of the first two cells that can take any."""
        moves, cells_used, waste, free = [], 0, board.waste, board.free
        for _ in range(free.bit_count()):
            slide = (free & -free).bit_length() - 1 - ORIGIN
            near = free >> slide & WITHIN_REACH
            new = [each for each in fitting(near & any_land) if not each.family & board.families]
            moves += [
                (waste + (each.with_shore & near).bit_count() - each.room, board, each, slide, free)
                for each in new
            ]
            cells_used += bool(new)
            if cells_used == 2:
                break
            waste, free = waste + 1, free & free - 1  # that cell stays water
        return moves

    boards = [Board(0, bits(product(range(SIDE), repeat=2)), 0, 0)]
    for _ in range(SIDE * SIDE):
        best = {}
        moves = sorted((move for board in boards for move in moves_on(board)), key=itemgetter(0))
        for waste, board, island, slide, free in moves:
            left = free & ~(island.with_shore << slide)
            land, families = board.land | island.land << slide, board.families | island.family
            best.setdefault(left, Board(waste, left, land, families))
            if len(best) == boards_kept:
                break
        if not best:
            break
        boards = list(best.values())
    return boards[0]


def main():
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
