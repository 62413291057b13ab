"""The board of a Trace level: the search as far as the player has taken it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from game.core.grid import Cells, Grid
from game.core.replay.schedule import Moment
from game.core.solver import NO_ISLANDS
from game.core.words import bare_pair
from game.drawing.board import BoardView, Pressed
from game.drawing.search_view import SearchView, offset_once_found
from game.drawing.tiles import Look
from game.puzzles.generating.growth import with_shore
from game.puzzles.trace.round import TraceRound
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.theme import Style, mix

SMALLEST_MARKED_FOG = 24  # design units in a cell
WORKING_CELL = 40  # a large board opens zoomed in to about this


class TraceBoard:
    def __init__(self, played: TraceRound, board: BoardView) -> None:
        self._round, self._board = played, board
        self._search = SearchView(board)
        self._painted: int | None = None  # the clicks that are on show, without aids
        self._followed: int | None = None

    @property
    def in_sight(self) -> Cells | None:
        """In fog: the found cells, their neighbours and, once an island is done, the next start."""
        played = self._round
        if not played.task.fog or not played.route:
            return None
        start = [played.route[played.clicks.now + 1].cell] if played.is_between_islands else []
        return with_shore(frozenset(played.found), played.level.rules).union(start)

    @contextmanager
    def drawn(self, frame: Frame, box: Box, step: int, press: Pressed) -> Iterator[None]:
        """With aids, `step` may lag behind the player, while the search backs up."""
        played, board, in_sight = self._round, self._board, self.in_sight
        moment = Moment(played.trace, step, 1, 0, range(0))

        def paint() -> None:
            if played.task.aids:
                self._search.paint(frame, moment, NO_ISLANDS, offset_once_found)
            else:
                self._paint_found(frame)

        grid = _visible_part(played.level.grid, in_sight)
        with board.drawn(frame, box, grid, played.level.rules, press=press, paint=paint):
            if in_sight is not None:
                self._draw_fog(frame, in_sight)
            if played.task.aids and played.route:
                board.ring(frame, played.trace.working_cell(step), frame.theme.cursor)
            yield
        self._follow(frame)

    def _paint_found(self, frame: Frame) -> None:
        """All alike, so that the colours do not tell which are waiting."""
        played = self._round
        if self._painted != played.clicks.now:
            self._painted = played.clicks.now
            self._board.layer.paint_only(())
        for cell in played.found:
            label = bare_pair(played.trace.offset_of(cell))
            self._board.layer.paint(cell, Look(frame.theme.visited, label=label))

    def _draw_fog(self, frame: Frame, in_sight: Cells) -> None:
        camera, theme, grid = self._board.camera, frame.theme, self._round.level.grid
        if camera.cell < SMALLEST_MARKED_FOG:
            return
        rows, columns = camera.in_sight(frame.visible)
        mist, style = mix(theme.sea, theme.muted, 0.2), Style("regular", camera.cell * 0.3)
        for cell in ((r, c) for r in rows for c in columns):
            if cell in grid and cell not in in_sight:
                box = camera.box_of(cell).inset(camera.cell * 0.04)
                frame.panel(box, mist, camera.cell * 0.2)
                frame.text("?", box, style, mix(mist, theme.muted, 0.5), "centre")

    def _follow(self, frame: Frame) -> None:
        played, camera = self._round, self._board.camera
        if played.route and self._followed != played.clicks.now:
            while self._followed is None and camera.cell < WORKING_CELL and camera.can_zoom_in:
                camera.zoom_by(1)
            self._followed, frame.again = played.clicks.now, camera.zoom > 1
            camera.follow(played.found[-1])


@lru_cache(maxsize=2)
def _visible_part(grid: Grid, in_sight: Cells | None) -> Grid:
    """Hidden land is left out, or its coast would show through the fog."""
    if in_sight is None:
        return grid
    return Grid.blank(grid.height, grid.width).painted(filter(grid.is_land, in_sight), land=True)
