"""A lifted copy of an island, to lay on others."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from game.core.fit import turned_on_the_spot
from game.core.grid import Cell, Cells, Grid, bounds, moved
from game.core.rules import Pose
from game.core.solver import Solution


@dataclass(frozen=True)
class Ghost:
    """Sliding it changes only `slide`, so that even a vast one keeps up with the pointer."""

    island: int
    shape: Cells  # as it was lifted, or last turned
    box: tuple[int, int, int, int]  # the bounds of `shape`
    first: Cell  # of `shape`, in reading order
    slide: Cell = (0, 0)

    @classmethod
    def of(cls, island: int, shape: Cells) -> Self:
        box = top, left, _, width = bounds(shape)
        first = next((top, c) for c in range(left, left + width) if (top, c) in shape)
        return cls(island, shape, box, first)

    @property
    def cells(self) -> Cells:
        return moved(self.shape, self.slide)

    @property
    def first_cell(self) -> Cell:
        return self.first[0] + self.slide[0], self.first[1] + self.slide[1]

    def covers(self, cell: Cell) -> bool:
        return (cell[0] - self.slide[0], cell[1] - self.slide[1]) in self.shape

    def slid_to(self, slide: Cell, grid: Grid) -> "Ghost":
        """Some of it always stays over the board."""
        top, left, height, width = self.box
        down = max(1 - top - height, min(grid.height - 1 - top, slide[0]))
        right = max(1 - left - width, min(grid.width - 1 - left, slide[1]))
        return replace(self, slide=(down, right))

    def posed(self, pose: Pose) -> "Ghost":
        """Turned or mirrored on the spot."""
        turned = Ghost.of(self.island, turned_on_the_spot(self.shape, pose))
        return replace(turned, slide=self.slide)

    def target(self, truth: Solution) -> int | None:
        """The other island that it covers most of."""
        if len(truth.islands) < 2:
            return None
        (down, right), island_at = self.slide, truth.island_at.get
        covered = Counter([island_at((r + down, c + right), self.island) for r, c in self.shape])
        del covered[self.island]
        return max(sorted(covered), key=covered.__getitem__, default=None)
