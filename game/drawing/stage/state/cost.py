"""The work that a search has done, counted from its trace."""

from dataclasses import dataclass

from game.core.search import Act
from game.core.trace import Trace


@dataclass(frozen=True)
class Cost:
    scanned: int
    tried: int  # neighbours
    cells: int  # on the board
    ways: int  # neighbours of a cell

    @property
    def looks(self) -> int:
        return self.scanned + self.tried

    @property
    def most_looks(self) -> int:
        """What a board of solid land takes."""
        return (1 + self.ways) * self.cells


def cost_at(trace: Trace, step: int) -> Cost:
    def count(*acts: Act) -> int:
        return sum(trace.acts.count(act, 0, step + 1) for act in acts)

    return Cost(
        scanned=count(Act.PASS, Act.START),
        tried=count(Act.OFF_BOARD, Act.WATER, Act.SEEN, Act.FIND),
        cells=trace.grid.height * trace.grid.width,
        ways=len(trace.directions),
    )
