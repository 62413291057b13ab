"""Testing one solution: try boards until one fails, shrink that, and look for the cause."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic
from typing import Any

from game.core.grid import Grid
from game.judge.boards import EXAMPLES, GROUPS, LOOKALIKES, SHAPE_BATCHES, STEMS, Group, ShapeBatch
from game.judge.causes import likely_cause
from game.judge.imitations import Cause
from game.judge.packing import SIDE
from game.judge.report import Report
from game.judge.running.runners import Answer, Failure
from game.judge.shrinking import legal_part, shrunk
from game.judge.subject import Subject

Progress = Callable[[float], None]

STAGES = len(GROUPS) + len(SHAPE_BATCHES) + 3  # with the stems, the look-alikes and the last checks

DEEP = (
    "On a solid 50×50 it recurses deeper than Python's usual limit of 1,000. Judges raise that "
    "limit; anywhere else, call sys.setrecursionlimit or keep a stack of your own."
)
REMEMBERS = (
    "It keeps something from one call to the next, in a global or a static field. A judge that "
    "runs several boards in one process will fail it."
)
PRINTS = "It prints a great deal, which takes time. Without that, it would be tested sooner."
MUCH_PRINTING = 30 << 20  # bytes, on all the boards together
UNSTEADY = "It does not always give the same answer for this board."


class Trial:
    def __init__(self, subject: Subject, blank: Report, progress: Progress) -> None:
        """`blank` is the report so far: what is being tested."""
        self._subject, self._blank, self._progress = subject, blank, progress
        self._warnings: list[str] = []
        self._stages_done = 0
        self._boards_tried: dict[Group, int] = {}
        self._batches_tried: list[ShapeBatch] = []

    def run(self) -> Report:
        grid = (
            self._failing_board(GROUPS)
            or self._failing_part_of_a_crowd()
            or self._failing_board([STEMS, LOOKALIKES])
            or self._failing_board_in_place_of_crowds()
        )
        if grid:
            return self._explained(grid)
        self._warn_of_boards_not_tried()
        self._look_for_weak_spots()
        titles = "; ".join(group.title for group, count in self._boards_tried.items() if count)
        tried = [f"{sum(self._boards_tried.values()):,} boards: {titles}."]
        if shape_batches := [f"{len(each.shapes):,} {each.title}" for each in self._batches_tried]:
            tried.append(f"Every pair in each of these: {'; '.join(shape_batches)}.")
        return self._report(tried=tuple(tried))

    def _report(self, **found: Any) -> Report:
        return replace(self._blank, warnings=(*self._blank.warnings, *self._warnings), **found)

    def _failing_board(self, groups: Sequence[Group]) -> Grid | None:
        for group in groups:
            boards = group.boards[group.few] if self._subject.runner.starts_anew else group.boards
            if board := self._first_failing(group, boards):
                return board
        return None

    def _first_failing(
        self, group: Group, boards: Sequence[Grid], deadline: float = inf
    ) -> Grid | None:
        """Return the first of these boards that fails, if one does before the deadline."""
        self._boards_tried[group] = 0
        for done, board in enumerate(boards, 1):
            if monotonic() > deadline:
                break
            if not self._subject.is_right(board):
                return board
            self._boards_tried[group] = done
            self._progress((self._stages_done + done / len(boards)) / STAGES)
        self._stages_done += 1
        return None

    def _failing_part_of_a_crowd(self) -> Grid | None:
        """Try the crowds for as long as the solution can take their tall boards."""
        subject = self._subject
        for shape_batch in SHAPE_BATCHES:
            answer = subject.ask(shape_batch.board)
            if isinstance(answer, Failure):
                return None
            if answer != subject.expected(shape_batch.board):
                return legal_part(shape_batch.shapes, partial(subject.fails_alike, answer))
            self._batches_tried.append(shape_batch)
            self._stages_done += 1
            self._progress(self._stages_done / STAGES)
        return None

    def _failing_board_in_place_of_crowds(self) -> Grid | None:
        """Try on legal boards the shapes of each crowd that the solution could not take."""
        deadline = monotonic() + self._subject.patience
        for shape_batch in SHAPE_BATCHES[len(self._batches_tried) :]:
            limit = deadline if shape_batch.is_long else inf
            if board := self._first_failing(shape_batch.legal, shape_batch.legal.boards, limit):
                return board
        return None

    def _warn_of_boards_not_tried(self) -> None:
        count = sum(self._boards_tried.values())
        whole = sum(len(group.boards) for group in self._boards_tried)
        if count < whole:
            is_program = self._subject.runner.starts_anew
            reason = "A program is started for each board" if is_program else "It is slow"
            self._warnings.append(f"{reason}, so it got {count:,} of the {whole:,} boards.")

    def _explained(self, grid: Grid) -> Report:
        subject, cause = self._subject, None
        first = subject.answer(grid)
        if isinstance(first, Failure) and first.verdict == "unrunnable":
            return self._report(verdict=first.verdict, message=first.message, line=first.line)
        # Shrinking a slow board would end on one that is only just too slow, and only sometimes.
        if not (isinstance(first, Failure) and first.verdict == "timeout"):
            grid = shrunk(grid, subject.rules, partial(subject.fails_alike, first))
            # If a line that the entry relies on failed and was skipped, that is the true cause.
            setup = subject.ask(grid, "setup") if subject.runner.is_python else None
            if isinstance(setup, Failure):
                return self._failed(grid, setup)
            if isinstance(first, int) and subject.ask(grid) != subject.answer(grid):
                self._warnings.append(UNSTEADY)
            else:
                cause = likely_cause(subject, grid)
        return self._failed(grid, subject.answer(grid), cause)

    def _failed(self, grid: Grid, answer: Answer, cause: Cause | None = None) -> Report:
        report = self._report(grid=grid, expected=self._subject.expected(grid), cause=cause)
        if isinstance(answer, int):
            return replace(report, verdict="wrong", got=answer)
        return replace(report, verdict=answer.verdict, message=answer.message, line=answer.line)

    def _look_for_weak_spots(self) -> None:
        """What is no fault here, but may be on another judge."""
        subject = self._subject
        if subject.runner.printed > MUCH_PRINTING:
            self._warnings.append(PRINTS)
        if subject.runner.is_python and subject.ask(Grid(["1" * SIDE] * SIDE), "shallow") != 1:
            self._warnings.append(DEEP)
        after, board = map(Grid.parse, reversed(EXAMPLES))
        if not subject.runner.starts_anew and subject.ask(board, f"run {after} {board}") != 1:
            self._warnings.append(REMEMBERS)
