"""The round of any kind in which the player raises and sinks cells."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace

from game.core.grid import Cell, Cells, Grid
from game.core.history import History
from game.core.jobs import Steps, at_once, portion
from game.core.stepwise import solve_in_steps
from game.core.words import counted, pair
from game.puzzles.attempt import Miss
from game.puzzles.context import LevelContext
from game.puzzles.round import Hint, Round, packed, unpacked
from game.puzzles.scoring import Outcome, Record

HOW_TO_FLIP = "A flip changes one cell: shade water to raise it, or cross out land to sink it."
TOO_MANY = "there are too many ways to try them all"
REGION = 3  # the side of the square that a hint points at


@dataclass(frozen=True)
class SavedFlips:
    flips: tuple[Cell, ...] = ()
    missed_flips: tuple[tuple[Cell, ...], ...] = ()  # each wrong board


class FlipRound(Round):
    cheer: str
    cause: str  # of any miss
    most_flips: int | None = None

    def __init__(self, context: LevelContext, record: Record) -> None:
        super().__init__(context, record)
        saved = unpacked(record, SavedFlips)
        self.flips: History[Cells] = History(
            frozenset(filter(self.level.grid.__contains__, saved.flips))
        )
        self._missed = list(map(frozenset, saved.missed_flips))
        self._lack = ""  # of the last wrong board

    @property
    @abstractmethod
    def par(self) -> int | None:
        """The fewest flips that win, where that is known."""

    @abstractmethod
    def find_solution(self) -> Steps[Cells | None]:
        """One way to win in that many."""

    @abstractmethod
    def wins(self, grid: Grid, shapes: int) -> Steps[bool]:
        """`shapes` is the board's true count."""

    def shortfall(self, shapes: int) -> str:
        """What a wrong board with so many shapes lacks, in a sentence."""
        return ""

    @property
    def consolation(self) -> int:
        return 0

    def refusal_of(self, cell: Cell) -> str:
        """Why a cell may not be flipped now, if it may not."""
        is_spent = self.most_flips is not None and len(self.flips.now) >= self.most_flips
        if is_spent and cell not in self.flips.now:
            return "No flips are left. Click a changed cell to take that flip back."
        return ""

    @property
    def history(self) -> History[Cells]:
        return self.flips

    @property
    def work(self) -> Mapping[str, object]:
        return packed(SavedFlips(tuple(self.flips.now), tuple(map(tuple, self._missed))))

    @property
    def wrong_answers(self) -> list[Miss]:
        return [Miss(_in_brief(flips), self.cause) for flips in self._missed]

    @property
    def right_answer(self) -> str:
        return _in_brief(self.flips.now)

    @property
    def over_par(self) -> int:
        return 0 if self.par is None else max(0, len(self.flips.now) - self.par)

    @property
    def is_known_wrong(self) -> bool:
        return self.flips.now in self._missed

    def commit(self) -> Steps[Outcome]:
        """A wrong board is a miss and keeps its flips. The same board is not charged twice."""
        grid = self.level.grid.flipped(self.flips.now)
        truth = yield from portion(solve_in_steps(grid, self.level.rules), 0, 0.5)
        if (yield from portion(self.wins(grid, truth.distinct), 0.5, 1)):
            remark = self._costs(f"{self.over_par} over par" if self.over_par else "")
            self.outcome = self._outcome(self.worth, remark, solved=True)
        elif not self.is_known_wrong:
            self._missed.append(self.flips.now)
            self._lack = self.shortfall(truth.distinct)
            self._miss(truth.distinct)
        left = f"Your board is kept, with {counted(self.tries_left, 'try', 'tries')} left."
        remark = f"{self.shortfall(truth.distinct)} {left}".strip()
        return replace(
            self.outcome or self._outcome(0, remark), truth=truth, ends_round=bool(self.outcome)
        )

    def give_up(self) -> None:
        self.outcome = self._outcome(self.consolation, "")

    def explained(self, outcome: Outcome) -> Steps[Outcome]:
        if outcome.solved or not outcome.ends_round:
            return outcome
        if (flips := (yield from self.find_solution())) is None:
            return replace(outcome, remark="No solution was found, so this is your board.")
        grid = self.level.grid.flipped(flips)
        remark = f"{self._lack if not self.tries_left else ''} Here is one way.".strip()
        return replace(outcome, grid=grid, flips=flips, remark=remark, truth=None)

    def last_miss(self) -> Steps[str]:
        return at_once(self._lack)

    def _outcome(self, score: int, remark: str, *, solved: bool = False) -> Outcome:
        flips = self.flips.now
        grid = self.level.grid.flipped(flips)
        return Outcome(grid, score, len(self.misses), solved, remark, self.cheer, flips)


def _in_brief(flips: Cells) -> str:
    return f"flip {' '.join(map(pair, sorted(flips)))}"


def flips_in_words(flips: Cells, before: Grid) -> str:
    return "; ".join(
        f"{'sink' if before.is_land((r, c)) else 'raise'} row {r}, column {c}"
        for r, c in sorted(flips)
    )


def hints_towards(solution: Cells | None, grid: Grid) -> list[Hint]:
    """A region, and then a cell."""
    if not solution:
        return []
    cell, is_all = min(solution), len(solution) == 1
    verb = "Sink" if grid.is_land(cell) else "Raise"
    which = "The flip" if is_all else "One of the flips"
    return [
        Hint(f"{which} lies in the marked region.", cells=_region_around(cell, grid)),
        Hint(f"{verb} the marked cell.", cells=frozenset({cell}), is_answer=is_all),
    ]


def _region_around(cell: Cell, grid: Grid) -> Cells:
    """The block of a fixed lattice that holds a cell, so that its centre gives nothing away."""
    sides = zip(cell, (grid.height, grid.width), strict=True)
    top, left = (max(0, min(at - at % REGION, side - REGION)) for at, side in sides)
    block = ((top + r, left + c) for r in range(REGION) for c in range(REGION))
    return frozenset(each for each in block if each in grid)
