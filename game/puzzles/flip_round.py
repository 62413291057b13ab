"""The round shared by the kinds that are played by flipping cells: Terraform, Steer and Fool.

A flip raises a cell of water or sinks a cell of land. The player makes some flips, and then commits
the board to be judged.
"""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, replace

from game.core.grid import Cell, Cells, Grid
from game.core.history import History
from game.core.jobs import Steps, at_once, scale_progress
from game.core.stepwise import solve_in_steps
from game.core.words import counted, pair
from game.puzzles.attempt import Miss
from game.puzzles.context import LevelContext
from game.puzzles.round import Hint, Round, packed, unpacked
from game.puzzles.scoring import Outcome, Record

HOW_TO_FLIP = "A flip changes one cell: shade water to raise it, or cross out land to sink it."
TOO_MANY_WAYS = "there are too many ways to try them all"
HINT_REGION_SIDE = 3  # in cells, of the square that a hint points at


@dataclass(frozen=True)
class SavedFlips:
    """What a `FlipRound` in progress saves."""

    flips: tuple[Cell, ...] = ()
    missed_flips: tuple[tuple[Cell, ...], ...] = ()  # the flips of each wrong board


class FlipRound(Round):
    """A round in which the player flips cells. A subclass says which boards win."""

    cheer: str  # the headline for a win
    cause: str  # the name of the cause that every miss is given
    most_flips: int | None = None  # None means that there is no limit

    def __init__(self, context: LevelContext, record: Record) -> None:
        """Start a round with no flips, or resume the flips and wrong boards that `record` holds."""
        super().__init__(context, record)
        saved = unpacked(record, SavedFlips)
        on_board = frozenset(cell for cell in saved.flips if cell in self.level.grid)
        self.flips: History[Cells] = History(on_board)
        self._missed_flips = list(map(frozenset, saved.missed_flips))
        self._last_shortfall = ""  # what was wrong with the latest board that missed

    @property
    @abstractmethod
    def par(self) -> int | None:
        """The fewest flips that win, or None if that is not known."""

    @abstractmethod
    def find_solution(self) -> Steps[Cells | None]:
        """Return the cells to flip for a win in the fewest flips, or None if none is found."""

    @abstractmethod
    def wins(self, grid: Grid, shapes: int) -> Steps[bool]:
        """Return whether a flipped board wins. `shapes` is its true number of distinct shapes."""

    def shortfall(self, shapes: int) -> str:
        """Return a sentence on why a board with this many shapes misses, or "" for no remark."""
        return ""

    @property
    def consolation(self) -> int:
        """The points that the player gets if the round ends unsolved."""
        return 0

    def refusal_of(self, cell: Cell) -> str:
        """Return why a cell may not be flipped now, or "" if it may."""
        is_spent = self.most_flips is not None and len(self.flips.now) >= self.most_flips
        if is_spent and cell not in self.flips.now:
            return "No flips are left. Click a changed cell to take that flip back."
        return ""

    def allows(self, flips: Cells) -> bool:
        """Return whether these flips could all be made, in a round that has none yet."""
        is_within_limit = self.most_flips is None or len(flips) <= self.most_flips
        return is_within_limit and all(
            cell in self.level.grid and not self.refusal_of(cell) for cell in flips
        )

    @property
    def history(self) -> History[Cells]:
        """The set of flipped cells after each move, which can be undone and redone."""
        return self.flips

    @property
    def work(self) -> Mapping[str, object]:
        """The fields to save: the present flips, and those of each board that missed."""
        return packed(SavedFlips(tuple(self.flips.now), tuple(map(tuple, self._missed_flips))))

    @property
    def wrong_answers(self) -> list[Miss]:
        """The flips of each board that missed, all with this kind's one `cause`."""
        return [Miss(_in_brief(flips), self.cause) for flips in self._missed_flips]

    @property
    def right_answer(self) -> str:
        """The present flips as text: "flip", and then each cell's row and column."""
        return _in_brief(self.flips.now)

    @property
    def over_par(self) -> int:
        """The number of flips made beyond par. It is 0 if par is not known."""
        return 0 if self.par is None else max(0, len(self.flips.now) - self.par)

    @property
    def is_known_wrong(self) -> bool:
        """Whether exactly these flips have already been committed, and missed."""
        return self.flips.now in self._missed_flips

    def commit(self) -> Steps[Outcome]:
        """Judge the flipped board, and return the outcome to reveal.

        A wrong board costs a try, unless it has missed before. While tries are left, the flips are
        kept and the outcome's `ends_round` is False.
        """
        grid = self.level.grid.flipped(self.flips.now)
        truth = yield from scale_progress(solve_in_steps(grid, self.level.rules), 0, 0.5)
        has_won = yield from scale_progress(self.wins(grid, truth.distinct), 0.5, 1)
        if has_won:
            remark = self._remark_on_score(f"{self.over_par} over par" if self.over_par else "")
            self.outcome = self._outcome(self.worth, remark, solved=True)
        elif not self.is_known_wrong:
            self._missed_flips.append(self.flips.now)
            self._last_shortfall = self.shortfall(truth.distinct)
            self._count_miss(truth.distinct)
        if self.outcome:
            return replace(self.outcome, truth=truth)
        tries = counted(self.tries_left, "try", "tries")
        remark = f"{self.shortfall(truth.distinct)} Your board is kept, with {tries} left.".strip()
        return replace(self._outcome(0, remark), truth=truth, ends_round=False)

    def give_up(self) -> None:
        """End the round unsolved, scoring only its `consolation` points, which may be 0.

        The outcome shows the board with the player's own flips, until `explained` puts a solution
        there.
        """
        self.outcome = self._outcome(self.consolation, "")

    def explained(self, outcome: Outcome) -> Steps[Outcome]:
        """Return the outcome, with a solution in place of the player's board if they have lost."""
        if outcome.solved or not outcome.ends_round:
            return outcome
        flips = yield from self.find_solution()
        if flips is None:
            return replace(outcome, remark="No solution was found, so this is your board.")
        grid = self.level.grid.flipped(flips)
        remark = "" if self.tries_left else self._last_shortfall
        title = "This is a solution, not your board"
        return replace(
            outcome, grid=grid, flips=flips, remark=remark, truth=None, board_title=title
        )

    def last_miss(self) -> Steps[str]:
        """Return the `shortfall` of the latest board to miss since the round was opened, or ""."""
        return at_once(self._last_shortfall)

    def _outcome(self, score: int, remark: str, *, solved: bool = False) -> Outcome:
        """Return an outcome that shows the board with the player's present flips."""
        flips = self.flips.now
        grid = self.level.grid.flipped(flips)
        return Outcome(grid, score, len(self.misses), solved, remark, self.cheer, flips)


