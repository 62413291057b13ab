"""Asking one step's code to make its calls on some boards, and finding what it does wrong."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from game.core.grid import Grid
from game.judge.child.calling import Given, Raised, Reply, Returned
from game.judge.child.edited import Outcome
from game.judge.exercises.checks import Check, Fault
from game.judge.exercises.program import Program
from game.judge.mending.search import LONGEST_TRY_SECONDS
from game.judge.running.process import Workplace
from game.judge.running.runners import Failure, Host
from game.judge.source import python
from game.judge.subject import SMALL_BOARD_SECONDS
from game.judge.testing import exercise_host

# A call that takes more steps than this is taken to be endless. Ours take under 100 for a cell.
MOST_STEPS_A_CALL, MOST_STEPS_A_CELL = 20_000, 2000
EDITED_STEPS_A_CELL = 600  # the same for an edited copy, of which thousands are tried
FIRST_CELLS_A_REQUEST, MOST_CELLS_A_REQUEST = 50, 2500
ENDLESS = "It goes on and on, and was stopped."


class Crash(NamedTuple):
    """A call that gave no result: it raised an error, or did not stop."""

    failure: Failure
    calls: Sequence[Given]  # those that show it
    inside: str = ""  # the name of the earlier function that raised the error
    is_over_a_limit: bool = False  # on time, memory or printing, so that the host was stopped

    @property
    def is_endless(self) -> bool:
        """Whether its loop or its calls went on until they were stopped."""
        return self.failure.verdict == "timeout" or "RecursionError" in self.failure.message


class Miss(NamedTuple):
    """A board on which a step's code fails, and how."""

    grid: Grid
    how: Fault | Crash

    @property
    def sort(self) -> object:
        """A value that is equal for two misses if they went wrong in the same way."""
        if isinstance(self.how, Fault):
            return self.how.cause.name
        return self.how.failure.verdict, self.how.failure.line


class Examiner:
    """One step's code under one check, in a host."""

    def __init__(self, host: Host, program: Program, check: Check) -> None:
        """Prepare to make the check's calls. Nothing is run yet."""
        self.host = host
        self.program = program
        self.check = check
        self.source = program.source_for(check.exercise.function)
        self.own_text = "\n".join(self.source.lines[: program.own_lines]) + "\n"

    def first_miss(self, boards: Sequence[Grid]) -> Miss | None:
        """Return the first of these boards that the code fails on, or None."""
        for some in _in_requests(boards):
            reply = self._ask(self.own_text, some, most_errors=1)
            if isinstance(reply, Failure) and len(some) == 1:
                calls = self.check.shown_on(some[0])
                return Miss(some[0], Crash(reply, calls, is_over_a_limit=True))
            if isinstance(reply, Failure):  # the host was stopped, so it cannot say on which board
                miss = next(filter(None, (self.first_miss([board]) for board in some)), None)
            else:
                miss = next(filter(None, self._misses_in(reply, some)), None)
            if miss:
                return miss
        return None

    def try_out(
        self, own_text: str, boards: Sequence[Grid], most_misses: int, steps: int
    ) -> Outcome | Failure:
        """Run an edited copy of the step's own code on some boards, for the search for a lead."""
        reply = self._ask(
            own_text, boards, most_misses, (steps, EDITED_STEPS_A_CELL), LONGEST_TRY_SECONDS
        )
        if isinstance(reply, Failure):
            return reply
        errors = (raised["message"] or ENDLESS for raised in reply["raised"] if raised)
        return Outcome(
            are_right=[not miss for miss in self._misses_in(reply, boards)],
            error=next(errors, ""),
            lines_run=reply["lines_run"],
            steps=reply["steps"],
        )

    def _ask(
        self,
        own_text: str,
        boards: Sequence[Grid],
        most_errors: int,
        steps: tuple[int, int] = (MOST_STEPS_A_CALL, MOST_STEPS_A_CELL),
        seconds: float = 2 * SMALL_BOARD_SECONDS,
    ) -> Reply | Failure:
        """Have the host make the calls for these boards, with `own_text` as the step's code."""
        request = {
            "text": own_text + self.source.text.removeprefix(self.own_text),
            "own_lines": own_text.count("\n"),
            "function": self.check.exercise.function,
            "parameters": self.check.exercise.parameters,
            "cases": [(str(board), self.check.calls_on(board)) for board in boards],
            "steps_a_call": steps[0],
            "steps_a_cell": steps[1],
            "most_errors": most_errors,
        }
        reply: Reply | Failure = self.host.request_data("calls", request, seconds=seconds)
        return reply

    def _misses_in(self, reply: Reply, boards: Sequence[Grid]) -> Iterator[Miss | None]:
        """Yield, for each board that a reply tells of, how the code failed there, or None."""
        for board, returns, raised in zip(boards, reply["returns"], reply["raised"], strict=False):
            how = self._how_it_failed(board, returns, raised)
            yield Miss(board, how) if how else None

    def _how_it_failed(
        self, grid: Grid, returns: list[Returned], raised: Raised | None
    ) -> Fault | Crash | None:
        """Return the first thing that went wrong in one board's calls, or None."""
        calls = self.check.calls_on(grid)
        fault = next(self.check.faults(grid, list(zip(calls, returns, strict=False))), None)
        if fault or not raised:
            return fault
        failure = Failure("error", raised["message"], raised["line"] or None)
        if not raised["message"]:
            failure = Failure("timeout", ENDLESS)
        return Crash(failure, calls[len(returns) :][:1], raised["inside"])


def _in_requests(boards: Sequence[Grid]) -> Iterator[list[Grid]]:
    """Yield the boards a few at a time, and more each time, so that an early miss is soon known."""
    some: list[Grid] = []
    cells, enough = 0, FIRST_CELLS_A_REQUEST
    for board in boards:
        some.append(board)
        cells += board.height * board.width
        if cells >= enough:
            yield some
            some, cells, enough = [], 0, min(4 * enough, MOST_CELLS_A_REQUEST)
    if some:
        yield some


@contextmanager
def examining(program: Program, check: Check, workplace: Workplace) -> Iterator[Examiner]:
    """Yield an examiner with a host of its own, which can also record. Raises Unrunnable."""
    exercise = check.exercise
    source = program.source_for(exercise.function)
    functions = python.functions_in(python.parse(source).body)
    *_, function = (it for it in functions if it.full_name == exercise.function)
    own_lines = program.own_lines
    with exercise_host(source, function, exercise.parameters, own_lines, workplace) as host:
        yield Examiner(host, program, check)
