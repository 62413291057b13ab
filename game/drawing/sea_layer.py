"""A kept picture of a board. Only the cells that change are drawn again."""

from collections.abc import Iterable
from itertools import compress, repeat
from operator import ne

import pygame

from game.core.grid import Cell, Cells, Grid
from game.drawing.camera import Camera
from game.drawing.tiles import PLAIN, SELF, DigitTiles, Look, Tiles, surroundings_in
from game.widgets.backdrop import copy_sea
from game.widgets.frame import Frame

QUICK_CELLS = 3000  # so many are always drawn at once


class SeaLayer:
    """Its tables have a row and a column for the ring of water around the board."""

    def __init__(self) -> None:
        self._grid = Grid.blank(1, 1)
        self._around: list[list[int]] = []
        self._around_for: object = None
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

    def draw(
        self, frame: Frame, camera: Camera, *, diagonals: bool, raw: bool, edged: bool
    ) -> None:
        """The sea around the board is left as it is."""
        theme, size, grid = frame.theme, camera.pixels, self._grid
        # Half of the ring holds the shallows. The rest would have dots or digits of its own.
        shown = camera.box_of((0, 0), grid.height, grid.width).inset(0 if raw else -camera.cell / 2)
        rect = frame.rect(shown.within(camera.view).within(frame.visible))
        if self._around_for != (source := (theme, grid, diagonals, edged)):
            self._around_for, self._around = source, surroundings_in(*source)
        tiles, style = self._tiles, DigitTiles if raw else Tiles
        wanted = style, size, theme, diagonals
        if not tiles or (type(tiles), tiles.size, tiles.theme, tiles.diagonals) != wanted:
            tiles = self._tiles = style(size, theme, diagonals=diagonals, sea=True)
        if self._drawn_for != (place := (tiles, rect, camera.origin, frame.surface.size)):
            self._drawn_for, self._drawn = place, {}
            if self._picture.size != rect.size:
                self._picture = pygame.Surface(rect.size)
            copy_sea(frame, self._picture, rect.topleft, self._picture.get_rect())
        self._redraw_changes(frame, camera, tiles, rect)
        frame.surface.blit(self._picture, rect)

    def _redraw_changes(
        self, frame: Frame, camera: Camera, tiles: Tiles, rect: pygame.Rect
    ) -> None:
        rows, columns = camera.in_sight(frame.visible)
        x, y, size = camera.origin[0] - rect.x, camera.origin[1] - rect.y, camera.pixels
        xs, span = [x + c * size for c in columns], slice(columns.start + 1, columns.stop + 1)
        now = {r: (self._around[r + 1][span], self._looks[r + 1][span]) for r in rows}
        stale = [r for r in rows if now[r] != self._drawn.get(r)]
        for r in frame.while_there_is_time(stale) if len(stale) * len(xs) > QUICK_CELLS else stale:
            arounds, looks, places, top = *now[r], xs, y + r * size
            before = self._drawn.get(r)
            # A see-through tile does not hide the last one, so its row starts from bare water.
            if before and before[0] == arounds and tiles.has_solid_land:
                differs = list(map(min, map(ne, before[1], looks), map(SELF.__and__, arounds)))
                arounds, looks = list(compress(arounds, differs)), list(compress(looks, differs))
                places = list(compress(xs, differs))
            elif before:
                copy_sea(frame, self._picture, rect.topleft, pygame.Rect(0, top, rect.w, size))
            self._picture.fblits(
                zip(tiles.row(arounds, looks), zip(places, repeat(top)), strict=True)
            )
            self._drawn[r] = now[r]
