"""Testing one solution: try boards until one fails, shrink that, and look for the cause."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from math import inf
from time import monotonic
from typing import Any

from game.core.grid import LAND, Grid
from game.judge.boards import PROBLEM_EXAMPLES, BoardGroup, ShapeBatch
from game.judge.causes import likely_cause
from game.judge.explaining.account import cause_in_python
from game.judge.imitations import Cause
from game.judge.other_problems import note_on_name, other_problem_cause, problem_it_solves
from game.judge.packing import LEGAL_SIDE
from game.judge.report import Report
from game.judge.running.runners import Answer, Failure, Host, has_verdict
from game.judge.shrinking import narrow_to_legal_board, shrink
from game.judge.subject import Subject

Progress = Callable[[float], None]  # is told the share of the work that is done, from 0 to 1

MUCH_PRINTING = 30 << 20  # bytes, on all the boards together

RECURSION_WARNING = (
    "On a solid 50×50 it recurses deeper than Python's usual limit of 1,000. Judges raise that "
    "limit; anywhere else, call sys.setrecursionlimit or keep a stack of your own."
)
KEPT_STATE_WARNING = (
    "It keeps something from one call to the next, in a global or a static field. A judge that "
    "runs several boards in one process will fail it."
)
PRINTING_WARNING = (
    "It prints a great deal, which takes time. Without that, it would be tested sooner."
)
INTEGERS_WARNING = (
    'It expects the integers 1 and 0, and was given them. LeetCode {} gives "1" and "0", as text.'
)
UNSTEADY_WARNING = "It does not always give the same answer for this board."


class Trial:
    """One whole test of one solution, from the first board to the report."""

    def __init__(
        self, subject: Subject, report_so_far: Report, progress: Progress, function_name: str = ""
    ) -> None:
        """Prepare a test. `report_so_far` names what is tested, and has the verdict "pass".

        `progress` will be called with the share of the test that is done, from 0 to 1.
        `function_name` is the entry's, or "" for a whole program.
        """
        self._subject = subject
        self._problem = problem = subject.problem
        self._function_name = function_name
        self._report_so_far = report_so_far
        self._progress = progress
        self._warnings: list[str] = []
        # The progress bar has a part for each group and batch, and one for the warnings.
        self._parts = len(problem.groups) + len(problem.batches) + len(problem.last_groups) + 1
        self._parts_done = 0
        self._boards_passed: dict[BoardGroup, int] = {}  # for each group that has been begun
        self._batches_passed: list[ShapeBatch] = []

    def run(self) -> Report:
        """Test the solution, and return the report on its first failure or on its pass."""
        if grid := self._failing_board():
            return self._explain_failure(grid)
        self._warn_of_boards_not_tried()
        self._warn_of_weak_spots()
        return self._report(tried=self._what_was_tried())

    def _failing_board(self) -> Grid | None:
        """Return the first of the problem's boards that the solution fails on, or None."""
        return (
            self._failing_board_in_groups(self._problem.groups)
            or self._failing_board_from_batches()
            or self._failing_board_in_groups(self._problem.last_groups)
            or self._failing_board_in_place_of_batches()
        )

    def _report(self, **fields: Any) -> Report:
        """Return the report so far, with these fields set and this trial's warnings added."""
        warnings = (*self._report_so_far.warnings, *self._warnings)
        return replace(self._report_so_far, warnings=warnings, **fields)

    def _failing_board_in_groups(self, groups: Sequence[BoardGroup]) -> Grid | None:
        """Return the first board of these groups that the solution fails on, or None."""
        is_sampled = self._subject.runner.starts_for_each_board
        for group in groups:
            boards = group.boards[group.sample] if is_sampled else group.boards
            if board := self._first_failing(group, boards):
                return board
        return None

    def _first_failing(
        self, group: BoardGroup, boards: Sequence[Grid], deadline: float = inf
    ) -> Grid | None:
        """Return the first of a group's `boards` that fails before the deadline, or None."""
        self._boards_passed[group] = 0
        for passed, board in enumerate(boards, 1):
            if monotonic() > deadline:
                break
            if not self._subject.is_right(board):
                return board
            self._boards_passed[group] = passed
            self._progress((self._parts_done + passed / len(boards)) / self._parts)
        self._parts_done += 1
        return None

    def _failing_board_from_batches(self) -> Grid | None:
        """Try each batch of shapes on one tall board, and return a legal board that fails, or None.

        It stops at the first tall board that does not get the right answer. That alone is no fault,
        since the problem does not allow such a board.
        """
        subject = self._subject
        for batch in self._problem.batches:
            answer = subject.ask(batch.tall_board)
            if isinstance(answer, Failure):
                return None
            if answer != subject.expected(batch.tall_board):
                fails = partial(subject.fails_the_same_way, answer)
                return narrow_to_legal_board(batch.shapes, fails)
            self._batches_passed.append(batch)
            self._parts_done += 1
            self._progress(self._parts_done / self._parts)
        return None

    def _failing_board_in_place_of_batches(self) -> Grid | None:
        """Try on legal boards each batch whose tall board was not passed.

        Return the first of those boards that fails, or None.
        """
        shared_deadline = monotonic() + self._subject.seconds_for_long_groups
        for batch in self._problem.batches[len(self._batches_passed) :]:
            group = batch.legal_group
            deadline = shared_deadline if batch.may_be_cut_short else inf
            if board := self._first_failing(group, group.boards, deadline):
                return board
        return None

    def _explain_failure(self, grid: Grid) -> Report:
        """Shrink a failing board, look for the cause, and return the report.

        A timeout is reported on the board as it is, and code that cannot be run gets no board.
        """
        subject = self._subject
        original = subject.answer(grid)
        if isinstance(original, Failure) and original.verdict == "unrunnable":
            return self._report(verdict="unrunnable", message=original.message, line=original.line)
        if has_verdict(original, "timeout"):
            # Shrinking would end on a board that is only just too slow, and only sometimes.
            return self._failure_report(grid, original, self._cause_of_failure(grid))

        grid = shrink(grid, subject.rules, partial(subject.fails_the_same_way, original))
        if subject.runner.is_python:
            # If a line that the entry relies on failed and was skipped, that is the true cause.
            setup = subject.ask(grid, "setup")
            if isinstance(setup, Failure):
                return self._failure_report(grid, setup)
        answer = subject.answer(grid)
        if isinstance(original, int) and subject.ask(grid) != answer:
            self._warnings.append(UNSTEADY_WARNING)
            return self._failure_report(grid, answer)
        source = self._report_so_far.source
        if other := problem_it_solves(subject, grid, self._function_name, source):
            cause = other_problem_cause(subject.variant, other, is_code_seen=source is not None)
            return replace(self._failure_report(grid, answer, cause), right_for=other)
        if note := note_on_name(subject.variant, self._function_name):
            self._warnings.append(note)
        return self._failure_report(grid, answer, self._cause_of_failure(grid))

    def _cause_of_failure(self, grid: Grid) -> Cause | None:
        """Return why the solution fails on a board, or None. Python is recorded there first."""
        subject, source = self._subject, self._report_so_far.source
        if source and isinstance(subject.runner, Host) and subject.runner.is_python:
            return cause_in_python(subject.runner, subject, source, grid)
        return likely_cause(subject, grid)

    def _failure_report(self, grid: Grid, answer: Answer, cause: Cause | None = None) -> Report:
        """Return the report on a board that got a wrong count, an error or a timeout."""
        report = self._report(grid=grid, expected=self._subject.expected(grid), cause=cause)
        if isinstance(answer, int):
            return replace(report, verdict="wrong", got=answer)
        return replace(report, verdict=answer.verdict, message=answer.message, line=answer.line)

    def _warn_of_boards_not_tried(self) -> None:
        """Add a warning if the solution got only some of the boards of any group."""
        passed = sum(self._boards_passed.values())
        total = sum(len(group.boards) for group in self._boards_passed)
        if passed < total:
            is_program = self._subject.runner.starts_for_each_board
            reason = "A program is started for each board" if is_program else "It is slow"
            self._warnings.append(f"{reason}, so it got {passed:,} of the {total:,} boards.")

    def _warn_of_weak_spots(self) -> None:
        """Add warnings for what is no fault here, but may be on another judge.

        They are much printing, deep recursion, state that is kept from one call to the next, and
        expecting integers where LeetCode gives characters.
        """
        subject, runner = self._subject, self._subject.runner
        if runner.bytes_printed > MUCH_PRINTING:
            self._warnings.append(PRINTING_WARNING)
        solid_land = Grid([LAND * LEGAL_SIDE] * LEGAL_SIDE)
        if runner.is_python and subject.ask(solid_land, "shallow") != subject.expected(solid_land):
            self._warnings.append(RECURSION_WARNING)
        if not runner.starts_for_each_board:
            # The boards of one request are run without loading the solution again between them.
            # The greater answer comes first, so that a running total and a best so far both show.
            lesser, greater = sorted(map(Grid.parse, PROBLEM_EXAMPLES), key=subject.expected)
            mode = f"run {runner.word_for(greater)} {runner.word_for(lesser)}"
            if subject.ask(lesser, mode) != subject.expected(lesser):
                self._warnings.append(KEPT_STATE_WARNING)
        if runner.is_python and self._problem.has_text_cells and not runner.gives_text_cells:
            with runner.giving_text_cells(True):
                if not all(map(subject.is_right, map(Grid.parse, PROBLEM_EXAMPLES))):
                    self._warnings.append(INTEGERS_WARNING.format(self._problem.number))

    def _what_was_tried(self) -> tuple[str, ...]:
        """Return sentences on the boards and batches that were passed, and on any left untried."""
        titles = "; ".join(group.title for group, count in self._boards_passed.items() if count)
        sentences = [f"{sum(self._boards_passed.values()):,} boards: {titles}."]
        if self._batches_passed:
            batches = [f"{len(batch.shapes):,} {batch.title}" for batch in self._batches_passed]
            sentences.append(f"Every pair in each of these: {'; '.join(batches)}.")
        if (side := self._problem.longest_side) > LEGAL_SIDE:
            sentences.append(
                f"No board was larger than {LEGAL_SIDE}×{LEGAL_SIDE}, though LeetCode "
                f"{self._problem.number} allows {side}×{side}."
            )
        return tuple(sentences)
