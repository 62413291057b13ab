"""Each exercise's help agrees with its answer."""

import pytest

from game.puzzles.exercises import BLANK, EXERCISES

each_exercise = pytest.mark.parametrize("exercise", EXERCISES.values(), ids=EXERCISES)


@each_exercise
def test_the_blanks_filled_in_and_the_lines_in_order_both_give_the_answer(exercise):
    code = exercise.with_blanks
    for filling in exercise.blanks:
        code = code.replace(BLANK, filling, 1)
    without_comments = [line for line in code.splitlines() if "#" not in line]
    assert without_comments == exercise.answer.splitlines()
    assert [*exercise.given_lines, *exercise.lines_to_order] == without_comments


@each_exercise
def test_the_outline_holds_none_of_the_code(exercise):
    assert not exercise.is_written_in(exercise.outline)
    assert exercise.is_written_in(exercise.answer)


@each_exercise
def test_a_hint_is_about_what_the_code_lacks(exercise):
    assert exercise.hint_about(exercise.outline) == exercise.nudges[0].words
    assert exercise.hint_about(exercise.answer) == exercise.last_hint
