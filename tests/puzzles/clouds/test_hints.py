"""Which of the possible steps a hint gives, and what it pencils in."""

from itertools import groupby

from game.core.jobs import finish
from game.puzzles.clouds.hints import hint_for
from game.puzzles.clouds.rules import LAND_MARK, Clouds, clues_of, land_in, numbers_on
from tests.bounded import until
from tests.player import level_of

# 1 ? ? . 1 ? ?
# 2 ? ? . 2 ? ?
# 3 4 5 . 3 4 5
# . 8 . . . 8 .
LEFT = {(0, 1), (0, 2), (1, 1), (1, 2)}
RIGHT = {(row, column + 4) for row, column in LEFT}
TWINS = level_of("#.#.#.#/#.#.#.#/###.###/.#...#.", task=Clouds("dfs", (*LEFT, *RIGHT)))


def hints_from(marks):
    """Return every hint that leads from some marks to the true land, and the marks at the end."""
    clues = finish(clues_of(TWINS.grid, TWINS.task))
    numbers = finish(numbers_on(TWINS.grid, TWINS.task.search))
    hints = []
    for _ in until(lambda: len(land_in(marks)) == clues.hidden_land):
        hint, settled = finish(hint_for(clues, marks, numbers))
        hints.append(hint)
        marks.update(settled)
    return hints, marks


def test_hints_finish_one_island_before_they_begin_the_next():
    hints, _ = hints_from({})
    assert [side for side, _ in groupby(hint.cells <= LEFT for hint in hints)] == [True, False]


def test_hints_go_on_with_the_island_that_the_player_has_begun():
    hints, _ = hints_from({(1, 6): LAND_MARK})
    assert hints[0].cells <= RIGHT


def test_no_hint_is_spent_on_the_water_round_a_finished_island():
    hints, _ = hints_from({(0, 2): LAND_MARK, (1, 2): LAND_MARK})
    assert {hint.cells <= RIGHT for hint in hints} == {True}


def test_a_hint_writes_in_the_numbers_that_follow_from_counting():
    _, marks = hints_from({})
    assert (marks[1, 2], marks[1, 6]) == (6, 6)
