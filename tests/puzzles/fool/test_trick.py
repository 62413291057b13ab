from itertools import combinations, product

import pytest

from game.core.count import count_distinct
from game.core.grid import Grid
from game.core.jobs import finish
from game.core.mistakes import BOTS
from game.core.rules import SLIDE_ONLY, Rules
from game.puzzles.fool.trick import smallest_trick
from tests import oracle

EVERY_RULES = [Rules(*switches) for switches in product((False, True), repeat=3)]
SMALL_BOARDS = [
    *product([(1, 1), (1, 5), (5, 1), (2, 4), (4, 2)], EVERY_RULES),
    *product([(3, 3)], [SLIDE_ONLY, Rules(rotations=True), Rules(diagonals=True)]),
    *product([(2, 5), (5, 2)], [SLIDE_ONLY]),
]


def trick_for(bot, height, width, rules=SLIDE_ONLY):
    return finish(smallest_trick(BOTS[bot], Grid.blank(height, width), rules))


def fools(bot, grid, rules):
    return BOTS[bot].solve(grid, rules).distinct != count_distinct(grid, rules)


def drawings(height, width, rules):
    """Return every grid of this size that has several islands, each with its true count.

    The grids with the least land come first.
    """
    board = Grid.blank(height, width)
    grids = (
        board.flipped(cells)
        for size in range(height * width)
        for cells in combinations(board.cells(), size)
    )
    families = ((grid, oracle.families(grid.rows, rules)) for grid in grids)
    return [(grid, len(set(each))) for grid, each in families if len(each) > 1]


@pytest.mark.slow
@pytest.mark.parametrize(("size", "rules"), SMALL_BOARDS, ids=str)
def test_the_trick_is_as_small_as_any_drawing_that_fools_the_bot(size, rules):
    candidates = drawings(*size, rules)
    for name, bot in BOTS.items():
        wrong = (g for g, right in candidates if bot.solve(g, rules).distinct != right)
        smallest, trick = next(wrong, None), trick_for(name, *size, rules)
        if smallest is None:
            assert trick is None, name
        else:
            assert len(trick.land()) == len(smallest.land()), name
            assert (trick.height, trick.width) == size
            assert fools(name, trick, rules)


@pytest.mark.parametrize(
    ("bot", "cells"),
    [
        ("islands", 2),
        ("area", 4),
        ("bounding-box", 6),
        ("no-backtrack", 6),
        ("row-column-counts", 8),
        ("flattened", 402),
    ],
)
def test_the_largest_board_has_a_trick_for_every_bot(bot, cells):
    trick = trick_for(bot, 200, 200)
    assert len(trick.land()) == cells
    assert fools(bot, trick, SLIDE_ONLY)


def test_a_search_with_no_end_in_sight_gives_up():
    assert trick_for("flattened", 200, 200, Rules(rotations=True)) is None


def test_only_a_wrong_count_fools_a_bot():
    dominoes = Grid.parse("##.#/...#")
    assert fools("area", dominoes, SLIDE_ONLY)
    assert not fools("area", dominoes, Rules(rotations=True))
    assert not fools("bounding-box", dominoes, SLIDE_ONLY)
    assert not fools("area", Grid.blank(3, 3), SLIDE_ONLY)
