"""Steer: the player flips cells until a search finds the flags in order.

Numbered flags stand on the land. A search, depth-first or breadth-first, fills the island that
starts at the board's first land cell, and meets the flags in the wrong order. The player raises or
sinks cells to change its way, and wins if it then finds flag 1, flag 2 and so on. Par is the most
flips allowed, and there are three tries. The flags, the start and the cells before the start cannot
be flipped.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

from game.core.grid import LAND, Cell, Cells, Grid
from game.core.history import History
from game.core.jobs import Job, Steps, at_once, scale_progress
from game.core.level import Search, Task
from game.core.rules import SLIDE_ONLY, USUAL_ORDER
from game.core.search import FILLS, Act, Algorithm, Step
from game.core.trace import Trace, steps_from_start
from game.puzzles.context import LevelContext
from game.puzzles.field_types import NeighbourOrder
from game.puzzles.flip_round import FlipRound, hints_towards
from game.puzzles.round import Hint
from game.puzzles.scoring import Record

MOST_FLIPS = 3  # the highest par that a level may have
MOST_FLAGS = 9
# What an error message says that "flags" must be.
FLAGS_WANTED = f"a list of at most {MOST_FLAGS} cells, each as [row, column], counted from 0"

# The search for solutions counts its work, not its time, so every machine reaches the same verdict.
WORK_BUDGET = 800_000  # cells looked at
MOST_BOARDS = 30_000  # with any one number of flips; more could not be tried within the budget
CELLS_COPIED_PER_LOOK = 100  # copying this much of a board takes as long as looking at one cell
STEPS_BETWEEN_PAUSES = 1000  # of a fill


@dataclass(frozen=True)
class Steer(Task):
    """The task of a Steer level. `flags` are in the order wanted, and `flips` is par."""

    kind = "steer"
    always_in_fingerprint = ("order",)

    algorithm: Algorithm
    flags: tuple[Cell, ...]
    flips: int
    order: str = USUAL_ORDER

    @property
    def search(self) -> Search:
        """The search to steer: its algorithm, and the order in which it tries neighbours."""
        return Search(self.algorithm, self.order)


class SteerFields(Struct, tag_field="kind", tag=Steer.kind):
    """Flip cells until one fill finds the flags in the order listed. `flips` is par."""

    algorithm: Algorithm
    flags: Annotated[tuple[Cell, ...], Meta(max_length=MOST_FLAGS, extra={"wanted": FLAGS_WANTED})]
    flips: Annotated[int, Meta(ge=1, le=MOST_FLIPS)]
    order: NeighbourOrder = USUAL_ORDER


def start_of(grid: Grid) -> Cell | None:
    """Return the cell where the search starts, the first land in reading order, or None."""
    place = "".join(grid.rows).find(LAND)
    return divmod(place, grid.width) if place >= 0 else None


def can_flip(cell: Cell, start: Cell | None, task: Steer) -> bool:
    """Return whether a cell may be flipped: it must come after the start, and have no flag."""
    return start is not None and cell > start and cell not in task.flags


def _fill(grid: Grid, task: Steer) -> Iterator[Step]:
    """Return the steps of the task's search over the first island. All water gives no steps."""
    start = start_of(grid)
    if start is None:
        return iter(())
    search = FILLS[task.algorithm]
    return search(grid, start, SLIDE_ONLY.directions(task.order), set())


def parents_in(grid: Grid, task: Steer) -> Steps[dict[Cell, Cell]]:
    """Return each cell that the task's search finds, in order, with the cell it was found from.

    The start is its own parent.
    """
    parents = {}
    for number, (act, cell, source) in enumerate(_fill(grid, task), 1):
        if act is Act.MARK:
            parents[cell] = source
        if number % STEPS_BETWEEN_PAUSES == 0:
            yield len(parents) / (grid.height * grid.width)
    return parents


def trace_of(grid: Grid, task: Steer) -> Steps[Trace]:
    """Return a recording of the task's search on the first island alone, the only one it fills."""
    island = yield from scale_progress(parents_in(grid, task), 0, 0.4)
    alone = Grid.blank(grid.height, grid.width).painted(island, land=True)
    recording = Trace.recorded(alone, SLIDE_ONLY.directions(task.order), task.algorithm)
    return (yield from scale_progress(recording, 0.4, 1))


def numbers_in(trace: Trace) -> dict[Cell, int]:
    """Return the number shown on each cell: its turn for DFS, or its distance for BFS."""
    if trace.algorithm == "bfs":
        return steps_from_start(trace.visits)
    return {visit.cell: turn for turn, visit in enumerate(trace.visits, 1)}


def path_to(cell: Cell, parents: Mapping[Cell, Cell]) -> list[Cell]:
    """Return the path by which a search reached a cell, from that cell back to the start."""
    path = [cell]
    while parents[path[-1]] != path[-1]:
        path.append(parents[path[-1]])
    return path


def flags_found(grid: Grid, task: Steer) -> Steps[tuple[Cell, ...]]:
    """Return the flags that the task's search reaches on this board, in the order found."""
    parents = yield from parents_in(grid, task)
    return tuple(cell for cell in parents if cell in task.flags)


def has_tie(grid: Grid, task: Steer) -> Steps[bool]:
    """Return whether the search is breadth-first, and two flags are equally far from the start."""
    if task.algorithm != "bfs":
        return False
    parents = yield from parents_in(grid, task)
    distances = {len(path_to(flag, parents)) for flag in task.flags}
    return len(distances) < len(task.flags)


