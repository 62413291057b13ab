"""Testing one step of Write it: small boards, then large ones, and what to say of a failure."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import count

from game.core.grid import Grid
from game.core.rules import SLIDE_ONLY
from game.judge.exercises.checks import Fault
from game.judge.exercises.examiner import Crash, Examiner, Miss, examining
from game.judge.exercises.program import Program
from game.judge.exercises.reading import flaw_in
from game.judge.exercises.result import Result
from game.judge.exercises.showing import showing_of
from game.judge.exercises.table import TESTS, Test
from game.judge.exercises.telling import account_of_miss, recording_of_calls
from game.judge.mending.lead import may_be_edited
from game.judge.mending.search import Search
from game.judge.report import HEADLINES, MISTAKES_OF_DESIGN
from game.judge.running import sandbox
from game.judge.running.process import Workplace
from game.judge.shrinking import narrow_to_legal_board, shrink
from game.judge.source.text import Unrunnable
from game.judge.subject import MOST_SHRINKING_BOARDS
from game.judge.trial import Progress


def try_exercise(
    program: Program,
    board: Grid,
    report: Callable[[Result], None],
    workplace: Workplace,
    progress: Progress,
) -> None:
    """Test a step's code, and call `report` with the result each time that more of it is known.

    If the code passes, it is shown at work on `board`.
    """
    try:
        for result in ExerciseTrial(program, workplace, progress).results(board):
            report(result)
    except Unrunnable as why:  # the judge's own Python did not start
        report(Result("fail", HEADLINES["unrunnable"], str(why), (), None))


class ExerciseTrial:
    """One whole test of one step's code."""

    def __init__(self, program: Program, workplace: Workplace, progress: Progress) -> None:
        """Prepare a test. Nothing runs until `results` is read."""
        self._program = program
        self._workplace = workplace
        self._progress = progress
        self._test = TESTS[program.exercise.name]
        # The test whose function shows this step at work, which is usually its own.
        self._shown_test = TESTS.get(self._test.shown_through, self._test)

    def results(self, board: Grid) -> Iterator[Result]:
        """Yield the result on the small boards, and then each better one. Raises Unrunnable."""
        if unreadable := self._unreadable():
            yield unreadable
            return
        test = self._test
        with examining(self._program, test.check, self._workplace) as examiner:
            if miss := examiner.first_miss([*test.small_boards, board]):
                yield from self._failure(examiner, miss)
                return
            if test is self._shown_test:
                so_far = self._passing_so_far(examiner, board)
            else:
                with examining(self._program, self._shown_test.check, self._workplace) as other:
                    if miss := other.first_miss([*self._shown_test.small_boards, board]):
                        yield from self._failure(other, miss)
                        return
                    so_far = self._passing_so_far(other, board)
            yield so_far
            if miss := _miss_on_large_boards(examiner, test):
                yield from self._failure(examiner, miss)
                return
        yield replace(so_far, standing="pass", title="It works", words=self._words_for_a_pass())

    def _earlier_programs(self) -> list[Program]:
        """Return a program for each of the player's earlier steps that this one relies on."""
        return self._program.relied_on_by(self._shown_test.check.exercise.function)

    def _unreadable(self) -> Result | None:
        """Return the result for code that is not worth running, here or in an earlier step."""
        for program in (self._program, *self._earlier_programs()):
            if flaw := flaw_in(program):
                cause, boards = flaw.cause, TESTS[program.exercise.name].first_boards
                result = Result("fail", cause.title, cause.words, boards, None, cause=cause.name)
                return self._with_blame(replace(result, line=flaw.line), program)
        return None

    def _with_blame(self, result: Result, program: Program) -> Result:
        """Return a result that is about `program`, saying so if that is an earlier step's."""
        if program is self._program:
            return result
        exercise = program.exercise
        words = f"The fault is in your {exercise.function}, from step {exercise.number}."
        return replace(result, words=f"{words} {result.words}", blamed=exercise)

    def _passing_so_far(self, examiner: Examiner, board: Grid) -> Result:
        """Return the result for code that is right on the small boards, at work on `board`."""
        recording = recording_of_calls(examiner, board, examiner.check.shown_on(board))
        showing = showing_of(recording, examiner, ending="") if recording else None
        boards = self._test.first_boards
        words = "It is right on the small boards."
        return Result("so far", "Right so far", words, boards, len(boards), showing)

    def _words_for_a_pass(self) -> str:
        """Return what a pass means, with a note on any line that was not run."""
        words = "It was right on every board that was tried, small and large."
        if lines := self._program.lines_not_run:
            words += f" Line {lines[0]} is outside the function, and was not run."
        return words

    def _failure(self, examiner: Examiner, miss: Miss) -> Iterator[Result]:
        """Yield the result for a failure, here or in an earlier step, and then with its lead."""
        smallest = _smallest(examiner, miss)
        for program in self._earlier_programs():
            test = TESTS[program.exercise.name]
            boards = [*test.small_boards, smallest.grid, miss.grid]
            if earlier_miss := Examiner(examiner.host, program, test.check).first_miss(boards):
                with examining(program, test.check, self._workplace) as earlier:
                    smallest = _smallest(earlier, earlier_miss)
                    yield from self._explained(earlier, earlier_miss.grid, smallest)
                return
        yield from self._explained(examiner, miss.grid, smallest)

    def _explained(self, examiner: Examiner, first_failing: Grid, miss: Miss) -> Iterator[Result]:
        """Yield the result for a miss on the smallest board, and then with the line to change."""
        test = TESTS[examiner.check.exercise.name]
        boards = test.first_boards
        if first_failing not in boards:
            boards, first_failing = (*boards[:-1], miss.grid), miss.grid
        cause, words, line, recording, is_settled = account_of_miss(examiner, miss)
        title = cause.title if cause else HEADLINES["error"]
        at_fault = miss.how.cells if isinstance(miss.how, Fault) else frozenset()
        result = Result(
            "fail",
            title,
            words,
            boards,
            boards.index(first_failing),
            showing=showing_of(recording, examiner, title, at_fault) if recording else None,
            cause=cause.name if cause else "",
            line=line,
        )
        yield self._with_blame(result, examiner.program)
        needs_no_lead = is_settled or result.cause in MISTAKES_OF_DESIGN
        is_confined = sandbox.protection().blocks_network
        if needs_no_lead or not may_be_edited(examiner.source, is_confined=is_confined):
            return
        to_pass = [miss.grid, *test.small_boards, *test.large_groups[0].boards]
        search = Search(examiner.try_out, to_pass, cause, line, self._progress, is_for_a_step=True)
        if lead := search.lead(examiner.own_text):
            result = replace(result, lead=lead, cause=result.cause or lead.cause.name)
            yield self._with_blame(result, examiner.program)


