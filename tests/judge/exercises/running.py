"""Short ways to run a step of Write it, and the right and wrong answers to each."""

import tomllib
from pathlib import Path

import pytest

from game.core.grid import Grid
from game.judge.exercises.program import Program
from game.judge.exercises.run import ExerciseRun
from game.puzzles.exercises import EXERCISES

BOARD = Grid.parse("110011/100010/001000/011011")
ANSWERS = {
    name: tomllib.loads((Path(__file__).with_name("answers") / f"{name}.toml").read_text("utf-8"))
    for name in EXERCISES
}


def results_of(step, code, own_code=None, *, board=BOARD):
    """Run some code for a step, and yield each result as it comes. Stopping early ends the run."""
    run = ExerciseRun(Program.of(EXERCISES[step], code, own_code or {}), board)
    try:
        for has_changed in iter(lambda: None if run.is_over else run.advance(), None):
            if has_changed:
                yield run.result
    finally:
        run.stop()


def result_of(*arguments, **options):
    """Run some code for a step to the end, and return its last result."""
    *_, last = results_of(*arguments, **options)
    return last


def first_result_of(*arguments, **options):
    """Run some code for a step, and return the first verdict without waiting for more."""
    return next(results_of(*arguments, **options))


def ours_with(step, old, new):
    """Return our answer to a step, with one piece of text replaced."""
    answer = EXERCISES[step].answer
    assert answer.count(old) == 1
    return answer.replace(old, new)


def answers_that_are(label):
    """Return a test case for each answer that is "right", or for each that is "wrong"."""
    return [
        pytest.param(step, answer, id=f"{step}: {answer['about']}")
        for step, answers in ANSWERS.items()
        for answer in answers[label]
    ]
