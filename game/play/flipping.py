"""Rounds in which the player changes the board: Terraform, and Fool the bot."""

from abc import abstractmethod
from dataclasses import replace
from functools import cached_property

from game.core.count import count_distinct
from game.core.grid import Cell, Cells, Grid
from game.core.level import Fool, Level, Terraform
from game.core.mistakes import BOTS
from game.core.solver import find_islands
from game.core.words import counted
from game.kinds.fool.trick import fools, smallest_trick
from game.kinds.terraform.par import ParSearch, search_par
from game.play import scoring
from game.play.hints import Hint
from game.play.history import History
from game.play.outcome import Outcome
from game.play.record import Record
from game.play.rounds import Round

SPARE_FLIPS = 2
REGION = 3  # the side of the square that a hint points at


class FlipRound(Round):
    def __init__(self, level: Level, record: Record) -> None:
        super().__init__(level, record)
        saved = frozenset(cell for cell in record.flips if cell in level.grid)
        self.flips: History[Cells] = History(saved)

    @property
    @abstractmethod
    def par(self) -> int | None:
        """The fewest flips that win, where that is known."""

    @property
    @abstractmethod
    def solution(self) -> Cells | None:
        """One way to win in that many."""

    @abstractmethod
    def wins(self, grid: Grid) -> bool: ...

    @property
    def grid(self) -> Grid:
        return self.level.grid.flipped(self.flips.now)

    @property
    def over_par(self) -> int:
        return 0 if self.par is None else max(0, len(self.flips.now) - self.par)

    def _with_work(self, record: Record) -> Record:
        return replace(record, flips=tuple(sorted(self.flips.now)))

    def allows(self, flips: Cells) -> bool:
        return True

    def think(self) -> bool:
        """Do a slice of any search that the hints wait on. False once there is none left."""
        return False

    def commit(self) -> Outcome:
        """A wrong board is a miss and keeps its flips. The same board is not charged twice."""
        grid = self.grid
        if self.wins(grid):
            remark = self._costs(f"{self.over_par} over par" if self.over_par else "")
            self.outcome = Outcome(grid, self.worth, len(self.misses), True, remark=remark)
        elif (flips := self.record.flips) not in (missed := self._record.missed_flips):
            self._record = replace(self._record, missed_flips=(*missed, flips))
            self._miss(count_distinct(grid, self.level.rules))
        left = f"Your board is kept, with {counted(self.tries_left, 'try', 'tries')} left."
        return self.outcome or Outcome(
            grid, 0, len(self.misses), False, remark=left, ends_round=False
        )

    def give_up(self) -> None:
        found = self.solution is not None
        grid = self.level.grid.flipped(self.solution or ()) if found else self.grid
        remark = "Here is one way." if found else "No solution was found, so this is your board."
        self.outcome = Outcome(grid, self._consolation(), len(self.misses), False, remark=remark)

    def _consolation(self) -> int:
        return 0


class TerraformRound(FlipRound):
    def __init__(self, level: Level, task: Terraform, record: Record) -> None:
        super().__init__(level, record)
        self.task = task
        self.most_flips = task.flips + SPARE_FLIPS
        self._search = search_par(level.grid, level.rules, task.target)
        self._found: ParSearch | None = None

    @property
    def par(self) -> int:
        return self.task.flips

    def think(self) -> bool:
        if not self._found:
            try:
                next(self._search)
            except StopIteration as end:
                self._found = end.value
        return not self._found

    @property
    def solution(self) -> Cells | None:
        while not self._found:
            self.think()
        return self._found.flips

    def wins(self, grid: Grid) -> bool:
        return count_distinct(grid, self.level.rules) == self.task.target

    def allows(self, flips: Cells) -> bool:
        return len(flips) <= self.most_flips or flips < self.flips.now

    @property
    def extra_cost(self) -> int:
        return scoring.EXTRA_FLIP * self.over_par

    @property
    def has_hint(self) -> bool:
        """Asked every frame, so it does not wait for the search."""
        return super().has_hint if self._found else True

    @cached_property
    def hints(self) -> list[Hint]:
        hints = [Hint(self.level.hint)] if self.level.hint.strip() else []
        if self.solution:
            cell = min(self.solution)
            verb = "Sink" if self.level.grid.is_land(cell) else "Raise"
            region = _region_around(cell, self.level.grid)
            which = "The flip" if len(self.solution) == 1 else "One of the flips"
            hints.append(Hint(f"{which} lies in the marked region.", cells=region))
            hints.append(Hint(f"{verb} the marked cell.", cells=frozenset({cell})))
        return hints

    def _consolation(self) -> int:
        return max((scoring.consolation(miss, self.task.target) for miss in self.misses), default=0)


def _region_around(cell: Cell, grid: Grid) -> Cells:
    """The block of a fixed lattice that holds a cell, so that its centre gives nothing away."""
    sides = zip(cell, (grid.height, grid.width), strict=True)
    top, left = (max(0, min(at - at % REGION, side - REGION)) for at, side in sides)
    block = ((top + r, left + c) for r in range(REGION) for c in range(REGION))
    return frozenset(each for each in block if each in grid)


class FoolRound(FlipRound):
    def __init__(self, level: Level, task: Fool, record: Record) -> None:
        super().__init__(level, record)
        self.bot = BOTS[task.bot]
        self._trick = smallest_trick(level)

    @cached_property
    def solution(self) -> Cells | None:
        return frozenset(self._trick.land()) if self._trick else None

    @property
    def par(self) -> int | None:
        return len(self.solution) if self.solution else None

    def wins(self, grid: Grid) -> bool:
        return fools(self.bot.name, grid, self.level.rules)

    @property
    def extra_cost(self) -> int:
        return scoring.EXTRA_CELL * self.over_par

    @cached_property
    def hints(self) -> list[Hint]:
        hints = [Hint(self.level.hint)] if self.level.hint.strip() else []
        if self._trick:
            first, *others = find_islands(self._trick, self.level.rules)
            sizes = " and ".join(map(str, sorted({len(each) for each in (first, *others)})))
            hints.append(Hint(f"The smallest trick uses two islands, of size {sizes}."))
            hints.append(Hint("One of its islands is marked. Find the other.", cells=first))
        return hints
