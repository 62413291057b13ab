"""The steps join into one program, whichever right answers the player gave."""

import sys
from random import Random

import pytest

from game.judge.exercises.program import as_one_file, finished_program
from game.puzzles.exercises import EXERCISES
from tests.judge.exercises.running import ANSWERS, first_result_of, ours_with
from tests.judge.judging import judged

HELPED_FILL = """\
def dfs(grid, r, c, seen):
    seen.add((r, c))
    for r2, c2 in neighbours(grid, r, c):
        if grid[r2][c2] and (r2, c2) not in seen:
            dfs(grid, r2, c2, seen)

def fill(grid, r, c, seen):
    dfs(grid, r, c, seen)
"""
GRID = [[1, 1, 0, 1, 1], [1, 0, 0, 0, 0], [0, 0, 1, 1, 0]]


def right_answers(seed):
    """Return one right answer for each step, chosen by a seed. Half the time, the queue is left."""
    dice = Random(seed)
    steps = [step for step in EXERCISES if step != "queue" or seed % 2]
    return {step: dice.choice(ANSWERS[step]["right"])["code"] for step in steps}


def count_by(text):
    """Run a finished file as plain Python, and return its count for GRID."""
    names = {"__name__": "__main__"}
    exec(text, names)
    return names["Solution"]().numDistinctIslands([row[:] for row in GRID])


@pytest.mark.parametrize("seed", range(40))
def test_any_mix_of_right_answers_makes_a_file_that_plain_python_runs(seed, monkeypatch):
    monkeypatch.setattr(sys, "setrecursionlimit", lambda _: None)  # it would outlast this test
    assert count_by(as_one_file(finished_program(right_answers(seed)))) == 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_a_mix_of_right_answers_passes_the_whole_judge(seed):
    report = judged(as_one_file(finished_program(right_answers(seed))))
    assert (report.verdict, report.entry[:27]) == ("pass", "Solution.numDistinctIslands")


def test_two_steps_may_each_have_a_helper_of_one_name():
    code = "def dfs(): return 0\n" + ours_with("count", "count = 0", "count = dfs()")
    assert first_result_of("count", code, {"fill": HELPED_FILL}).standing != "fail"


def test_lines_that_only_try_a_function_out_are_left_out():
    trial = "\nboard = [[1]]\nseen = set()\nfill(board, 0, 0, seen)\nprint(seen)\n"
    plain = as_one_file(finished_program({"fill": HELPED_FILL}))
    assert as_one_file(finished_program({"fill": HELPED_FILL + trial})) == plain


def test_the_file_has_one_fill_and_only_the_functions_that_it_needs():
    own_code = {step: exercise.answer for step, exercise in EXERCISES.items()}
    lines = as_one_file(finished_program(own_code)).splitlines()
    steps = ("on-board", "neighbours", "queue", "key", "distinct")
    headings = [line for line in lines if line.startswith("def ")]
    assert sorted(headings) == sorted(EXERCISES[step].heading for step in steps)
    assert "from collections import deque" in lines
