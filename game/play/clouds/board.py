"""The board of a Clouds round: the marks under thinned cloud, and the search that tests them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial

from game.core.grid import Cell, Cells, Grid
from game.core.rules import SLIDE_ONLY
from game.drawing.board import CROSS_COLOUR, BoardView, CellPressHandler, halo_colour
from game.drawing.clouds import draw_clouds, draw_numbers, places_to_write, write_number
from game.drawing.tiles import BIT, SELF, Look
from game.puzzles.clouds.rules import LAND_MARK, WATER_MARK, Clues, Found, Marks, land_in
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import GOLD, INK, WHITE, Theme, rgb

PENCIL = rgb(0x0A2380)


@lru_cache(maxsize=2)
def _with_land(grid: Grid, filling: Cells) -> Grid:
    """Return a board with some cells made land. The same board is not made afresh each frame."""
    return grid.painted(filling, land=True)


class CloudsBoard:
    """Draws a clouded board. It is given only the clues, so it cannot show what is hidden."""

    def __init__(self, clues: Clues, board: BoardView) -> None:
        """Set up the drawing of some clues on a screen's view of the board."""
        self._clues = clues
        self._board = board
        self._painted_for: object = None

    @contextmanager
    def drawn(
        self,
        frame: Frame,
        box: Box,
        marks: Marks,
        found: Sequence[Found],
        press: CellPressHandler | None,
    ) -> Iterator[None]:
        """Draw the board with some marks, round a block that may draw more on it.

        `found` is what a search of the marked land has numbered so far.
        """
        board, clues = self._board, self._clues
        grid = _with_land(clues.grid, land_in(marks))
        paint = partial(self._paint, frame.theme, grid, found)
        with board.drawn(frame, box, grid, SLIDE_ONLY, press=press, paint=paint):
            draw_clouds(frame, board, clues.task.hidden, marks)
            self._draw_waves(frame, marks)
            notes = {cell: mark for cell, mark in marks.items() if mark > LAND_MARK}
            notes |= {step.cell: step.number for step in found if step.cell in marks}
            self._draw_notes(frame, notes)
            draw_numbers(frame, board, clues.numbers)
            yield

    def _paint(self, theme: Theme, grid: Grid, found: Sequence[Found]) -> None:
        """Paint the path of the search on what it has found. The other land loses its scenery."""
        if self._painted_for == (wanted := (theme, grid, len(found), self._board.is_raw)):
            return
        self._painted_for = wanted
        links: defaultdict[Cell, int] = defaultdict(int)
        for (row, column), _, source in found:
            down, right = row - source[0], column - source[1]
            links[source] |= BIT[down, right]
            links[row, column] |= BIT[-down, -right]
        layer = self._board.layer
        layer.paint_only([(frozenset(grid.land()), Look(theme.turf))])
        for cell, ways in links.items():
            # A blank label keeps the path clear of the number, but would hide a digit.
            label = "" if self._board.is_raw else " "
            layer.paint(cell, Look(theme.visited, ways & ~SELF, label))  # a 1 is its own source

    def _draw_waves(self, frame: Frame, marks: Marks) -> None:
        """Draw waves in each cell that is pencilled as water."""
        water = {cell for cell, mark in marks.items() if mark == WATER_MARK}
        ink = WHITE if frame.theme.is_dark else PENCIL
        for _, centre, radius in places_to_write(frame, self._board, water):
            frame.icon("waves", centre, 1.5 * radius, ink)

    def _draw_notes(self, frame: Frame, notes: Mapping[Cell, int]) -> None:
        """Write pencilled numbers straight on the land, in blue, unlike the given ones."""
        for cell, centre, radius in places_to_write(frame, self._board, notes):
            write_number(frame, centre, radius, notes[cell], PENCIL)

    def ring_cells(self, frame: Frame, cells: Cells) -> None:
        """Draw a ring well inside each of some cells, clear of the cursor."""
        for cell in cells:
            box = self._board.camera.box_of(cell)
            self._board.ring_box(frame, box.inset(box.w * 0.13), halo_colour(frame.theme))

    def ring_numbers(self, frame: Frame, cells: Cells) -> None:
        """Draw a gold ring round the number in each of some cells."""
        for _, centre, radius in places_to_write(frame, self._board, cells):
            width = max(2.5, radius / 4)
            ring = Box.around(centre, 2 * radius, 2 * radius).inset(-width)
            frame.outline(ring.inset(-1.5), INK, ring.w, width + 2.5)
            frame.outline(ring, GOLD, ring.w, width)

    def draw_crosses(self, frame: Frame, cells: Cells) -> None:
        """Outline some cells in red, and put a cross on the corner of each, clear of its number."""
        self._board.outline(frame, cells, CROSS_COLOUR)
        for (row, column), _, _ in places_to_write(frame, self._board, cells):
            self._board.mark(frame, (row - 0.3, column + 0.3), size=0.17)

    def draw_disagreement(self, frame: Frame, step: Found) -> None:
        """Ring a visible cell, and put on its corner the other number that the search gave it."""
        (row, column), camera = step.cell, self._board.camera
        self._board.ring(frame, step.cell, frame.theme.cursor)
        centre = camera.box_of((row - 0.38, column + 0.42)).centre
        radius = max(10, camera.cell * 0.23)
        frame.disc(centre, radius + 1.5, WHITE)
        frame.disc(centre, radius, CROSS_COLOUR)
        write_number(frame, centre, radius * 0.9, step.number, WHITE)
