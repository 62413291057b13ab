"""A solution under test: what it answers for a board, against what it should."""

from functools import lru_cache
from threading import Lock

from game.core.count import count_distinct
from game.core.grid import Grid
from game.core.rules import Rules
from game.judge.packing import SIDE
from game.judge.running.runners import Answer, Failure, Runner

SECONDS = 3.0  # for a small board; the largest legal one gets three times as long
START_UP = 7.0  # more seconds, for a program that is started for each board
MOST_PROBES, MOST_STARTS = 2500, 250  # boards tried after the first failure, to explain it
PATIENCE = 20  # times a small board's limit, for the longest runs of boards together
MOST_WAITS = 2  # of those, that may run out of time


@lru_cache(maxsize=8192)
def _counted(grid: Grid, rules: Rules) -> int:
    return count_distinct(grid, rules)


_counting = Lock()  # in a class, every solution meets the same boards at the same time


class Subject:
    def __init__(self, runner: Runner, rules: Rules, seconds: float | None = None) -> None:
        self.runner, self.rules = runner, rules
        self._seconds = seconds or SECONDS + START_UP * runner.starts_anew
        self.patience = PATIENCE * (seconds or SECONDS)
        self._answers: dict[Grid, Answer] = {}
        self._probes_left = MOST_STARTS if runner.starts_anew else MOST_PROBES
        self._waits_left = MOST_WAITS

    def seconds_for(self, grid: Grid) -> float:
        return self._seconds * (1 + min(2, 2 * grid.height * grid.width // SIDE**2))

    def expected(self, grid: Grid) -> int:
        with _counting:
            return _counted(grid, self.rules)

    def answer(self, grid: Grid) -> Answer:
        if grid not in self._answers:
            self._answers[grid] = answer = self.ask(grid)
            self._waits_left -= isinstance(answer, Failure) and answer.verdict == "timeout"
        return self._answers[grid]

    def ask(self, grid: Grid, manner: str = "run") -> Answer:
        """Anew, even if it has been asked before."""
        return self.runner.ask(grid, self.seconds_for(grid), manner)

    def is_right(self, grid: Grid) -> bool:
        return self.answer(grid) == self.expected(grid)

    @property
    def keeps_us_waiting(self) -> bool:
        return self._waits_left <= 0

    def fails_alike(self, first: Answer, grid: Grid) -> bool:
        """For shrinking. Once the budget is spent nothing new fails, so that comes to an end."""
        if grid not in self._answers:
            if self._probes_left <= 0 or self.keeps_us_waiting:
                return False
            self._probes_left -= 1
        answer = self.answer(grid)
        if isinstance(first, Failure) and isinstance(answer, Failure):
            return (answer.verdict, answer.line) == (first.verdict, first.line)
        return isinstance(first, int) and isinstance(answer, int) and not self.is_right(grid)
