"""A picture of a board that is kept between frames, so that only changes are drawn again."""

from collections.abc import Iterable
from itertools import compress, repeat

import pygame

from game.core.grid import Cell, Cells, Grid
from game.drawing.camera import Camera
from game.drawing.tiles import PLAIN, SELF, DigitTiles, Look, Tiles, surroundings_in
from game.widgets.backdrop import copy_sea
from game.widgets.frame import Frame
from game.widgets.theme import Theme

QUICK_CELLS = 3000  # this many are always drawn in one frame; more may be spread over several

Row = tuple[list[int], list[Look]]  # the surroundings and the look of each cell of a row


class SeaLayer:
    """The picture of a board's land and shallows, and the look that each cell is painted with.

    Its tables include the ring of water round the board, so cell (r, c) is at [r + 1][c + 1].
    """

    def __init__(self) -> None:
        """Start with a blank board of one cell and an empty picture, until `show` sets a board."""
        self._grid = Grid.blank(1, 1)
        self._arounds: list[list[int]] = []  # each cell's surroundings, as `tiles` defines them
        self._arounds_for: object = None  # what those were worked out from
        self._looks = self._plain_looks()
        self._tiles: Tiles | None = None
        self._picture = pygame.Surface((0, 0))
        self._picture_for: object = None  # the tiles and the place that it was drawn for
        self._drawn_rows: dict[int, Row] = {}  # what each row of the picture shows

    def _plain_looks(self) -> list[list[Look]]:
        """Return a table of looks for the board, in which no cell is painted."""
        return [[PLAIN] * (self._grid.width + 2) for _ in range(self._grid.height + 2)]

    @property
    def grid(self) -> Grid:
        """The board that is on show."""
        return self._grid

    @property
    def size(self) -> Cell:
        """The board's height and width, in cells."""
        return self._grid.height, self._grid.width

    def show(self, grid: Grid) -> None:
        """Set the board to draw, before any painting. One of another size starts unpainted."""
        old_size = self.size
        self._grid = grid
        if self.size != old_size:
            self._looks = self._plain_looks()
            self._picture_for = None

    def paint(self, cell: Cell, look: Look) -> None:
        """Give one cell a look, which it keeps until it is painted again."""
        self._looks[cell[0] + 1][cell[1] + 1] = look

    def paint_only(self, islands: Iterable[tuple[Cells, Look]]) -> None:
        """Give each of these islands its look, and make every other cell plain.

        The islands may be those of an earlier, larger board, so cells off this one are ignored.
        """
        self._looks = looks = self._plain_looks()
        height, width = self.size
        for cells, look in islands:
            for r, c in cells:
                if r < height and c < width:
                    looks[r + 1][c + 1] = look

    def draw(
        self, frame: Frame, camera: Camera, *, diagonals: bool, raw: bool, edged: bool
    ) -> None:
        """Bring the picture up to date, and draw it where the camera puts the board.

        `raw` draws 0s and 1s, and `edged` gives the water squares on the open sea. The sea round
        the board is left as it is. With `diagonals`, land that meets at a corner is bridged.
        """
        grid = self._grid
        shown = camera.box_of((0, 0), grid.height, grid.width)
        if not raw:
            # Half of the ring of water holds the shallows. The rest would show dots of its own.
            shown = shown.inset(-camera.cell / 2)
        rect = frame.rect(shown.within(camera.view).within(frame.visible))

        source = frame.theme, grid, diagonals, edged
        if self._arounds_for != source:
            self._arounds_for = source
            self._arounds = surroundings_in(*source)

        tiles = self._tiles_for(camera.pixels, frame.theme, diagonals=diagonals, raw=raw)
        place = tiles, rect, camera.origin, frame.surface.size
        if self._picture_for != place:
            self._picture_for = place
            self._drawn_rows = {}
            if self._picture.size != rect.size:
                self._picture = pygame.Surface(rect.size)
            copy_sea(frame, self._picture, rect.topleft, self._picture.get_rect())
        self._redraw_changes(frame, camera, tiles, rect)
        frame.surface.blit(self._picture, rect)

    def _tiles_for(self, size: int, theme: Theme, *, diagonals: bool, raw: bool) -> Tiles:
        """Return tiles for cells `size` pixels across: those last used, if they still suit.

        With `raw`, they are tiles of 0s and 1s.
        """
        tiles = self._tiles
        tiles_class = DigitTiles if raw else Tiles
        wanted = tiles_class, size, theme, diagonals
        if not tiles or (type(tiles), tiles.size, tiles.theme, tiles.diagonals) != wanted:
            tiles = self._tiles = tiles_class(size, theme, diagonals=diagonals, sea=True)
        return tiles

    def _redraw_changes(
        self, frame: Frame, camera: Camera, tiles: Tiles, rect: pygame.Rect
    ) -> None:
        """Redraw what has changed in the picture, which lies at `rect` on the screen.

        If a great deal has changed, some rows may be left for the next frame.
        """
        rows, columns = camera.in_sight(frame.visible)
        size = camera.pixels
        x, y = camera.origin[0] - rect.x, camera.origin[1] - rect.y
        column_lefts = [x + c * size for c in columns]
        span = slice(columns.start + 1, columns.stop + 1)
        wanted = {r: (self._arounds[r + 1][span], self._looks[r + 1][span]) for r in rows}
        stale = [r for r in rows if wanted[r] != self._drawn_rows.get(r)]
        is_long = len(stale) * len(columns) > QUICK_CELLS
        for r in frame.while_there_is_time(stale) if is_long else stale:
            arounds, looks = wanted[r]
            lefts = column_lefts
            top = y + r * size
            drawn = self._drawn_rows.get(r)
            if drawn and drawn[0] == arounds and tiles.has_solid_land:
                # The coast is the same, so only the land that has been repainted needs new tiles.
                repainted = [
                    old != new and around & SELF
                    for old, new, around in zip(drawn[1], looks, arounds, strict=True)
                ]
                arounds = list(compress(arounds, repainted))
                looks = list(compress(looks, repainted))
                lefts = list(compress(lefts, repainted))
            elif drawn:
                # A see-through tile does not hide the last one, so the row starts from bare water.
                copy_sea(frame, self._picture, rect.topleft, pygame.Rect(0, top, rect.w, size))
            corners = zip(lefts, repeat(top))
            self._picture.fblits(zip(tiles.row(arounds, looks), corners, strict=True))
            self._drawn_rows[r] = wanted[r]
