"""Testing one solution: try boards until one fails, shrink that, and look for the cause."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from game.core.grid import Grid
from game.judge.state.boards import CROWDS, EXAMPLES, GROUPS, LOOKALIKES, Group
from game.judge.state.causes import likely_cause
from game.judge.state.packing import SIDE
from game.judge.state.report import Report
from game.judge.state.runners import Failure
from game.judge.state.shrinking import legal_part, shrunk
from game.judge.state.subject import Subject

Progress = Callable[[float], None]

DEEP = (
    "On a solid 50×50 it recurses deeper than Python's usual limit of 1,000. Judges raise that "
    "limit; anywhere else, call sys.setrecursionlimit or keep a stack of your own."
)
REMEMBERS = (
    "It keeps something from one call to the next, in a global or a static field. A judge that "
    "runs several boards in one process will fail it."
)
UNSTEADY = "It does not always give the same answer for this board."


class Trial:
    def __init__(self, subject: Subject, blank: Report, progress: Progress) -> None:
        """`blank` is the report so far: what is being tested."""
        self._subject, self._blank, self._progress = subject, blank, progress
        self._tried: list[str] = []
        self._warnings: list[str] = []
        self._stages_done = 0

    def run(self) -> Report:
        grid = (
            self._failing_board(GROUPS)
            or self._failing_part_of_a_crowd()
            or self._failing_board([LOOKALIKES])
        )
        if grid:
            return self._explained(grid)
        groups = (*GROUPS, LOOKALIKES)
        whole = sum(len(group.boards) for group in groups)
        if (count := sum(len(self._boards_of(group)) for group in groups)) < whole:
            self._warnings.append(
                f"A program is started for each board, so it got {count} of the {whole:,} boards."
            )
        self._look_for_weak_spots()
        boards = f"{count:,} boards: {'; '.join(group.title for group in groups)}."
        return self._report(tried=(boards, *self._tried))

    def _report(self, **found: Any) -> Report:
        return replace(self._blank, warnings=(*self._blank.warnings, *self._warnings), **found)

    def _boards_of(self, group: Group) -> list[Grid]:
        return group.boards[group.few] if self._subject.runner.starts_anew else group.boards

    def _failing_board(self, groups: Sequence[Group]) -> Grid | None:
        for group in groups:
            for board in self._boards_of(group):
                if not self._subject.is_right(board):
                    return board
            self._finish_a_stage()
        return None

    def _finish_a_stage(self) -> None:
        self._stages_done += 1
        self._progress(self._stages_done / (len(GROUPS) + len(CROWDS) + 2))

    def _failing_part_of_a_crowd(self) -> Grid | None:
        subject, done = self._subject, []
        for crowd in CROWDS:
            answer = subject.answer(crowd.board)
            if answer != subject.expected(crowd.board):
                fails = partial(subject.fails_alike, answer)
                if isinstance(answer, int) and (part := legal_part(crowd.shapes, fails)):
                    return part
                self._warnings.append(
                    f"The {crowd.title} were not all tried: they need a board of more than "
                    f"{SIDE} rows, which it could not do, and need not."
                )
                break
            done.append(f"{len(crowd.shapes):,} {crowd.title}")
            self._finish_a_stage()
        if done:
            self._tried.append(f"Every pair in each of these: {'; '.join(done)}.")
        return None

    def _explained(self, grid: Grid) -> Report:
        subject, cause = self._subject, None
        self._warnings.clear()  # what was left untried no longer matters
        first = subject.answer(grid)
        if isinstance(first, Failure) and first.verdict == "unrunnable":
            return self._report(verdict=first.verdict, message=first.message, line=first.line)
        # Shrinking a slow board would end on one that is only just too slow, and only sometimes.
        if not (isinstance(first, Failure) and first.verdict == "timeout"):
            grid = shrunk(grid, subject.rules, partial(subject.fails_alike, first))
            if isinstance(first, int) and subject.ask(grid) != subject.answer(grid):
                self._warnings.append(UNSTEADY)
            else:
                cause = likely_cause(subject, grid)
        answer = subject.answer(grid)
        report = self._report(grid=grid, expected=subject.expected(grid), cause=cause)
        if isinstance(answer, int):
            return replace(report, verdict="wrong", got=answer)
        return replace(report, verdict=answer.verdict, message=answer.message, line=answer.line)

    def _look_for_weak_spots(self) -> None:
        """What is no fault here, but may be on another judge."""
        subject = self._subject
        if subject.runner.is_python and subject.ask(Grid(["1" * SIDE] * SIDE), "shallow") != 1:
            self._warnings.append(DEEP)
        after, board = map(Grid.parse, reversed(EXAMPLES))
        if not subject.runner.starts_anew and subject.ask(board, f"run {after} {board}") != 1:
            self._warnings.append(REMEMBERS)
