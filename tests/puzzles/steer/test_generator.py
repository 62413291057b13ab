from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from game.core.grid import Grid
from game.core.jobs import finish
from game.puzzles.generating.dice import Dice
from game.puzzles.steer.authoring import survey, ways_to_each_order
from game.puzzles.steer.generator import level_with_words
from game.puzzles.steer.rules import Steer
from game.puzzles.table import generated
from tests import oracle, standards

FLAGS_AND_PAR = {1: (2, 1), 2: (3, 1), 3: (4, 1), 4: (3, 2), 5: (4, 2)}
GRID = Grid.parse("###..../##.#.../######./###..##/##...../#####..")
FLAGS = ((2, 2), (3, 0), (5, 3))


@cache
def sample(difficulty):
    return [finish(generated("steer", seed, difficulty)) for seed in range(10)]


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", FLAGS_AND_PAR)
def test_a_level_meets_the_campaigns_standards(difficulty):
    for level in sample(difficulty)[: 10 if difficulty < 4 else 1]:
        standards.check_steer(level)
        assert not standards.is_blunt(level)


@pytest.mark.parametrize("difficulty", FLAGS_AND_PAR)
def test_flags_stand_well_apart_on_one_island_and_start_out_of_order(difficulty):
    for level in sample(difficulty):
        standards.check_words_and_board(level)
        task, land = level.task, level.grid.land()
        found = oracle.order_of_fill(set(land), task.algorithm, task.order)
        assert sorted(found) == land
        assert tuple(sorted(task.flags, key=found.index)) != task.flags
        assert (len(task.flags), task.flips) == FLAGS_AND_PAR[difficulty]
        for (r, c), (r2, c2) in combinations((land[0], *task.flags), 2):
            assert abs(r - r2) + abs(c - c2) >= 3
        assert bool(level.intro) == (task.order != "RDLU")
    assert {level.task.algorithm for level in sample(difficulty)} == {"dfs", "bfs"}
    assert len({level.fingerprint for level in sample(difficulty)}) == len(sample(difficulty))


@pytest.mark.parametrize("difficulty", [2, 3])
def test_the_other_search_would_need_another_solution(difficulty):
    for level in sample(difficulty):
        dfs, bfs = (standards.steerings(level, algorithm=name) for name in ("dfs", "bfs"))
        assert dfs | bfs
        assert not dfs & bfs


@pytest.mark.parametrize(("algorithm", "order"), [("dfs", "RDLU"), ("bfs", "LDRU")])
def test_the_survey_finds_just_the_ways_that_the_oracle_does(algorithm, order):
    task = Steer(algorithm, (), 2, order)
    found = ways_to_each_order(finish(survey(GRID, task)), FLAGS)
    assert {len(ways[0]) for ways in found.values()} >= {0, 1}
    for flags, ways in found.items():
        by_size = (oracle.steerings(GRID, replace(task, flags=flags), n) for n in range(3))
        assert set(ways) == next(filter(None, by_size))


@pytest.mark.parametrize(
    ("algorithm", "cell", "clue"),
    [
        ("dfs", (3, 1), "Bring the search to flag 2 by another way."),
        ("bfs", (1, 0), "As given, the flags are 4, 3 and 8 steps from the start."),
    ],
)
def test_a_hint_says_what_to_do_but_not_where(algorithm, cell, clue):
    level = finish(level_with_words(Dice(""), GRID, Steer(algorithm, FLAGS, 1), frozenset({cell})))
    assert level.hint == f"{clue} Sinking one cell will do."
