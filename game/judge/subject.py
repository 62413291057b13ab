"""A solution under test: what it answers for a board, and what it should answer."""

from copy import copy
from functools import lru_cache
from threading import Lock

from game.core.grid import Grid
from game.core.rules import Rules
from game.judge.packing import LEGAL_SIDE
from game.judge.problems import DISTINCT, Oracle, Problem, Variant
from game.judge.running.runners import Answer, Failure, Runner, has_verdict

SMALL_BOARD_SECONDS = 3.0  # the time limit; the largest legal board gets three times as long
START_UP_SECONDS = 7.0  # added to the limit, for a program that is started for each board
LONG_GROUPS_FACTOR = 20  # the longest groups of boards share this many times a small board's limit

# Shrinking a failure tries further boards, within these budgets.
MOST_SHRINKING_BOARDS = 2500
MOST_SHRINKING_STARTS = 250  # the same, for a program that is started for each board
MOST_TIMEOUTS = 2

# In a class, every solution meets the same boards at the same time. Under this lock one thread
# counts a board, and the others then find its count in the cache.
_counting = Lock()


@lru_cache(maxsize=8192)
def right_answer(oracle: Oracle, grid: Grid, rules: Rules) -> int:
    """Return a problem's right answer, which is remembered for the next solution."""
    return oracle(grid, rules)


class Subject:
    """A solution under test. It sets the time limits, and remembers the answers so far."""

    def __init__(
        self,
        runner: Runner,
        rules: Rules,
        seconds: float | None = None,
        problem: Problem = DISTINCT,
    ) -> None:
        """Wrap a runner. `seconds` replaces the usual time limit for a small board."""
        self.runner = runner
        self.rules = rules
        self.problem = problem
        start_up = START_UP_SECONDS if runner.starts_for_each_board else 0
        self._small_board_seconds = seconds or SMALL_BOARD_SECONDS + start_up
        self.seconds_for_long_groups = LONG_GROUPS_FACTOR * (seconds or SMALL_BOARD_SECONDS)
        self._answers_by_cells: dict[bool, dict[Grid, Answer]] = {False: {}, True: {}}
        self._timeouts = 0
        self._shrinking_boards_left = (
            MOST_SHRINKING_STARTS if runner.starts_for_each_board else MOST_SHRINKING_BOARDS
        )

    @property
    def _answers(self) -> dict[Grid, Answer]:
        """The answers so far, with the kind of cell that the solution is now given."""
        return self._answers_by_cells[self.runner.gives_text_cells]

    @property
    def variant(self) -> Variant:
        """The problem and the rules that it is tested on."""
        return Variant(self.problem.name, self.rules)

    def tested_on(self, variant: Variant) -> "Subject":
        """Return the same solution under test on another problem. The two share their answers."""
        other = copy(self)
        other.problem, other.rules = variant.problem, variant.rules
        return other

    def seconds_for(self, grid: Grid) -> float:
        """Return the time limit for a board: one, two or three times that of a small board."""
        halves_of_largest = 2 * grid.height * grid.width // LEGAL_SIDE**2
        return self._small_board_seconds * (1 + min(2, halves_of_largest))

    def expected(self, grid: Grid) -> int:
        """Return the right answer for a board."""
        with _counting:
            return right_answer(self.problem.oracle, grid, self.rules)

    def answer(self, grid: Grid) -> Answer:
        """Return the solution's count for a board, or how it failed. A board is run only once."""
        if grid not in self._answers:
            self._answers[grid] = self.ask(grid)
            if has_verdict(self._answers[grid], "timeout"):
                self._timeouts += 1
        return self._answers[grid]

    def ask(self, grid: Grid, mode: str = "run") -> Answer:
        """Run the solution on a board, even one that it has answered before, and return the result.

        `running/runners.py` lists the modes.
        """
        return self.runner.ask(grid, self.seconds_for(grid), mode)

    def is_right(self, grid: Grid) -> bool:
        """Return whether the solution gives the right answer for a board."""
        return self.answer(grid) == self.expected(grid)

    @property
    def has_timed_out_too_often(self) -> bool:
        """Whether so many boards have run out of time that no more should be tried to explain."""
        return self._timeouts >= MOST_TIMEOUTS

    def fails_the_same_way(self, original: Answer, grid: Grid) -> bool:
        """Return whether the solution fails on this board as it did when it gave `original`.

        That means any wrong count after a wrong count, or else the same verdict on the same line.
        Once the budget for shrinking is spent, every new board gives False, so shrinking ends.
        """
        if grid not in self._answers:
            if self._shrinking_boards_left <= 0 or self.has_timed_out_too_often:
                return False
            self._shrinking_boards_left -= 1
        answer = self.answer(grid)
        if isinstance(original, Failure) and isinstance(answer, Failure):
            return (answer.verdict, answer.line) == (original.verdict, original.line)
        return isinstance(original, int) and isinstance(answer, int) and not self.is_right(grid)
