"""The board of Write it, on which water can light up too, and so can a place off the board."""

from collections.abc import Iterable, Sequence
from functools import partial

from game.core.grid import Cell, Cells, Grid, bounds
from game.core.rules import SLIDE_ONLY
from game.core.words import bare_pair
from game.drawing.camera import LARGEST_CELL, OPEN_SHORE
from game.drawing.run_board import CLAIMED, MARKED, RunBoard
from game.judge.recording import Claim
from game.widgets.box import Box
from game.widgets.easing import clamp
from game.widgets.frame import Frame
from game.widgets.theme import INK, WHITE, Colour, Style

FARTHEST_OFF = 2  # cells; a place that is further off the board is drawn this far off
SMALLEST_NAMED_CELL = 28  # design units; a smaller cell has no room for "r,c"
NUMBERS_SIZE = 14  # of the type that numbers the rows and columns
NUMBERS_ROOM = 26  # about what those numbers and a margin take, across and down


class SceneBoard:
    """One board, with room round it for the places off it that some code points at."""

    def __init__(self, grid: Grid, pointed_at: Iterable[Cell] = ()) -> None:
        """Prepare to draw a grid, and any of the places `pointed_at`."""
        self.view = RunBoard("board")
        self._grid = grid
        corners = (0, 0), (grid.height - 1, grid.width - 1)
        self._bounds = bounds([*corners, *map(self._place_of, pointed_at)])

    def _place_of(self, cell: Cell) -> Cell:
        """Return where to draw a cell: where it is, unless that is far off the board."""
        r = clamp(cell[0], -FARTHEST_OFF, self._grid.height - 1 + FARTHEST_OFF)
        c = clamp(cell[1], -FARTHEST_OFF, self._grid.width - 1 + FARTHEST_OFF)
        return int(r), int(c)

    def _box_for_grid(self, box: Box) -> Box:
        """Return the part of a box that the grid may fill, leaving room for the places off it."""
        top, left, height, width = self._bounds
        across = (box.w - NUMBERS_ROOM) / (width + 2 * OPEN_SHORE)
        down = (box.h - NUMBERS_ROOM) / (height + 2 * OPEN_SHORE)
        side = min(across, down, LARGEST_CELL)
        return Box(
            box.x - left * side,
            box.y - top * side,
            box.w - (width - self._grid.width) * side,
            box.h - (height - self._grid.height) * side,
        )

    def draw(
        self,
        frame: Frame,
        box: Box,
        *,
        reached: Sequence[Cell] = (),
        marked: Sequence[Cell] = (),
        claims: Sequence[Claim] = (),
        final_claims: int = 0,
        ringed: Cell | None = None,
        crossed: Cells = frozenset(),
    ) -> None:
        """Draw the board as far as some code has got, with a ring on one cell and crosses on some.

        `final_claims` is how many claims there will be in the end.
        """
        view, grid = self.view, self._grid
        paint = partial(view.paint_run, frame.theme, reached, marked, claims)
        with view.drawn(
            frame,
            self._box_for_grid(box),
            grid,
            SLIDE_ONLY,
            numbers=NUMBERS_SIZE,
            zooms=False,
            edged=True,
            paint=paint,
        ):
            for cell, stage in view.stage_of.items():
                if stage != CLAIMED:
                    self._draw_lit_cell(frame, cell, is_marked=stage == MARKED)
            view.key_letters(frame, claims, final_claims)
        with frame.clipped(box):
            for cell in (*marked, *crossed, ringed):
                if cell and cell not in grid:
                    self._draw_place_off_board(frame, cell)
            if ringed:
                view.ring(frame, self._place_of(ringed), frame.theme.cursor)
            for r, c in map(self._place_of, crossed):
                view.mark(frame, (r - 0.32, c + 0.32), size=0.17)

    def _draw_lit_cell(self, frame: Frame, cell: Cell, *, is_marked: bool) -> None:
        """Name a cell that is lit. Water has no turf to paint, so it first gets a disc."""
        theme, camera = frame.theme, self.view.camera
        if not self._grid.is_land(cell):
            centre = camera.box_of(cell).centre
            frame.disc(centre, camera.cell * 0.42, theme.visited)
            if is_marked:
                frame.disc(centre, camera.cell * 0.42 - 1.5, theme.active)
        self._name(frame, cell, WHITE if is_marked else INK)

    def _draw_place_off_board(self, frame: Frame, cell: Cell) -> None:
        """Draw an empty square where a cell would be, if the board went so far."""
        square = self.view.camera.box_of(self._place_of(cell)).inset(1.5)
        frame.panel(square, radius=square.w / 4)
        frame.outline(square, frame.theme.bad, square.w / 4, 1)
        self._name(frame, cell, frame.theme.bad)

    def _name(self, frame: Frame, cell: Cell, colour: Colour) -> None:
        """Write a cell's row and column on it, if there is room."""
        camera = self.view.camera
        if camera.cell >= SMALLEST_NAMED_CELL:
            style = Style("bold", round(clamp(camera.cell * 0.3, 12, 22)))
            frame.text(
                bare_pair(cell), camera.box_of(self._place_of(cell)), style, colour, "centre"
            )
