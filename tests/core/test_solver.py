from collections import Counter
from itertools import pairwise

import pytest
from hypothesis import given

from game import Grid, Rules, count_distinct
from game.core.count import shape_counts
from game.core.fit import best_fit
from game.core.grid import moved
from game.core.jobs import finish
from game.core.level import Level
from game.core.shapes import letter, picture_of, posed, shape_of
from game.core.solver import solve
from game.puzzles.fool.rules import Fool
from game.puzzles.terraform.rules import Terraform
from tests import oracle, strategies


@pytest.mark.parametrize(
    ("picture", "answer"),
    [
        ("11000/11000/00011/00011", 1),
        ("11011/10000/00001/11011", 3),
        ("1001/1111/0000/1010/1111", 2),
        ("11/10/00/01/11", 2),
        ("000/000", 0),
        ("1/0/1/1", 2),
    ],
)
def test_known_answers(picture, answer):
    grid = Grid.parse(picture)
    assert solve(grid).distinct == count_distinct(grid) == answer


@given(strategies.grids(), strategies.rules)
def test_solver_agrees_with_the_oracle(grid, rules):
    solution = solve(grid, rules)
    assert list(solution.islands) == oracle.islands(grid.rows, rules.diagonals)
    assert list(solution.family_of) == oracle.families(grid.rows, rules)


@given(strategies.grids(), strategies.rules)
def test_fast_count_agrees_with_the_oracle(grid, rules):
    families = oracle.families(grid.rows, rules)
    islands = oracle.islands(grid.rows, rules.diagonals)
    expected = [(shape_of(islands[families.index(f)]), n) for f, n in Counter(families).items()]
    assert shape_counts(grid, rules) == expected
    assert count_distinct(grid, rules) == len(expected)


def every_polyomino(size):
    shapes = {frozenset({(0, 0)})}
    for _ in range(size - 1):
        shapes = {
            shape_of(shape | {(r + dr, c + dc)})
            for shape in shapes
            for r, c in shape
            for dr, dc in Rules().directions()
            if (r + dr, c + dc) not in shape
        }
    rows = [row.ljust(size, "0") for shape in shapes for row in (*picture_of(shape).rows, "")]
    return Grid(tuple(rows * 2))


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        (Rules(), [1, 2, 6, 19, 63, 216]),
        (Rules(rotations=True), [1, 1, 2, 7, 18, 60]),
        (Rules(rotations=True, reflections=True), [1, 1, 2, 5, 12, 35]),
    ],
)
def test_known_numbers_of_polyominoes(rules, counts):
    grids = [every_polyomino(size) for size in range(1, 7)]
    assert [solve(grid, rules).distinct for grid in grids] == counts
    assert [count_distinct(grid, rules) for grid in grids] == counts


def test_a_solid_board_needs_no_recursion():
    solid = Grid(("1" * 200,) * 200)
    assert solve(solid).distinct == count_distinct(solid) == 1


@pytest.mark.parametrize("rows", [(), ("",), ("10", "1"), ("121",)])
def test_a_malformed_grid_is_refused(rows):
    with pytest.raises(ValueError, match="grid"):
        Grid(rows)


def test_letters_go_on_past_z():
    assert [letter(n) for n in (0, 25, 26, 27, 701, 702)] == ["A", "Z", "AA", "AB", "ZZ", "AAA"]


@given(strategies.grids(6), strategies.rules)
def test_best_fit_is_as_good_as_trying_every_slide(grid, rules):
    islands = solve(grid, rules).islands
    for lifted, target in pairwise(islands[:4]):
        fewest = min(
            len(moved(posed(lifted, pose), (dr, dc)) ^ target)
            for pose in rules.poses()
            for dr in range(-7, 8)
            for dc in range(-7, 14)
        )
        fit = finish(best_fit(lifted, target, rules))
        assert len(fit.differing) == fewest
        assert shape_of(fit.cells) in {posed(lifted, pose) for pose in rules.poses()}


def test_a_fingerprint_follows_the_puzzle_and_not_its_words():
    grid = Grid.parse("101")
    assert Level(grid, title="A").fingerprint == Level(grid, title="B", hint="C").fingerprint
    puzzles = [
        Level(grid),
        Level(Grid.parse("1/0/1")),
        Level(grid, rules=Rules(diagonals=True)),
        Level(grid, task=Terraform(2, 1)),
        Level(grid, task=Fool("area")),
    ]
    assert len({level.fingerprint for level in puzzles}) == len(puzzles)


@pytest.mark.parametrize(
    "rows", [[[1, 0], [0, 1]], [["1", "0"], ["0", "1"]], [(True, False), "01"], iter(["10", "01"])]
)
def test_a_grid_takes_rows_as_the_problem_gives_them(rows):
    assert Grid(rows).rows == ("10", "01")


@pytest.mark.parametrize(
    "rows",
    [None, 5, [1, 0], [[1, 2]], [[1, 0], [1]], [[[1]]], [[]], [["10"]], [[None]], ["1\ud800"]],
)
def test_a_grid_refuses_anything_else_with_a_value_error(rows):
    with pytest.raises(ValueError, match="grid"):
        Grid(rows)
