from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.rules import SLIDE_ONLY, Rules
from game.puzzles.terraform.kind import check_par, review_par
from game.puzzles.terraform.par import ParSearch, fewest_ways, search_par
from game.puzzles.terraform.rules import Terraform
from tests import oracle, strategies

CUT = Grid.parse("#####.##/......../#.#.....")  # three shapes; one flip makes two, or four


def find_par(*question):
    return finish(search_par(*question))


def fewest_flips(grid, rules, target, most):
    for flips in range(most + 1):
        for cells in combinations(grid.cells(), flips):
            if oracle.distinct(grid.flipped(cells).rows, rules) == target:
                return flips
    return None


@given(strategies.grids(largest=3), strategies.rules, st.integers(0, 4))
def test_par_on_a_tiny_board_is_the_oracles_even_when_there_is_none(grid, rules, target):
    cells = grid.height * grid.width
    fewest = fewest_flips(grid, rules, target, cells)
    search = find_par(grid, rules, target)
    if fewest is None:
        assert search == ParSearch(None, cells, is_impossible=True)
    else:
        assert (len(search.flips), search.proved_above) == (fewest, fewest - 1)


@given(strategies.grids(largest=6), strategies.rules, st.data())
def test_par_is_the_oracles_for_a_target_within_two_flips(grid, rules, data):
    scramble = data.draw(st.sets(st.sampled_from(list(grid.cells())), min_size=1, max_size=2))
    target = oracle.distinct(grid.flipped(scramble).rows, rules)
    flips = find_par(grid, rules, target).flips
    assert oracle.distinct(grid.flipped(flips).rows, rules) == target
    assert len(flips) == fewest_flips(grid, rules, target, 2)


@given(strategies.grids(largest=4), strategies.rules, st.integers(0, 4))
def test_the_fewest_ways_are_all_that_trying_everything_finds(grid, rules, target):
    def wins(cells):
        return oracle.distinct(grid.flipped(cells).rows, rules) == target

    by_size = ([*map(frozenset, filter(wins, combinations(grid.cells(), n)))] for n in range(3))
    ways = next(filter(None, by_size), [])
    assert finish(fewest_ways(grid, rules, target, 2, 1000)) == ways
    assert finish(fewest_ways(grid, rules, target, 2, 3)) == ways[:3]


def test_one_flip_can_cut_an_island_into_four_shapes():
    cross = Grid.parse("..#.../######/..#.../..#...")
    assert find_par(cross, SLIDE_ONLY, 4).flips == {(1, 2)}


def test_the_rules_change_par():
    grid = Grid.parse("###.#/....#/....#")
    assert len(find_par(grid, Rules(rotations=True), 1).flips) == 0
    assert len(find_par(grid, SLIDE_ONLY, 1).flips) == 1


def test_a_spent_budget_claims_only_what_was_tried():
    grid = Grid.blank(5, 5)
    fewest = len(find_par(grid, SLIDE_ONLY, 2).flips)
    budgets = [*range(10), *range(10, 12_000, 150)]
    searches = [find_par(grid, SLIDE_ONLY, 2, budget) for budget in budgets]
    assert {each.proved_above for each in searches if each.flips is None} >= {0, 1}
    assert all(each.proved_above < fewest == 3 for each in searches)


LARGE_BOARDS = {
    "water": ["0" * 200] * 200,
    "land": ["1" * 200] * 200,
    "specks": ["10" * 100, "01" * 100] * 100,
    "snake": ["1" * 200, "0" * 199 + "1", "1" * 200, "1" + "0" * 199] * 50,
}


@pytest.mark.parametrize("rows", LARGE_BOARDS.values(), ids=LARGE_BOARDS)
def test_the_search_pauses_often_on_the_largest_boards(rows):
    pauses = sum(1 for _ in search_par(Grid(rows), SLIDE_ONLY, 9, budget=400_000))
    assert pauses >= 50


@pytest.mark.parametrize(
    ("grid", "target", "par", "verdict", "words"),
    [
        (CUT, 2, 1, "proved", "1 flip, the fewest that can make 2 distinct shapes"),
        (CUT, 2, 3, "wrong", "the fewest for 2 distinct shapes is 1"),
        (CUT, 3, 1, "wrong", "already has 3 distinct shapes"),
        (Grid.blank(3, 3), 2, 1, "wrong", "the fewest for 2 distinct shapes is 3"),
        (Grid.blank(2, 2), 2, 1, "wrong", "no board of this size"),
        (Grid.blank(9, 9), 9, 1, "wrong", "would take more"),
        (Grid.blank(9, 9), 4, 8, "unproved", "too many ways"),
    ],
)
def test_a_stated_par_gets_a_verdict(grid, target, par, verdict, words):
    report = check_par(Terraform(target, par), find_par(grid, SLIDE_ONLY, target, 100_000))
    assert (report.message.split(":")[0], report.is_error) == (verdict, verdict == "wrong")
    assert words in report.message


def test_an_unproved_par_is_never_one_that_was_ruled_out():
    reviews = [review_par(Terraform(9, stated), ParSearch(None, 2)) for stated in (1, 5)]
    assert [review.task.flips for review in reviews] == [3, 5]
    assert "unproved" in reviews[0].remarks[0]


def test_a_finished_search_is_not_run_again():
    question = Grid.blank(7, 11), SLIDE_ONLY, 5, 50_000
    pauses = [sum(1 for _ in search_par(*question)) for _ in range(2)]
    assert (pauses[0] > 0, pauses[1]) == (True, 0)
