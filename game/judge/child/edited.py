"""Trying an edited copy of a solution on some boards, quickly and under a limit on its steps.

Many edits make a loop endless. Counting steps ends such a run at once, where a time limit would
cost seconds and the whole process.
"""

import sys
from collections.abc import Iterable
from types import FrameType
from typing import Any, TypedDict

from game.judge.child.solution import Solution, compiled

STEPS_A_CELL = 200
MOST_CELLS_TRACED = 36  # tracing is slow, and what is endless has shown itself by then


class Outcome(TypedDict):
    """How an edited copy did."""

    are_right: list[bool]  # for each board that was tried
    error: str  # the first that it raised, such as "KeyError: 3", or ""
    lines_run: int  # how many different ones
    steps: int  # on the last board


class TooManySteps(BaseException):
    """A run has gone on for too long. `except Exception` does not catch this."""


class StepCounter:
    """A tracer that notes which of a solution's lines run, and ends a run that is too long."""

    def __init__(self, solution: Solution) -> None:
        """Prepare to trace the code in whichever module the solution has loaded."""
        self._solution = solution
        self.steps = self.most_steps = 0
        self.lines: set[int] = set()

    def on_call(self, frame: FrameType, event: str, _: object) -> Any:
        """Return the tracer for a new frame, if it is the solution's. This is for `settrace`."""
        # Asking for the frame's code would raise an audit event, which is slow.
        return self._on_step if frame.f_globals is vars(self._solution.module) else None

    def _on_step(self, frame: FrameType, event: str, _: object) -> Any:
        """Note a step, or raise TooManySteps."""
        self.steps += 1
        if self.steps > self.most_steps:
            raise TooManySteps
        self.lines.add(frame.f_lineno)
        return self._on_step


def outcome_of(
    solution: Solution,
    text: str,
    cases: Iterable[tuple[list[list[Any]], int]],
    most_misses: int,
    steps_a_board: int,
) -> Outcome:
    """Run `text` in the solution's place on each grid, and compare with the answer beside it.

    It stops once `most_misses` grids have not got their answer. Each may take `steps_a_board`
    steps, and more for each cell. Raises SyntaxError.
    """
    code = compiled(text)
    counter = StepCounter(solution)
    are_right: list[bool] = []
    first_error = ""
    for grid, expected in cases:
        cells = len(grid) * len(grid[0])
        counter.steps, counter.most_steps = 0, steps_a_board + STEPS_A_CELL * cells
        try:
            solution.load_instead(code)
            sys.settrace(counter.on_call if cells <= MOST_CELLS_TRACED else None)
            result = solution.call(grid)
            are_right.append(not isinstance(result, bool | float) and bool(result == expected))
        except BaseException as error:
            are_right.append(False)
            first_error = first_error or f"{type(error).__name__}: {error}"[:200]
        finally:
            sys.settrace(None)
        if are_right.count(False) >= most_misses:
            break
    return Outcome(
        are_right=are_right, error=first_error, lines_run=len(counter.lines), steps=counter.steps
    )
