"""The board of Write it, on which water can light up too, and so can a place off the board."""

from collections.abc import Iterable, Sequence
from functools import partial

from game.core.grid import Cell, Cells, Grid, bounds
from game.core.rules import SLIDE_ONLY
from game.core.words import bare_pair
from game.drawing.camera import LARGEST_CELL, OPEN_SHORE
from game.drawing.run_board import CLAIMED, MARKED, RunBoard, size_of_numbers
from game.judge.recording import Claim
from game.widgets.box import Box
from game.widgets.easing import clamp
from game.widgets.frame import Frame
from game.widgets.theme import GOLD, INK, Colour, Style

FARTHEST_OFF = 2  # cells; a place that is further off the board is drawn this far off
SMALLEST_NAMED_CELL = 24  # design units; a smaller cell has no room for "r,c"
MARGIN = 10  # design units, across and down, that the board keeps clear besides its shore


class SceneBoard:
    """One board, with room round it for the places off it that some code points at."""

    def __init__(
        self, grid: Grid, pointed_at: Iterable[Cell] = (), *, shows_water: bool = False
    ) -> None:
        """Prepare to draw a grid, and any of the places `pointed_at`.

        If it `shows_water`, every cell is named, so that the board's own water stands out.
        """
        self.view = RunBoard("board")
        self._grid = grid
        corners = (0, 0), (grid.height - 1, grid.width - 1)
        self._bounds = bounds([*corners, *map(self._place_of, pointed_at)])
        self._has_places_off = self._bounds != bounds(corners)
        self._shows_water = shows_water

    def _place_of(self, cell: Cell) -> Cell:
        """Return where to draw a cell: where it is, unless that is far off the board."""
        r = clamp(cell[0], -FARTHEST_OFF, self._grid.height - 1 + FARTHEST_OFF)
        c = clamp(cell[1], -FARTHEST_OFF, self._grid.width - 1 + FARTHEST_OFF)
        return int(r), int(c)

    def _cell_side_in(self, box: Box) -> float:
        """Return about how large a cell can be, if the grid and the places off it share a box."""
        _, _, height, width = self._bounds
        across = (box.w - MARGIN) / (width + 2 * OPEN_SHORE)
        down = (box.h - MARGIN) / (height + 2 * OPEN_SHORE)
        return min(across, down, LARGEST_CELL)

    def _box_for_grid(self, box: Box) -> Box:
        """Return the part of a box that the grid may fill, leaving room for the places off it."""
        top, left, height, width = self._bounds
        side = self._cell_side_in(box)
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
        # Places off the board would cover the numbers, so every cell is then named instead.
        wants_names = self._has_places_off or self._shows_water
        names_all = wants_names and self._cell_side_in(box) > SMALLEST_NAMED_CELL
        numbers = 0 if names_all else size_of_numbers(box, grid, has_keys=bool(final_claims))
        with view.drawn(
            frame,
            self._box_for_grid(box),
            grid,
            SLIDE_ONLY,
            numbers=numbers,
            zooms=False,
            edged=True,
            paint=paint,
        ):
            for cell in grid.cells() if names_all else {*view.stage_of, *crossed}:
                if cell in grid:
                    self._draw_cell(frame, cell)
            view.key_letters(frame, claims, final_claims)
        with frame.clipped(box):
            for place in {*marked, *crossed, ringed}:
                if place and place not in grid:
                    self._draw_place_off_board(frame, place)
            if ringed:
                view.ring(frame, self._place_of(ringed), frame.theme.cursor)
            for r, c in map(self._place_of, crossed):
                view.mark(frame, (r - 0.32, c + 0.32), size=0.17)

    def _draw_cell(self, frame: Frame, cell: Cell) -> None:
        """Name a cell, unless it has a key. Water has no turf to paint, so it gets a square."""
        theme, stage = frame.theme, self.view.stage_of.get(cell)
        if stage == CLAIMED:
            return
        square, ink = self.view.camera.box_of(cell), INK
        if not self._grid.is_land(cell):
            face = GOLD if stage == MARKED else theme.visited
            if stage is None:
                face, ink = theme.shallows, theme.text
            frame.panel(square.inset(square.w / 14), face, square.w / 8)
        elif stage is None:  # the scenery would be in the way of the name
            frame.panel(square.inset(square.w / 6), theme.turf, square.w / 8)
        self._name(frame, cell, ink)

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
