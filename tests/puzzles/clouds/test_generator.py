"""Generated Clouds levels meet the campaign's standards, and grow harder with their difficulty."""

from collections import Counter
from functools import cache
from statistics import mean

import pytest

from game.core.jobs import finish
from game.puzzles.clouds.generator import TIERS
from game.puzzles.table import generated
from tests import oracle, standards


@cache
def sample(difficulty):
    return [finish(generated("clouds", seed, difficulty)) for seed in range(20)]


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", TIERS)
def test_a_level_meets_the_campaigns_standards(difficulty):
    for level in sample(difficulty):
        standards.check_words_and_board(level)
        standards.check_clouds(level)
        standards.check_clouds_take_thought(level)


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_neither_the_count_nor_a_visible_twin_can_be_relied_on(difficulty):
    levels = sample(difficulty)
    assert max(Counter(map(standards.answer, levels)).values()) <= 0.7 * len(levels)
    assert 0 < sum(map(standards.has_false_twin, levels)) < len(levels)
    assert len({level.fingerprint for level in levels}) == len(levels)


@pytest.mark.slow
def test_each_difficulty_takes_more_steps_than_the_last():
    lengths = [mean(len(standards.hints_that_solve(it)) for it in sample(each)) for each in TIERS]
    assert lengths == sorted(lengths)


@pytest.mark.slow
def test_breadth_first_search_and_hidden_1s_wait_for_harder_levels():
    def hides_a_1(level):
        return any(min(island) in level.task.hidden for island in oracle.islands(level.grid.rows))

    with_bfs = [it for it in TIERS if any(level.task.algorithm == "bfs" for level in sample(it))]
    assert with_bfs == [2, 3, 4, 5]
    assert [it for it in TIERS if any(map(hides_a_1, sample(it)))] == [4, 5]
