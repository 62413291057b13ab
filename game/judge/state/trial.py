"""Testing one solution: try boards until one fails, shrink that, and look for the cause."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.core.grid import Grid
from game.core.words import counted
from game.judge.state.boards import CROWDS, EXAMPLES, GROUPS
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
        self._warnings = list(blank.warnings)

    def run(self) -> Report:
        if grid := self._failing_board() or self._failing_part_of_a_crowd():
            report = self._explained(grid)
        else:
            self._look_for_weak_spots()
            report = replace(self._blank, tried=tuple(self._tried))
        return replace(report, warnings=tuple(self._warnings))

    def _failing_board(self) -> Grid | None:
        is_slow, count = self._subject.runner.starts_anew, 0
        for number, group in enumerate(GROUPS):
            self._progress(0.5 * number / len(GROUPS))
            for board in group.boards[group.few] if is_slow else group.boards:
                count += 1
                if not self._subject.is_right(board):
                    return board
        titles = "; ".join(group.title for group in GROUPS)
        self._tried.append(f"{counted(count, 'board')}: {titles}.")
        if is_slow:
            whole = sum(len(group.boards) for group in GROUPS)
            self._warnings.append(
                f"A program is started for each board, so it got {count} of the {whole:,} boards."
            )
        return None

    def _failing_part_of_a_crowd(self) -> Grid | None:
        subject, done = self._subject, []
        for number, crowd in enumerate(CROWDS):
            self._progress(0.5 + 0.5 * (number / len(CROWDS)) ** 2)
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
        if done:  # the second holds all of the first
            self._tried.append(f"Every pair of the {', and of '.join(done[1:] or done)}.")
        return None

    def _explained(self, grid: Grid) -> Report:
        subject, cause = self._subject, None
        first = subject.answer(grid)
        if isinstance(first, Failure) and first.verdict == "unrunnable":
            return replace(
                self._blank, verdict=first.verdict, message=first.message, line=first.line
            )
        # Shrinking a slow board would end on one that is only just too slow, and only sometimes.
        if not (isinstance(first, Failure) and first.verdict == "timeout"):
            self._progress(0.8)
            grid = shrunk(grid, subject.rules, partial(subject.fails_alike, first))
            if isinstance(first, int) and subject.ask(grid) != subject.answer(grid):
                self._warnings.append(UNSTEADY)
            else:
                cause = likely_cause(subject, grid)
        answer = subject.answer(grid)
        report = replace(self._blank, grid=grid, expected=subject.expected(grid), cause=cause)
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