def _in_brief(flips: Cells) -> str:
    """Return some flips as a hand-in lists them: "flip", and then each cell's row and column."""
    return f"flip {' '.join(map(pair, sorted(flips)))}"


def flips_in_words(flips: Cells, before: Grid) -> str:
    """Return what some flips do to the board `before`, such as "sink row 3, column 1"."""
    return "; ".join(
        f"{'sink' if before.is_land((r, c)) else 'raise'} row {r}, column {c}"
        for r, c in sorted(flips)
    )


def hints_towards(solution: Cells | None, grid: Grid) -> list[Hint]:
    """Return two hints that lead to one flip of a solution: its region, and then its cell.

    There are no hints if there is no solution, or if it needs no flips.
    """
    if not solution:
        return []
    cell = min(solution)
    is_only_flip = len(solution) == 1
    verb = "Sink" if grid.is_land(cell) else "Raise"
    which = "The flip" if is_only_flip else "One of the flips"
    return [
        Hint(f"{which} lies in the marked region.", cells=_region_around(cell, grid)),
        Hint(f"{verb} the marked cell.", cells=frozenset({cell}), is_answer=is_only_flip),
    ]


def _region_around(cell: Cell, grid: Grid) -> Cells:
    """Return a small square of the board that holds a cell.

    The squares are fixed like tiles. One that was centred on the cell would give the cell away.
    """
    side = HINT_REGION_SIDE
    row, column = cell
    # A tile that would hang over the bottom or the right edge is pushed back on to the board.
    top = max(0, min(row - row % side, grid.height - side))
    left = max(0, min(column - column % side, grid.width - side))
    square = ((top + r, left + c) for r in range(side) for c in range(side))
    return frozenset(place for place in square if place in grid)
