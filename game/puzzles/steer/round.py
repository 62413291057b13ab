"""A round of Steer."""

from game.core.grid import Cell, Cells, Grid
from game.core.history import History
from game.core.jobs import Job, Steps, at_once
from game.puzzles.context import LevelContext
from game.puzzles.flip_round import FlipRound, hints_towards
from game.puzzles.hints import Hint
from game.puzzles.record import Record
from game.puzzles.steer.course import can_flip, flags_found, path_to, solutions, start_of
from game.puzzles.steer.task import Steer


class SteerRound(FlipRound):
    cheer = "In order!"
    cause = "flag-order"

    def __init__(
        self, context: LevelContext, record: Record, task: Steer, parents: dict[Cell, Cell]
    ) -> None:
        """`parents` are of the fill before any flip."""
        super().__init__(context, record)
        self.task, self.most_flips = task, task.flips
        self.start = start_of(self.level.grid)
        self.found_at_first = tuple(filter(task.flags.__contains__, parents))
        self.found_last: tuple[Cell, ...] | None = None  # on the latest board that was run
        self._parents = parents
        self._search = Job(solutions(self.level.grid, task))
        allowed = (cell for cell in sorted(self.flips.now) if can_flip(cell, self.start, task))
        self.flips = History(frozenset([*allowed][: task.flips]))  # a save may have been edited

    @property
    def par(self) -> int:
        return self.task.flips

    def refusal_of(self, cell: Cell) -> str:
        if cell in self.task.flags:
            return "A flag’s cell cannot be flipped."
        if not can_flip(cell, self.start, self.task):
            return "The start, and the cells before it, cannot be flipped."
        return super().refusal_of(cell)

    def wins(self, grid: Grid, shapes: int) -> Steps[bool]:
        self.found_last = yield from flags_found(grid, self.task)
        return self.found_last == self.task.flags

    def last_miss(self) -> Steps[str]:
        order = ", ".join(str(self.task.flags.index(cell) + 1) for cell in self.found_last or ())
        return at_once(f"With your flips it found {order or 'no flag'}.")

    def find_solution(self) -> Steps[Cells | None]:
        found = yield from self._search.rest()
        return found.ways[0] if found.ways and found.par <= self.par else None

    def find_hints(self) -> Steps[list[Hint]]:
        hints, flags = [], self.task.flags
        early = (it for it, due in zip(self.found_at_first, flags, strict=False) if it != due)
        if cell := next(early, None):
            text = f"As given, the search reaches flag {flags.index(cell) + 1} too soon, this way."
            hints.append(Hint(text, cells=frozenset(path_to(cell, self._parents))))
        return hints + hints_towards((yield from self.find_solution()), self.level.grid)
