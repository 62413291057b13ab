"""Resizing a grid, and moving one island about on it. Nothing changes in place."""

from dataclasses import dataclass, replace
from itertools import product

from game.core.fit import turned_on_the_spot
from game.core.grid import WATER, Cell, Cells, Grid, bounds, moved
from game.core.jobs import Steps
from game.core.level import Level
from game.core.rules import SLIDE_ONLY, Pose
from game.core.solver import find_islands

SLIDES_A_STEP = 500  # how many places are tried between two pauses of the search for open water


def rectangle_cells(corner: Cell, opposite: Cell, grid: Grid) -> list[Cell]:
    """Return the grid's cells in the rectangle between two corners, in reading order."""
    top, left, height, width = bounds((corner, opposite))
    rows = range(max(0, top), min(grid.height, top + height))
    columns = range(max(0, left), min(grid.width, left + width))
    return list(product(rows, columns))


def resized(grid: Grid, height: int, width: int, anchor: tuple[float, float] = (0, 0)) -> Grid:
    """Return the grid at another size, without any land that does not fit.

    The anchor is the point that stays put: (0, 0) is the top left, (0.5, 0.5) the middle, and
    (1, 1) the bottom right.
    """
    by = shift_of(grid, height, width, anchor)
    return Grid.blank(height, width).painted(moved(grid.land(), by), land=True)


def shift_of(grid: Grid, height: int, width: int, anchor: tuple[float, float]) -> Cell:
    """Return how many rows and columns the land moves when a grid is resized about `anchor`."""
    return int((height - grid.height) * anchor[0]), int((width - grid.width) * anchor[1])


@dataclass(frozen=True)
class Piece:
    """An island that has been picked up. It harms nothing that it passes over."""

    cells: Cells
    under: Grid  # the board without it
    cloud: Cells = frozenset()  # the hidden cells that go wherever it goes
    other_clouds: Cells = frozenset()  # the hidden cells that stay

    @classmethod
    def lifted(cls, island: Cells, level: Level) -> "Piece":
        """Return one of a level's islands, with each cloud that covers it and no other land."""
        under, hidden = level.grid.painted(island, land=False), level.task.hidden
        sky = Grid.blank(under.height, under.width).painted(hidden, land=True)
        own = [
            cloud
            for cloud in (find_islands(sky, SLIDE_ONLY) if hidden else ())
            if cloud & island and not any(map(under.is_land, cloud))
        ]
        return cls(island, under, frozenset().union(*own), hidden.difference(*own))

    @property
    def grid(self) -> Grid:
        """The board with this island on it."""
        return self.under.painted(self.cells, land=True)

    def slid(self, by: Cell) -> "Piece":
        """Return the piece moved `by` some rows and columns, stopping at the board's edge."""
        top, left, height, width = bounds(self.cells)
        down = max(-top, min(self.under.height - height - top, by[0]))
        right = max(-left, min(self.under.width - width - left, by[1]))
        if not (down or right):
            return self
        by = down, right
        return replace(self, cells=moved(self.cells, by), cloud=moved(self.cloud, by))

    def posed(self, pose: Pose) -> "Piece | None":
        """Return the piece turned or mirrored on the spot, or None if the board is too small."""
        cells = turned_on_the_spot(self.cells, pose)
        _, _, height, width = bounds(cells)
        if height > self.under.height or width > self.under.width:
            return None
        cloud = self._cloud_posed(pose, cells) if self.cloud else self.cloud
        return replace(self, cells=cells, cloud=cloud).slid((0, 0))  # to bring back any overhang

    def _cloud_posed(self, pose: Pose, cells: Cells) -> Cells:
        """Return where the cloud lies once the island has been posed, and lies on `cells`."""
        (row, column), (to_row, to_column) = min(map(pose.apply, self.cells)), min(cells)
        return moved(map(pose.apply, self.cloud), (to_row - row, to_column - column))

    def twin(self) -> "Piece":
        """Return a copy of the piece, lying exactly on the original."""
        return replace(self, under=self.grid, other_clouds=self.other_clouds | self.cloud)

    def in_open_water(self) -> Steps["Piece | None"]:
        """Return the piece moved to the nearest place where it touches no land, or else None."""
        top, left, height, width = bounds(self.cells)
        # With a board as one integer, sliding is a shift, and testing for overlap is one `&`.
        bits_in_row = self.under.width + 1
        open_sea = Grid.blank(self.under.height, self.under.width)
        piece = _as_bits(open_sea.painted(self.cells, land=True))
        taken = _as_bits(self.under)
        for step in (1, bits_in_row):  # add the water that touches land, by an edge or a corner
            taken |= taken << step | taken >> step
        yield 0
        # Of two places as near, the one to the right or below reads as "next".
        slides = sorted(
            (dr * dr + dc * dc, -dc, -dr)
            for dr in range(-top, self.under.height - height - top + 1)
            for dc in range(-left, self.under.width - width - left + 1)
        )
        for tried, (_, leftwards, upwards) in enumerate(slides):
            if tried % SLIDES_A_STEP == 0:
                yield tried / len(slides)
            shift = upwards * bits_in_row + leftwards
            shifted = piece >> shift if shift > 0 else piece << -shift
            if not taken & shifted:
                return self.slid((-upwards, -leftwards))
        return None


def _as_bits(grid: Grid) -> int:
    """Return a grid as an integer with one bit for each cell, which is set for land.

    The top left cell is the lowest bit, and one bit of water separates each row from the next.
    """
    return int(WATER.join(grid.rows)[::-1], 2)
