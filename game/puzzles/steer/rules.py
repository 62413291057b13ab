"""Steer: the player flips cells until a search finds the flags in order."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from game.core.grid import LAND, Cell, Cells, Grid
from game.core.history import History
from game.core.jobs import Job, Steps, at_once, portion
from game.core.level import Search, Task
from game.core.rules import SLIDE_ONLY, USUAL_ORDER
from game.core.search import FILLS, Act, Algorithm, Step
from game.puzzles.context import LevelContext
from game.puzzles.field_types import NeighbourOrder
from game.puzzles.flip_round import FlipRound, hints_towards
from game.puzzles.round import Hint
from game.puzzles.scoring import Record

MOST_FLIPS, MOST_FLAGS = 3, 9
FLAGS_WANTED = f"a list of at most {MOST_FLAGS} cells, each as [row, column], counted from 0"

# Work is counted, not timed, so every machine reaches the same verdict.
BUDGET = 800_000  # cells looked at
MOST_BOARDS = 30_000  # with one number of flips; more could not be tried within the budget
STEPS_AT_ONCE = 1000
CELLS_TO_A_LOOK = 100  # copying so much of a board takes as long as a look


@dataclass(frozen=True)
class Steer(Task):
    kind = "steer"
    always_in_fingerprint = ("order",)

    algorithm: Algorithm
    flags: tuple[Cell, ...]
    flips: int
    order: str = USUAL_ORDER

    @property
    def search(self) -> Search:
        return Search(self.algorithm, self.order)


class SteerFields(Struct, tag_field="kind", tag=Steer.kind):
    """Flip cells until one fill finds the flags in the order listed. `flips` is par."""

    algorithm: Algorithm
    flags: Annotated[tuple[Cell, ...], Meta(max_length=MOST_FLAGS, extra={"wanted": FLAGS_WANTED})]
    flips: Annotated[int, Meta(ge=1, le=MOST_FLIPS)]
    order: NeighbourOrder = USUAL_ORDER


def start_of(grid: Grid) -> Cell | None:
    """The first land in reading order."""
    place = "".join(grid.rows).find(LAND)
    return divmod(place, grid.width) if place >= 0 else None


def can_flip(cell: Cell, start: Cell | None, task: Steer) -> bool:
    """The start must stay the start, and a flag needs its land."""
    return start is not None and cell > start and cell not in task.flags


def fill(grid: Grid, task: Steer) -> Iterator[Step]:
    search, start = FILLS[task.algorithm], start_of(grid)
    return search(grid, start, SLIDE_ONLY.directions(task.order), set()) if start else iter(())


def parents_in(grid: Grid, task: Steer) -> Steps[dict[Cell, Cell]]:
    """Each cell that the fill finds, in order, with the cell that it was found from."""
    parents = {}
    for number, (act, cell, source) in enumerate(fill(grid, task), 1):
        if act is Act.MARK:
            parents[cell] = source
        if number % STEPS_AT_ONCE == 0:
            yield len(parents) / (grid.height * grid.width)
    return parents


def path_to(cell: Cell, parents: Mapping[Cell, Cell]) -> list[Cell]:
    """The way that the fill came, from this cell back to the start."""
    path = [cell]
    while parents[path[-1]] != path[-1]:
        path.append(parents[path[-1]])
    return path


def flags_found(grid: Grid, task: Steer) -> Steps[tuple[Cell, ...]]:
    return tuple(filter(task.flags.__contains__, (yield from parents_in(grid, task))))


def has_tie(grid: Grid, task: Steer) -> Steps[bool]:
    """Whether breadth-first search must choose between flags that are equally far away."""
    if task.algorithm != "bfs":
        return False
    parents = yield from parents_in(grid, task)
    distances = {len(path_to(flag, parents)) for flag in task.flags}
    return len(distances) < len(task.flags)


@dataclass(frozen=True)
class Solutions:
    """Every way to win in the fewest flips. With none, no way takes `ruled_out` flips or fewer."""

    ways: tuple[Cells, ...]
    ruled_out: int

    @property
    def par(self) -> int:
        return len(self.ways[0])


def solutions(
    grid: Grid, task: Steer, most: int = MOST_FLIPS, budget: int = BUDGET
) -> Steps[Solutions]:
    """A fill that goes wrong changes only if a cell that it had looked at by then is flipped.

    So each board that fails is tried again with each of those cells, and with no others.
    """
    start, boards, work = start_of(grid), {frozenset[Cell]()}, 0
    for count in range(most + 1):
        ways, further = [], set[Cells]()
        for flips in sorted(boards, key=sorted):
            share = work / budget
            wins, looked = yield from portion(_attempt(grid.flipped(flips), task), share, share)
            work += len(looked) + grid.height * grid.width // CELLS_TO_A_LOOK + 1
            if work > budget:
                return Solutions((), count - 1)
            yield share
            if wins:
                ways.append(flips)
            elif count < most and not ways and len(further) <= MOST_BOARDS:
                further |= {flips | {it} for it in looked - flips if can_flip(it, start, task)}
        if ways or len(further) > MOST_BOARDS:
            return Solutions(tuple(ways), count)
        boards = further
    return Solutions((), most)


def _attempt(grid: Grid, task: Steer) -> Steps[tuple[bool, set[Cell]]]:
    """Whether the flags come in order, and the cells looked at before that was settled."""
    due, looked = list(task.flags), set[Cell]()
    for number, (act, cell, _) in enumerate(fill(grid, task), 1):
        if act is Act.FIND or act is Act.WATER:
            looked.add(cell)
        elif act is Act.MARK and cell in due:
            if cell != due[0]:
                break
            del due[0]
        if not due:
            break
        if number % STEPS_AT_ONCE == 0:
            yield 0
    return not due, looked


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
