"""A kept picture of a board. Only the cells that change are drawn again."""

from collections.abc import Mapping

import pygame

from game.core.grid import LAND, WATER, Cell, Grid
from game.ui.canvas import Canvas
from game.views.camera import Camera
from game.views.tiles import BIT, SELF, Look, Tiles


class SeaLayer:
    def __init__(self) -> None:
        self._grid = Grid.blank(1, 1)
        self._around = _surroundings_of(self._grid)
        self._looks: dict[Cell, Look] = {}
        self._stale: set[Cell] = set()
        self._tiles: Tiles | None = None
        self._picture = pygame.Surface((0, 0))
        self._drawn_for: object = None

    def paint(self, cell: Cell, look: Look | None) -> None:
        """None is plain turf."""
        if self._looks.get(cell) != look:
            self._stale.add(cell)
            if look:
                self._looks[cell] = look
            else:
                del self._looks[cell]

    def paint_only(self, looks: Mapping[Cell, Look]) -> None:
        """Paint these cells, and make all others plain."""
        if looks != self._looks:
            self._stale.update(cell for cell, _ in looks.items() ^ self._looks.items())
            self._looks = dict(looks)

    def show(self, grid: Grid) -> None:
        old, self._grid = self._grid, grid
        if (old.height, old.width) != (grid.height, grid.width):
            self._around, self._drawn_for = _surroundings_of(grid), None
        elif old is not grid:
            for r, (before, after) in enumerate(zip(old.rows, grid.rows, strict=True)):
                if before != after:
                    for c in (c for c in range(grid.width) if before[c] != after[c]):
                        self._flip(r, c)

    def _flip(self, r: int, c: int) -> None:
        for (dr, dc), bit in BIT.items():
            self._around[r - dr + 1][c - dc + 1] ^= bit
            self._stale.add((r - dr, c - dc))

    def draw(self, canvas: Canvas, camera: Camera, *, diagonals: bool) -> None:
        theme, size, rect = canvas.theme, camera.pixels, canvas.rect(camera.view)
        tiles = self._tiles
        if not tiles or (tiles.size, tiles.theme, tiles.diagonals) != (size, theme, diagonals):
            tiles = self._tiles = Tiles(size, theme, diagonals=diagonals, sea=True)
        rows, columns = camera.in_sight()
        if self._drawn_for == (tiles, rect, camera.origin):
            cells = [(r, c) for r, c in self._stale if r in rows and c in columns]
        else:
            self._drawn_for = tiles, rect, camera.origin
            if self._picture.size != rect.size:
                self._picture = pygame.Surface(rect.size)
            self._picture.fill(theme.sea)
            cells = [(r, c) for r in rows for c in columns]
        self._stale.clear()
        x, y = camera.origin[0] - rect.x, camera.origin[1] - rect.y
        plain, looks, blits = Look(theme.turf), self._looks, []
        for r, c in cells:
            around = self._around[r + 1][c + 1]
            look = looks.get((r, c), plain) if around & SELF else None
            blits.append((tiles.tile(around, look), (x + c * size, y + r * size)))
        self._picture.fblits(blits)
        if any(r < 0 or c < 0 or r == self._grid.height or c == self._grid.width for r, c in cells):
            self._trim_dots(canvas, camera, rect)
        # Filling open sea is quicker than copying it, and a square board leaves much of that.
        view, land = camera.view.inset(), camera.box_of((0, -1), 1, self._grid.width + 2)
        canvas.fill(view.take_left(max(0, land.x - view.x)), theme.sea)
        canvas.fill(view.take_right(max(0, view.right - land.right)), theme.sea)
        middle = canvas.rect(view)
        canvas.surface.blit(self._picture, middle, middle.move(-rect.x, -rect.y))

    def _trim_dots(self, canvas: Canvas, camera: Camera, rect: pygame.Rect) -> None:
        """The ring of water around the board ends in dots of its own, which are not the board's."""
        board = camera.box_of((0, 0), self._grid.height, self._grid.width)
        inner = canvas.rect(board.inset(-camera.cell / 2)).move(-rect.x, -rect.y)
        outer = inner.inflate(camera.pixels + 4, camera.pixels + 4)
        for edge in (
            (outer.x, outer.y, outer.w, inner.y - outer.y),
            (outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
            (outer.x, outer.y, inner.x - outer.x, outer.h),
            (inner.right, outer.y, outer.right - inner.right, outer.h),
        ):
            self._picture.fill(canvas.theme.sea, self._picture.get_rect().clip(edge))


def _surroundings_of(grid: Grid) -> list[list[int]]:
    """Every cell's nine bits, for the board and one ring of water around it."""
    sea = [WATER * (grid.width + 2)] * 2
    rows = [*sea, *(row + 2 * WATER for row in grid.rows), *sea]
    found = []
    for lines in zip(rows, rows[1:], rows[2:], strict=False):
        around, row = 0, []
        for above, level, below in zip(*lines, strict=True):
            # Moving right, the oldest column of three drops out and a new one comes in.
            around = (
                around >> 3 | (above == LAND) << 6 | (level == LAND) << 7 | (below == LAND) << 8
            )
            row.append(around)
        found.append(row)
    return found
