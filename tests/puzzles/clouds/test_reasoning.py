"""The steps of reasoning and the search for a second filling, against trying every filling."""

from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.core.grid import Grid
from game.core.jobs import finish
from game.puzzles.clouds import fillings
from game.puzzles.clouds.fillings import Uniqueness, uniqueness_of
from game.puzzles.clouds.reasoning import next_step, solve_by_steps
from game.puzzles.clouds.reasons import Idea
from game.puzzles.clouds.rules import LAND_MARK, WATER_MARK, Clouds, clues_of, land_in
from tests import oracle


def clouded(picture, algorithm="dfs"):
    """Return the grid and the task in a picture, where X is hidden land and o is hidden water."""
    rows = picture.split("/")
    hidden = [(r, c) for r, row in enumerate(rows) for c, sign in enumerate(row) if sign in "Xo"]
    return Grid.parse(picture.replace("X", "#").replace("o", ".")), Clouds(algorithm, tuple(hidden))


def uniqueness(grid, task):
    return finish(uniqueness_of(finish(clues_of(grid, task)), task.hidden & set(grid.land())))


@st.composite
def small_levels(draw):
    """Return a random small board, and a task that hides up to nine of its cells."""
    height, width = draw(st.integers(2, 5)), draw(st.integers(2, 6))
    row = st.lists(st.sampled_from((1, 1, 0)), min_size=width, max_size=width)
    grid = Grid(draw(st.lists(row, min_size=height, max_size=height)))
    clouds = draw(st.lists(st.sampled_from(list(grid.cells())), min_size=2, max_size=9))
    order = draw(st.sampled_from(list(map("".join, permutations("RDLU")))))
    return grid, Clouds(draw(st.sampled_from(("dfs", "bfs"))), tuple(clouds), order)


@given(small_levels())
def test_the_clues_are_the_oracles_numbers_of_the_cells_in_sight(level):
    grid, task = level
    numbers = oracle.numbering(set(grid.land()), task.algorithm, task.order)
    clues = finish(clues_of(grid, task))
    assert clues.numbers == {cell: numbers[cell] for cell in numbers.keys() - task.hidden}
    assert clues.hidden_land == len(numbers.keys() & task.hidden)
    assert clues.grid.land() == sorted(clues.numbers)


@given(small_levels())
def test_whatever_the_steps_settle_is_true_of_every_filling_that_fits(level):
    grid, task = level
    clues = finish(clues_of(grid, task))
    _, marks = finish(solve_by_steps(clues))
    for filling in oracle.fillings(grid, task):
        numbers = oracle.numbering({*clues.numbers, *filling}, task.algorithm, task.order)
        assert land_in(marks) == filling & marks.keys()
        assert all(numbers[cell] == mark for cell, mark in marks.items() if mark > LAND_MARK)


@given(small_levels(), st.randoms(use_true_random=False))
def test_a_step_from_any_right_marks_is_new_and_right(level, dice):
    grid, task = level
    numbers = oracle.numbering(set(grid.land()), task.algorithm, task.order)
    marks = {
        cell: dice.choice((LAND_MARK, numbers[cell])) if cell in numbers else WATER_MARK
        for cell in task.clouds
        if dice.random() < 0.4
    }
    step = finish(next_step(finish(clues_of(grid, task)), marks))
    for cell, mark in step.settled.items() if step else ():
        assert cell in task.hidden
        assert marks.get(cell) != mark
        assert mark in ((LAND_MARK, numbers[cell]) if cell in numbers else (WATER_MARK,))
        assert step.evidence <= numbers.keys()


@given(small_levels())
def test_a_second_filling_is_found_exactly_when_there_is_one(level):
    grid, task = level
    others = oracle.fillings(grid, task) - {task.hidden & set(grid.land())}
    found = uniqueness(grid, task)
    assert found.is_proved == (not others)
    assert found.second in (others or {None})


def test_the_example_in_the_manual_is_solved_by_steps():
    level = clouded("...#Xo..../.###Xo...#/....#.####/.......XX./...Xo..oo#/###Xo.#XX#/..##...XX.")
    assert uniqueness(*level) == Uniqueness(is_proved=True)


@pytest.mark.parametrize(
    ("picture", "algorithm", "idea", "settled", "words"),
    [
        ("#X#", "dfs", Idea.MISSING, {(0, 1): LAND_MARK}, "The 3 means that"),
        ("#o#/#.X/o.o", "dfs", Idea.APART, {(0, 1): WATER_MARK}, "No island has two 1s"),
        ("o#./.#X/.o.", "dfs", Idea.FIRST, {(0, 0): WATER_MARK}, "before the 1"),
        ("#o/#X/o.", "dfs", Idea.ROAD, {(0, 1): WATER_MARK}, "tries right before down"),
        ("#X/#o/o.", "dfs", Idea.DETOUR, {(0, 1): 2}, "come to the 3 too soon"),
        ("##X/#Xo/#o.", "bfs", Idea.QUEUED, {(0, 2): 4}, "The 2 is at the front of the queue"),
    ],
)
def test_the_first_step_names_its_idea_and_its_reason(picture, algorithm, idea, settled, words):
    step = finish(next_step(finish(clues_of(*clouded(picture, algorithm))), {}))
    assert (step.idea, step.settled) == (idea, settled)
    assert words in step.reason


def test_a_hidden_1_is_found_by_working_backwards():
    steps, marks = finish(solve_by_steps(finish(clues_of(*clouded(".Xoo/.XoX/####/.##.")))))
    (step,) = (step for step in steps if step.idea is Idea.BACKWARDS)
    assert step.settled == {(0, 1): 1}
    assert "The 3 needs a 1 within 2 steps" in step.reason
    assert land_in(marks) == {(0, 1), (1, 1), (1, 3)}


def test_an_island_that_is_wholly_hidden_could_lie_elsewhere():
    assert uniqueness(*clouded("#.Xo")).second == {(0, 3)}


def test_the_search_gives_up_when_its_budget_is_spent(monkeypatch):
    monkeypatch.setattr(fillings, "BUDGET", 50)
    assert uniqueness(*clouded("#.Xo")) == Uniqueness(needs_trial=True)


def random_level(side):
    """Return a square board of random land, and a task that hides about a fifth of it."""
    dice = Random(1)
    grid = Grid([[int(dice.random() < 0.4) for _ in range(side)] for _ in range(side)])
    return grid, Clouds("dfs", tuple(cell for cell in grid.cells() if dice.random() < 0.2))


def test_a_second_filling_of_a_large_board_gives_the_same_clues():
    grid, task = random_level(30)
    clues = finish(clues_of(grid, task))
    other = clues.filled(uniqueness(grid, task).second)
    assert other != grid
    assert finish(clues_of(other, task)) == clues


@pytest.mark.slow
def test_the_search_of_a_vast_board_ends_without_claiming_a_proof():
    assert uniqueness(*random_level(200)) == Uniqueness(needs_trial=True)
