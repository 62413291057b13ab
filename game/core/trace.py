"""A search, recorded once, so that any moment of it can be looked up.

Nothing is copied per step. Each cell notes when it joined and left the stack or queue, and the
state at a step is worked out from those numbers.
"""

from array import array
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Self

from game.core.grid import LAND, Cell, Grid
from game.core.jobs import Steps
from game.core.rules import Directions
from game.core.search import Act, Algorithm, Step, search

STEPS_BETWEEN_PAUSES = 1000


@dataclass(slots=True)
class Visit:
    """One land cell's part in the search. The numbers are steps."""

    cell: Cell
    parent: Cell  # the cell itself, for an island's first cell
    island: int
    marked: int  # when it was marked as seen
    recorded: int = 0  # when its offset was added to the shape
    left: int = 0  # when it came off the stack or the queue

    @property
    def is_start(self) -> bool:
        """Whether this is the first cell of its island, which the scan found."""
        return self.parent == self.cell


@dataclass(frozen=True, slots=True)
class Fill:
    """One island's part in the search."""

    started: int  # the step at which the scan found it
    filed: int  # the step at which its shape went into the set
    visits: range  # positions in `Trace.visits`


def steps_from_start(visits: Iterable[Visit]) -> dict[Cell, int]:
    """Return how many moves the search took from its island's first cell to reach each cell.

    The visits must begin with an island's first.
    """
    steps: dict[Cell, int] = {}
    for visit in visits:
        steps[visit.cell] = 0 if visit.is_start else steps[visit.parent] + 1
    return steps


class Trace:
    """The steps of one search. A method that takes a `step` answers for just after that step."""

    def __init__(self, grid: Grid, directions: Directions, algorithm: Algorithm) -> None:
        """Make an empty trace. Use `recorded` to get a full one."""
        self.grid = grid
        self.directions = directions
        self.algorithm: Algorithm = algorithm
        self.visits: list[Visit] = []
        self.visit_of: dict[Cell, Visit] = {}
        self.fills: list[Fill] = []
        # A large board takes half a million steps, so they are packed into arrays.
        self.acts = bytearray()
        self._places = array("h")  # four numbers a step: its cell, then its source
        self._sizes = array("i")  # of the stack or the queue, after each step
        self._new_peaks: list[int] = []  # the steps at which that size was the largest yet

    @classmethod
    def recorded(cls, grid: Grid, directions: Directions, algorithm: Algorithm) -> Steps[Self]:
        """Run a search over the whole grid, and return its trace."""
        trace = cls(grid, directions, algorithm)
        yield from trace._record()
        return trace

    def _record(self) -> Steps[None]:
        """Run the search, and store each step and what it does to the cells and islands."""
        # The scan takes a step for each cell, and a fill some more for each cell of land.
        land = str(self.grid).count(LAND)
        expected = self.grid.height * self.grid.width + land * (len(self.directions) + 4)
        size = started = first_visit = 0
        for now, (act, cell, source) in enumerate(
            search(self.grid, self.directions, self.algorithm)
        ):
            if act is Act.START:
                started, first_visit = now, len(self.visits)
            elif act is Act.MARK:
                self.visit_of[cell] = visit = Visit(cell, source, len(self.fills), now)
                self.visits.append(visit)
                size += 1
                if size > len(self._new_peaks):
                    self._new_peaks.append(now)
            elif act is Act.RECORD:
                self.visit_of[cell].recorded = now
            elif act is Act.LEAVE or act is Act.TAKE:
                self.visit_of[cell].left = now
                size -= 1
            elif act is Act.FILE:
                self.fills.append(Fill(started, now, range(first_visit, len(self.visits))))
            self.acts.append(act)
            self._places.extend(cell + source)
            self._sizes.append(size)
            if now % STEPS_BETWEEN_PAUSES == STEPS_BETWEEN_PAUSES - 1:
                yield min(1, now / expected)

    def __len__(self) -> int:
        """Return the number of steps in the search."""
        return len(self.acts)

    def __getitem__(self, step: int) -> Step:
        """Return the step with this number: its act, its cell and its source."""
        act = Act(self.acts[step])
        at = step % len(self) * 4
        r, c, source_r, source_c = self._places[at : at + 4]
        return Step(act, (r, c), (source_r, source_c))

    def marked_count(self, step: int) -> int:
        """Return how many cells have been marked as seen by a step."""
        return bisect_right(self.visits, step, key=attrgetter("marked"))

    def started_count(self, step: int) -> int:
        """Return how many islands have been found by a step."""
        return bisect_right(self.fills, step, key=attrgetter("started"))

    def filed_count(self, step: int) -> int:
        """Return how many islands have been finished and put in the set by a step."""
        return bisect_right(self.fills, step, key=attrgetter("filed"))

    def island_in_hand(self, step: int) -> int | None:
        """Return the number of the island being filled or filed, or None between islands."""
        island = self.started_count(step) - 1
        return island if island >= 0 and step <= self.fills[island].filed else None

    def offset_of(self, cell: Cell) -> Cell:
        """Return a land cell's offset from the first cell of its island."""
        top, left = self.visits[self.fills[self.visit_of[cell].island].visits.start].cell
        return cell[0] - top, cell[1] - left

    def offsets(self, step: int, most: int) -> list[Cell]:
        """Return the latest `most` offsets collected for the island being filled, oldest first."""
        if (island := self.island_in_hand(step)) is None:
            return []
        first = self.fills[island].visits.start
        end = bisect_right(self.visits, step, key=attrgetter("recorded"))
        latest = self.visits[max(first, end - most) : end]
        return [self.offset_of(visit.cell) for visit in latest]

    def waiting_count(self, step: int) -> int:
        """Return how many cells are on the stack, or in the queue."""
        return self._sizes[step]

    def peak(self, step: int) -> int:
        """Return the most cells that the stack or the queue has held up to a step."""
        return bisect_right(self._new_peaks, step)

    def waiting(self, step: int, most: int) -> list[Cell]:
        """Return up to `most` cells from the top of the stack, or from the front of the queue."""
        size = self.waiting_count(step)
        if self.algorithm == "bfs":
            front = self.marked_count(step) - size
            return [visit.cell for visit in self.visits[front : front + min(size, most)]]
        # The stack is the path from the working cell back to the island's first.
        cell, cells = self.working_cell(step), []
        for _ in range(min(size, most)):
            cells.append(cell)
            cell = self.visit_of[cell].parent
        return cells

    def working_cell(self, step: int) -> Cell:
        """Return the cell that the search stands on at a step."""
        act, cell, source = self[step]
        has_entered = self.algorithm == "dfs" and act in (Act.MARK, Act.RECORD)
        return cell if has_entered else source
