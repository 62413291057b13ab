"""A pass rests on boards that the problem allows, whatever a solution makes of larger ones."""

from dataclasses import astuple
from itertools import combinations, permutations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.core.count import count_distinct, shape_counts
from game.core.grid import Grid
from game.core.pictures import rows_of
from game.core.rules import Rules
from game.judge import subject
from game.judge.boards import GROUPS, SHAPE_BATCHES, islands_confused_by, shapes_up_to
from game.judge.packing import is_legal
from game.judge.pairing import in_every_pair, tightly_packed
from tests import oracle
from tests.judge.judging import NEEDS, RIGHT, changed, judged, keyed, slow

FULLEST = GROUPS[-1].boards
FIRST_LINE = "    rows, cols = len(grid), len(grid[0])\n"


def within_the_limits(text):
    """Return a solution changed so that it raises an error on any board larger than 50×50."""
    return changed(FIRST_LINE, f"{FIRST_LINE}    assert rows <= 50 and cols <= 50\n", text)


def pictures_on(board):
    """Return a board's shapes. Corners join here, so islands that touch at all show as one."""
    return {rows_of(shape) for shape, _ in shape_counts(board, Rules(diagonals=True))}


def assert_every_pair_meets(pictures, boards):
    """Check that the boards are legal, and that every two pictures are together on one of them."""
    bit_of = {picture: 1 << number for number, picture in enumerate(dict.fromkeys(pictures))}
    met = dict.fromkeys(pictures, 0)  # for each picture, the bits of all that it has been with
    for board in boards:
        assert is_legal(board)
        here = pictures_on(board) & bit_of.keys()
        all_here = sum(bit_of[picture] for picture in here)
        for picture in here:
            met[picture] |= all_here
    assert set(met.values()) == {sum(bit_of.values())}


@pytest.mark.slow
def test_every_pair_of_shapes_of_up_to_eight_cells_meets_on_a_legal_board():
    assert_every_pair_meets(shapes_up_to(7), SHAPE_BATCHES[0].legal_group.boards)
    assert_every_pair_meets(shapes_up_to(8), SHAPE_BATCHES[2].legal_group.boards)


@settings(max_examples=15)
@given(st.integers(0, 3000), st.integers(1, 700))
def test_every_pair_of_any_number_of_shapes_meets(start, count):
    pictures = shapes_up_to(8)[start : start + count]
    assert_every_pair_meets(pictures, in_every_pair(pictures))


def test_tight_packing_loses_and_joins_no_island():
    pictures = SHAPE_BATCHES[3].shapes[::17]
    found = [each for board in tightly_packed(pictures) for each in pictures_on(board)]
    assert sorted(found) == sorted(pictures)


@pytest.mark.parametrize("factor", [7, slow(31), slow(50)])
def test_the_stems_that_a_factor_confuses_share_a_legal_board(factor):
    def flattened_key(picture, algorithm, order):
        cells = oracle.order_of_fill(frozenset(Grid(picture).land()), algorithm, order)
        top, left = cells[0]
        return tuple((r - top) * factor + c - left for r, c in cells)

    boards = [pictures_on(board) for board in SHAPE_BATCHES[1].legal_group.boards]
    pairs = [
        pair
        for pair in combinations(set(islands_confused_by(factor)), 2)
        if any(set(pair) <= board for board in boards)
    ]
    for search in product(("dfs", "bfs"), permutations("RDLU")):
        assert any(
            flattened_key(first, *search) == flattened_key(second, *search)
            for first, second in pairs
        ), search


@pytest.mark.slow
@pytest.mark.parametrize("switches", list(product((False, True), repeat=3)))
def test_some_legal_board_is_full_of_shapes_and_another_of_islands(switches):
    rules = Rules(*switches)
    islands = max(len(oracle.islands(each.rows, diagonals=rules.diagonals)) for each in FULLEST)
    shapes = max(count_distinct(each, rules) for each in FULLEST)
    assert islands == (625 if rules.diagonals else 1250)
    assert shapes >= (185 if any(astuple(rules)) else 257)


@pytest.mark.parametrize(
    "key",
    [
        "frozenset(r * 31 + c for r, c in path)",
        slow("tuple(r * 45 + c for r, c in path)"),
        # Each row's ends and size: it needs seven cells to go wrong.
        slow(
            "frozenset((r, min(row), max(row), len(row)) for r, _ in path"
            " for row in [[c for at, c in path if at == r]])"
        ),
        slow("hash(tuple(path)) % 1_000_003"),
    ],
)
def test_a_limit_on_the_size_hides_no_wrong_key(key):
    report = judged(within_the_limits(keyed(key)))
    assert (report.verdict, report.expected, report.got) == ("wrong", 2, 1)
    assert is_legal(report.grid)


@pytest.mark.slow
def test_a_key_that_is_right_only_on_tall_boards_is_caught():
    report = judged(keyed("tuple(r * max(rows, cols, 40) + c for r, c in path)"))
    assert (report.verdict, is_legal(report.grid)) == ("wrong", True)


@pytest.mark.slow
def test_a_right_solution_with_a_limit_on_the_size_passes_on_legal_boards_alone():
    report = judged(
        "import sys; sys.setrecursionlimit(9999)\n" + within_the_limits(RIGHT), seconds=9
    )
    assert (report.verdict, report.warnings, len(report.tried)) == ("pass", (), 1)
    assert "every pair of shapes of up to 8 cells" in report.tried[0]


@pytest.mark.slow
def test_a_slow_solution_still_gets_every_small_pair_and_is_told_what_it_missed(monkeypatch):
    monkeypatch.setattr(subject, "LONG_GROUPS_FACTOR", 0)
    report = judged(changed("return len(shapes)", "return len(shapes) + (rows > 50)"))
    assert (report.verdict, "up to 7 cells" in report.tried[0]) == ("pass", True)
    assert report.warnings[0].startswith("It is slow, so it got ")


@pytest.mark.slow
@pytest.mark.parametrize(("counted", "room"), [("shapes", 256), ("islands", 1249)])
def test_too_little_room_is_found(counted, room):
    text = changed("    shapes = set()\n", "    shapes, islands = set(), []\n")
    adding = 'shapes.add("".join(path))'
    report = judged(
        changed(adding, f"{adding}; islands.append(1); assert len({counted}) <= {room}", text)
    )
    assert (report.verdict, is_legal(report.grid)) == ("error", True)
    assert len(oracle.islands(report.grid.rows)) > room


@pytest.mark.slow
@NEEDS["java"]
def test_a_fixed_array_in_java_hides_no_wrong_key():
    text = """class Solution {
      boolean[][] seen = new boolean[50][50];
      int numDistinctIslands(int[][] grid) {
        Set<List<Integer>> keys = new HashSet<>();
        for (int r = 0; r < grid.length; r++) for (int c = 0; c < grid[0].length; c++)
          keys.add(fill(grid, r, c, 0, new ArrayList<>()));
        keys.remove(new ArrayList<Integer>());
        return keys.size();
      }
      List<Integer> fill(int[][] grid, int r, int c, int at, List<Integer> key) {
        if (r < 0 || c < 0 || r == grid.length || c == grid[0].length) return key;
        if (seen[r][c] || grid[r][c] == 0) return key;
        seen[r][c] = true;
        key.add(at);
        for (int s = -1; s < 2; s += 2) {
          fill(grid, r + s, c, at + 37 * s, key);
          fill(grid, r, c + s, at + s, key);
        }
        return key;
      }
    }"""
    report = judged(text, "java")
    assert (report.verdict, report.cause.name) == ("wrong", "flattened")