@dataclass(frozen=True)
class Solutions:
    """What a search for a Steer level's solutions found."""

    ways: tuple[Cells, ...]  # every set of flips that wins, of the smallest size that any does
    ruled_out: int  # if there are no `ways`, it is proved that none has this many flips or fewer

    @property
    def par(self) -> int:
        """The fewest flips that win. It may be read only if there are `ways`."""
        return len(self.ways[0])


def solutions(
    grid: Grid, task: Steer, most_flips: int = MOST_FLIPS, budget: int = WORK_BUDGET
) -> Steps[Solutions]:
    """Return every way to win in the fewest flips, or how many flips were ruled out.

    It tries no flips, then one, and so on up to `most_flips`. A fill that goes wrong changes only
    if a cell that it had looked at by then is flipped. So each board that fails is tried again with
    each of those cells, and with no others. It stops with no ways once its work, counted roughly in
    cells looked at, passes `budget`.
    """
    start = start_of(grid)
    cost_of_copy = grid.height * grid.width // CELLS_COPIED_PER_LOOK + 1
    work = 0
    boards: set[Cells] = {frozenset()}  # each board to try, as the cells flipped to make it
    for count in range(most_flips + 1):
        ways = []
        next_boards: set[Cells] = set()
        for flips in sorted(boards, key=sorted):
            share = work / budget
            trying = _try_board(grid.flipped(flips), task)
            wins, looked_at = yield from scale_progress(trying, share, share)
            work += len(looked_at) + cost_of_copy
            if work > budget:
                return Solutions((), count - 1)
            yield share
            if wins:
                ways.append(flips)
            elif count < most_flips and not ways and len(next_boards) <= MOST_BOARDS:
                worth_flipping = (cell for cell in looked_at - flips if can_flip(cell, start, task))
                next_boards |= {flips | {cell} for cell in worth_flipping}
        if ways or len(next_boards) > MOST_BOARDS:
            return Solutions(tuple(ways), count)
        boards = next_boards
    return Solutions((), most_flips)


def _try_board(grid: Grid, task: Steer) -> Steps[tuple[bool, set[Cell]]]:
    """Return whether the search finds the flags in order, and the cells looked at on the way.

    It stops as soon as the verdict is known.
    """
    flags_to_come = list(task.flags)
    looked_at: set[Cell] = set()
    for number, (act, cell, _) in enumerate(_fill(grid, task), 1):
        if act is Act.FIND or act is Act.WATER:
            looked_at.add(cell)
        elif act is Act.MARK and cell in flags_to_come:
            if cell != flags_to_come[0]:
                break
            del flags_to_come[0]
        if not flags_to_come:
            break
        if number % STEPS_BETWEEN_PAUSES == 0:
            yield 0
    return not flags_to_come, looked_at


class SteerRound(FlipRound):
    """A round of Steer, which allows no more flips than par."""

    cheer = "In order!"
    cause = "flag-order"

    def __init__(
        self, context: LevelContext, record: Record, task: Steer, parents: dict[Cell, Cell]
    ) -> None:
        """Start or resume a round. `parents` is what `parents_in` gives for the unflipped board."""
        super().__init__(context, record)
        self.task = task
        self.most_flips = task.flips
        self.start = start_of(self.level.grid)
        # The flags in the order found, on the board as given and on the latest one committed.
        self.found_at_first = tuple(cell for cell in parents if cell in task.flags)
        self.found_last: tuple[Cell, ...] | None = None
        self._parents = parents
        self._solution_search = Job(solutions(self.level.grid, task))
        # A save may have been edited, so its flips are held to the rules.
        allowed = [cell for cell in sorted(self.flips.now) if can_flip(cell, self.start, task)]
        self.flips = History(frozenset(allowed[: task.flips]))

    @property
    def par(self) -> int:
        """The number of flips that the level states, which is also the most allowed."""
        return self.task.flips

    def refusal_of(self, cell: Cell) -> str:
        """Return why a cell may not be flipped, or "" if it may.

        It may not if it has a flag, if it is the start or comes before it, or if no flips are left.
        """
        if cell in self.task.flags:
            return "A flag’s cell cannot be flipped."
        if not can_flip(cell, self.start, self.task):
            return "The start, and the cells before it, cannot be flipped."
        return super().refusal_of(cell)

    def wins(self, grid: Grid, shapes: int) -> Steps[bool]:
        """Return whether the flags are found in order, and keep the order found in `found_last`."""
        self.found_last = yield from flags_found(grid, self.task)
        return self.found_last == self.task.flags

    def last_miss(self) -> Steps[str]:
        """Return a sentence that lists the flags in the order that the last board found them."""
        order = ", ".join(str(self.task.flags.index(cell) + 1) for cell in self.found_last or ())
        return at_once(f"With your flips it found {order or 'no flag'}.")

    def find_solution(self) -> Steps[Cells | None]:
        """Return the fewest flips that order the flags, or None if none is found within par."""
        found = yield from self._solution_search.rest()
        return found.ways[0] if found.ways and found.par <= self.par else None

    def find_hints(self) -> Steps[list[Hint]]:
        """Return a hint on the first flag that is found too soon, then hints towards a solution."""
        hints = []
        flags = self.task.flags
        for found, wanted in zip(self.found_at_first, flags, strict=False):
            if found != wanted:
                number = flags.index(found) + 1
                text = f"As given, the search reaches flag {number} too soon, this way."
                hints.append(Hint(text, cells=frozenset(path_to(found, self._parents))))
                break
        solution = yield from self.find_solution()
        return hints + hints_towards(solution, self.level.grid)
