"""A lifted copy of an island, to lay on others."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from game.core.fit import turned_on_the_spot
from game.core.grid import Cell, Cells, Grid, bounds, moved
from game.core.rules import Pose
from game.core.solver import Solution


@dataclass(frozen=True)
class Ghost:
    island: int
    shape: Cells  # as it was lifted, or last turned
    slide: Cell = (0, 0)

    @cached_property
    def cells(self) -> Cells:
        return moved(self.shape, self.slide)

    def slid_to(self, slide: Cell, grid: Grid) -> "Ghost":
        """Some of it always stays over the board."""
        top, left, height, width = bounds(self.shape)
        down = max(1 - top - height, min(grid.height - 1 - top, slide[0]))
        right = max(1 - left - width, min(grid.width - 1 - left, slide[1]))
        return replace(self, slide=(down, right))

    def posed(self, pose: Pose) -> "Ghost":
        return Ghost(self.island, turned_on_the_spot(self.cells, pose))

    def target(self, truth: Solution) -> int | None:
        """The other island that it covers most of."""
        covered = Counter(map(truth.island_at.get, self.cells))
        others = sorted(
            island for island in covered if island is not None and island != self.island
        )
        return max(others, key=covered.__getitem__, default=None)