def _miss_on_large_boards(examiner: Examiner, test: Test) -> Miss | None:
    """Return the first large board that the code fails on, or None. It is at most 50×50."""
    for group in test.large_groups:
        if miss := examiner.first_miss(group.boards):
            return miss
    for batch in test.batches:
        miss = examiner.first_miss([batch.tall_board])
        if miss and isinstance(miss.how, Fault):
            board = narrow_to_legal_board(batch.shapes, partial(_misses_alike, examiner, miss))
            if board:
                return examiner.first_miss([board])
    return None


def _misses_alike(examiner: Examiner, miss: Miss, board: Grid) -> bool:
    """Return whether the code fails on a board in the same way as it did in `miss`."""
    other = examiner.first_miss([board])
    return other is not None and other.sort == miss.sort


def _smallest(examiner: Examiner, miss: Miss) -> Miss:
    """Return a miss of the same sort on as small a board as can be found."""
    if isinstance(miss.how, Crash) and miss.how.is_over_a_limit:
        return miss  # each further board could take as long
    boards_tried = count()

    def still_fails(board: Grid) -> bool:
        """Return whether a board fails alike, until so many have been tried that it must end."""
        return next(boards_tried) < MOST_SHRINKING_BOARDS and _misses_alike(examiner, miss, board)

    return examiner.first_miss([shrink(miss.grid, SLIDE_ONLY, still_fails)]) or miss
