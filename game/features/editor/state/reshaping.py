"""What the editor can do to a grid. Each function returns a new one."""

from dataclasses import dataclass, replace
from itertools import product

from game.core.fit import turned_on_the_spot
from game.core.grid import WATER, Cell, Cells, Grid, bounds, moved
from game.core.jobs import Steps
from game.core.rules import Pose

SLIDES_A_STEP = 500


def block(corner: Cell, opposite: Cell, grid: Grid) -> list[Cell]:
    """The grid's cells in the rectangle between two corners."""
    top, left, height, width = bounds((corner, opposite))
    rows = range(max(0, top), min(grid.height, top + height))
    return list(product(rows, range(max(0, left), min(grid.width, left + width))))


def resized(grid: Grid, height: int, width: int, anchor: tuple[float, float] = (0, 0)) -> Grid:
    """The anchor stays put: (0, 0) is the top left, (0.5, 0.5) the middle, (1, 1) the far end."""
    by = shift_of(grid, height, width, anchor)
    return Grid.blank(height, width).painted(moved(grid.land(), by), land=True)


def shift_of(grid: Grid, height: int, width: int, anchor: tuple[float, float]) -> Cell:
    """How far resizing moves the land."""
    return int((height - grid.height) * anchor[0]), int((width - grid.width) * anchor[1])


def trimmed(grid: Grid) -> Grid:
    """Without the empty rows and columns around the land."""
    if not (land := grid.land()):
        return grid
    top, left, height, width = bounds(land)
    return Grid(tuple(row[left : left + width] for row in grid.rows[top : top + height]))


@dataclass(frozen=True)
class Piece:
    """An island that has been picked up. It harms nothing that it passes over."""

    cells: Cells
    under: Grid  # the board without it

    @property
    def grid(self) -> Grid:
        return self.under.painted(self.cells, land=True)

    def slid(self, by: Cell) -> "Piece":
        """It stops at the edge, so that none of it is cut off."""
        top, left, height, width = bounds(self.cells)
        down = max(-top, min(self.under.height - height - top, by[0]))
        right = max(-left, min(self.under.width - width - left, by[1]))
        return replace(self, cells=moved(self.cells, (down, right))) if down or right else self

    def posed(self, pose: Pose) -> "Piece | None":
        """Turned or mirrored on the spot, or None if the board is too small for that."""
        cells = turned_on_the_spot(self.cells, pose)
        _, _, height, width = bounds(cells)
        fits = height <= self.under.height and width <= self.under.width
        return replace(self, cells=cells).slid((0, 0)) if fits else None

    def twin(self) -> "Piece":
        """A copy, lying exactly on the original."""
        return Piece(self.cells, self.grid)

    def in_open_water(self) -> Steps["Piece | None"]:
        """Slid to the nearest place where it touches no land, if there is one."""
        top, left, height, width = bounds(self.cells)
        stride, alone = self.under.width + 1, Grid.blank(self.under.height, self.under.width)
        taken, piece = _bits(self.under), _bits(alone.painted(self.cells, land=True))
        for step in (1, stride):  # the water that touches land, by an edge or a corner
            taken |= taken << step | taken >> step
        yield 0
        # Of two places as near, the one to the right or below reads as "next".
        slides = sorted(
            (dr * dr + dc * dc, -dc, -dr)
            for dr in range(-top, self.under.height - height - top + 1)
            for dc in range(-left, self.under.width - width - left + 1)
        )
        for tried, (_, leftwards, up) in enumerate(slides):
            if tried % SLIDES_A_STEP == 0:
                yield tried / len(slides)
            back = up * stride + leftwards
            if not taken & (piece >> back if back > 0 else piece << -back):
                return self.slid((-up, -leftwards))
        return None


def _bits(grid: Grid) -> int:
    """A bit for each cell, with one of water between rows."""
    return int(WATER.join(grid.rows)[::-1], 2)
