from functools import cache
from itertools import product

import pytest

from game.core.grid import Grid
from game.core.jobs import finish
from game.core.rules import SLIDE_ONLY, Rules
from game.core.solver import solve
from game.puzzles.table import generated
from game.puzzles.terraform.generator import (
    ADVICE,
    CUT_A_TWIN,
    CUT_WITH_CARE,
    NO_PATTERN,
    has_shortcut,
    hint_and_takeaway,
    makes_twins,
)
from game.puzzles.terraform.par import fewest_ways
from game.puzzles.terraform.rules import Terraform
from tests import standards

ALL_RULES = [Rules(*switches) for switches in product((False, True), repeat=3)]
PARS = {1: 1, 2: 1, 3: 2, 4: 2, 5: 3}


@cache
def sample(difficulty):
    """Return a generated level under each set of rules.

    Below difficulty 5, twelve more under the usual rules follow.
    """
    rules = ALL_RULES + [SLIDE_ONLY] * (12 if difficulty < 5 else 0)
    levels = [finish(generated("terraform", n, difficulty, each)) for n, each in enumerate(rules)]
    assert [level.rules for level in levels] == rules
    return levels


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", PARS)
def test_every_level_has_its_par_in_few_ways_and_no_cheap_win(difficulty):
    for level in sample(difficulty):
        standards.check_words_and_board(level)
        standards.check_sinking_and_specks_never_win_even_over_par(level)
        ways = finish(fewest_ways(level.grid, level.rules, level.task.target, 3, 3))
        assert 1 <= len(ways) <= 2
        assert len(ways[0]) == level.task.flips == PARS[difficulty]


@pytest.mark.slow
@pytest.mark.parametrize(("difficulty", "every"), [(1, 1), (2, 1), (3, 7), (4, 6)])
def test_trying_every_flip_agrees(difficulty, every):
    for level in sample(difficulty)[::every]:
        standards.check_terraform(level)


def test_no_two_flips_win_a_level_of_par_three():
    """Only par is checked, since trying every three flips would take too long here."""
    for level in sample(5)[:2]:
        standards.check_terraform_par(level)


@pytest.mark.parametrize("difficulty", PARS)
def test_the_count_must_rise_in_some_levels_and_fall_in_others(difficulty):
    rises = {level.task.target > standards.answer(level) for level in sample(difficulty)}
    assert rises == {True, False}


def test_targets_vary_and_the_harder_rises_are_steep():
    standards.check_targets_vary([level for each in PARS for level in sample(each)])
    for level in sample(4) + sample(5):
        assert standards.is_steep(level) or level.task.target < standards.answer(level)


@pytest.mark.parametrize(
    ("picture", "target", "is_cheap"),
    [
        ("####.....#####", 3, True),  # raise a speck
        ("####.....#####", 4, False),
        ("###......#####", 1, True),  # sink the smaller
        ("####...#####", 1, True),  # join them anyhow
        ("####....#####", 1, False),
        ("####.####.#####", 1, False),  # a twin keeps its shape on the board
    ],
)
def test_a_shortcut_is_a_win_by_specks_sinking_or_any_old_bridge(picture, target, is_cheap):
    board = solve(Grid.parse(picture))
    assert has_shortcut(board, Terraform(target, 1), SLIDE_ONLY) == is_cheap


def test_a_bridge_must_make_a_twin():
    grid = Grid.parse("#.##.####")
    assert makes_twins(grid, frozenset({(0, 1)}), SLIDE_ONLY)
    assert not makes_twins(grid, frozenset({(0, 4)}), SLIDE_ONLY)


@pytest.mark.parametrize(
    ("picture", "columns", "advice", "change"),
    [
        ("#.##.####", [1], ADVICE["join"], "3 shapes became 1"),
        ("#####.##", [2], ADVICE["cut"], "2 shapes became 1"),
        ("###.##", [0], ADVICE["mend"], "2 shapes became 1"),
        ("####..##", [0, 5], NO_PATTERN, "2 shapes became 1"),
        ("####.####", [1], CUT_A_TWIN, "1 shape became 3"),
        ("####.###", [1], CUT_WITH_CARE, "2 shapes became 3"),
    ],
)
def test_the_words_fit_what_the_solution_does(picture, columns, advice, change):
    flips = frozenset((0, column) for column in columns)
    words = hint_and_takeaway(Grid.parse(picture), flips, SLIDE_ONLY)
    assert words == (advice[0], f"{advice[1]} Here {change}.")
