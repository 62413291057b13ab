"""A kept picture of a board. Only the cells that change are drawn again."""

from collections.abc import Iterable
from itertools import compress, repeat
from operator import ne

import pygame

from game.core.grid import Cell, Cells, Grid
from game.ui.frame import Frame
from game.views.camera import Camera
from game.views.tiles import PLAIN, DigitTiles, Look, Tiles, surroundings

QUICK_CELLS = 3000  # so many are always drawn at once


class SeaLayer:
    """Its tables have a row and a column for the ring of water around the board."""

    def __init__(self) -> None:
        self._grid = Grid.blank(1, 1)
        self._around = surroundings(self._grid)
        self._looks = self._plain_looks()
        self._tiles: Tiles | None = None
        self._picture = pygame.Surface((0, 0))
        self._drawn_for: object = None
        self._drawn: dict[int, tuple[list[int], list[Look]]] = {}  # what each row of it shows

    def _plain_looks(self) -> list[list[Look]]:
        return [[PLAIN] * (self._grid.width + 2) for _ in range(self._grid.height + 2)]

    @property
    def size(self) -> Cell:
        return self._grid.height, self._grid.width

    def show(self, grid: Grid) -> None:
        """Call before painting. A board of another size starts plain."""
        old, self._grid = self._grid, grid
        if old != grid:
            self._around = surroundings(grid)
        if (old.height, old.width) != (grid.height, grid.width):
            self._looks, self._drawn_for = self._plain_looks(), None

    def paint(self, cell: Cell, look: Look) -> None:
        self._looks[cell[0] + 1][cell[1] + 1] = look

    def paint_only(self, islands: Iterable[tuple[Cells, Look]]) -> None:
        """Paint these islands, and make all else plain. They may be those of an earlier board."""
        self._looks = looks = self._plain_looks()
        height, width = self._grid.height, self._grid.width
        for cells, look in islands:
            for r, c in cells:
                if r < height and c < width:
                    looks[r + 1][c + 1] = look

    def draw(self, frame: Frame, camera: Camera, *, diagonals: bool, raw: bool) -> None:
        theme, size, rect = (
            frame.theme,
            camera.pixels,
            frame.rect(camera.view.within(frame.visible)),
        )
        tiles, style = self._tiles, DigitTiles if raw else Tiles
        wanted = style, size, theme, diagonals
        if not tiles or (type(tiles), tiles.size, tiles.theme, tiles.diagonals) != wanted:
            tiles = self._tiles = style(size, theme, diagonals=diagonals, sea=True)
        if self._drawn_for != (tiles, rect, camera.origin):
            self._drawn_for, self._drawn = (tiles, rect, camera.origin), {}
            if self._picture.size != rect.size:
                self._picture = pygame.Surface(rect.size)
            self._picture.fill(theme.sea)
        if self._redraw_changes(frame, camera, tiles, rect):
            self._trim_ring(frame, camera, rect, 0 if raw else 0.5)
        # Filling open sea is quicker than copying it, and a square board leaves much of that.
        view, land = (
            camera.view.within(frame.visible),
            camera.box_of((0, -1), 1, self._grid.width + 2),
        )
        frame.fill(view.take_left(max(0, land.x - view.x)), theme.sea)
        frame.fill(view.take_right(max(0, view.right - land.right)), theme.sea)
        middle = frame.rect(view)
        frame.surface.blit(self._picture, middle, middle.move(-rect.x, -rect.y))

    def _redraw_changes(
        self, frame: Frame, camera: Camera, tiles: Tiles, rect: pygame.Rect
    ) -> bool:
        """Whether there were any."""
        rows, columns = camera.in_sight(frame.visible)
        x, y, size = camera.origin[0] - rect.x, camera.origin[1] - rect.y, camera.pixels
        xs, span = [x + c * size for c in columns], slice(columns.start + 1, columns.stop + 1)
        now = {r: (self._around[r + 1][span], self._looks[r + 1][span]) for r in rows}
        stale = [r for r in rows if now[r] != self._drawn.get(r)]
        for r in frame.while_there_is_time(stale) if len(stale) * len(xs) > QUICK_CELLS else stale:
            arounds, looks, places = *now[r], xs
            if before := self._drawn.get(r):
                differs = list(map(ne, zip(*before, strict=True), zip(*now[r], strict=True)))
                arounds, looks = list(compress(arounds, differs)), list(compress(looks, differs))
                places = list(compress(xs, differs))
            self._picture.fblits(
                zip(tiles.row(arounds, looks), zip(places, repeat(y + r * size)), strict=True)
            )
            self._drawn[r] = now[r]
        return bool(stale)

    def _trim_ring(self, frame: Frame, camera: Camera, rect: pygame.Rect, kept: float) -> None:
        """The ring of water has dots or digits that are not the board's. `kept` is in cells."""
        board = camera.box_of((0, 0), self._grid.height, self._grid.width)
        inner = frame.rect(board.inset(-camera.cell * kept)).move(-rect.x, -rect.y)
        outer = inner.inflate(2 * camera.pixels + 4, 2 * camera.pixels + 4)
        for edge in (
            (outer.x, outer.y, outer.w, inner.y - outer.y),
            (outer.x, inner.bottom, outer.w, outer.bottom - inner.bottom),
            (outer.x, outer.y, inner.x - outer.x, outer.h),
            (inner.right, outer.y, outer.right - inner.right, outer.h),
        ):
            self._picture.fill(frame.theme.sea, self._picture.get_rect().clip(edge))
