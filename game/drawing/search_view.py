"""A search under way on a board: the scan, the fill's path and frontier, and finished islands."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from operator import is_not

from game.core.grid import Cell, Cells
from game.core.replay.schedule import Moment
from game.core.search import TURNED_DOWN, Act
from game.core.solver import Solution
from game.core.trace import Trace, Visit
from game.core.words import bare_pair
from game.drawing.board import CROSS_COLOUR, TICK_COLOUR, BoardView
from game.drawing.camera import Camera
from game.drawing.sprites import extent, island_picture
from game.drawing.tiles import BIT, PLAIN, Look, look_of
from game.widgets.box import Box
from game.widgets.easing import between, clamp, smooth
from game.widgets.frame import Frame
from game.widgets.theme import INK, WHITE, Style

SMALLEST_LABELLED_CELL = 34  # design units
SMALLEST_LINKED_CELL = 6  # pixels; the search's path is not drawn on smaller cells
VISITS_AT_ONCE = 2500  # how many cells are repainted between looks at the clock
LONG_JUMP = 400  # steps; after a longer jump it may be quicker to repaint whole islands
CLOSE_UP_CELL = 46  # design units, at most
CLOSE_UP_BORDER = 10  # design units

Label = Callable[[Moment, Visit], str]  # returns the text to write on a cell that has been found

# Makes a `Look`, or reuses an equal one. The cells of a vast board then compare quickly.
_shared_look = lru_cache(maxsize=4096)(Look)


class SearchView:
    """A search as it shows on a board. It repaints only the cells that change between moments."""

    def __init__(self, board: BoardView, tags: Mapping[int, int] | None = None) -> None:
        """Start a view that paints a search on `board`, with nothing painted yet.

        `tags` gives families other letters than those of their own numbers.
        """
        self.board = board
        self._tags = tags or {}
        self._painted_for: tuple[object, ...] = ()  # if any of these changes, all is repainted
        self._step = self._landed = 0  # those of the moment that was last painted
        self._is_labelled = False
        self._stale: list[Visit] = []  # the cells that are still to be repainted

    def paint(self, frame: Frame, moment: Moment, solution: Solution, label: Label | None) -> None:
        """Paint the board's cells as they are at a moment: plain, waiting, visited or finished.

        `label` gives the text on each found cell, where cells are large enough. A new function
        repaints everything, so pass the same one each time.
        """
        trace, camera = moment.trace, self.board.camera
        if camera.cell < SMALLEST_LABELLED_CELL:
            label = None
        self._is_labelled = label is not None
        shows_path = camera.pixels >= SMALLEST_LINKED_CELL
        wanted = trace, solution, frame.theme, label, shows_path
        if not self._painted_for or any(map(is_not, wanted, self._painted_for)):
            self._painted_for = wanted
            self._stale = []
            self._step = self._landed = 0
            self.board.layer.paint_only(())
        self._stale += self._changed_visits(moment)
        if len(self._stale) > len(trace.visits):
            self._stale = trace.visits.copy()
        self._step, self._landed = moment.step, moment.landed
        self._repaint_stale(frame, moment, solution, label, shows_path=shows_path)

    def _repaint_stale(
        self,
        frame: Frame,
        moment: Moment,
        solution: Solution,
        label: Label | None,
        *,
        shows_path: bool,
    ) -> None:
        """Repaint as many of the cells that are out of date as there is time for in this frame.

        `label` gives the text on each cell of an unfinished island, and `shows_path` joins those
        cells by the search's path.
        """
        theme = frame.theme
        paint = self.board.layer.paint
        for _ in frame.while_there_is_time(range(0, len(self._stale), VISITS_AT_ONCE)):
            for visit in self._stale[-VISITS_AT_ONCE:]:
                if visit.island < moment.landed:
                    paint(visit.cell, look_of(self._tag_of(solution, visit.island)))
                elif visit.marked > moment.step:
                    paint(visit.cell, PLAIN)
                else:
                    colour = theme.active if moment.step < visit.left else theme.visited
                    links = _path_links(moment, visit) if shows_path else 0
                    text = label(moment, visit) if label else ""
                    paint(visit.cell, _shared_look(colour, links, text))
            del self._stale[-VISITS_AT_ONCE:]

    def _tag_of(self, solution: Solution, island: int) -> int:
        """Return the number of the letter and colour that a finished island takes."""
        family = solution.family_of[island]
        return self._tags.get(family, family)

    def _changed_visits(self, moment: Moment) -> Iterable[Visit]:
        """Yield every visit whose cell may look different at `moment` than when last painted."""
        trace = moment.trace
        fewer_landed, more_landed = sorted((self._landed, moment.landed))
        yield from _visits_of(trace, fewer_landed, more_landed)
        early, late = sorted((self._step, moment.step))
        if late - early > LONG_JUMP:
            first_island = max(0, trace.started_count(early) - 1)
            whole_islands = _visits_of(trace, first_island, trace.started_count(late))
            if len(whole_islands) < late - early:
                yield from whole_islands
                return
        for step in range(early + 1, late + 1):
            if trace.acts[step] in (Act.MARK, Act.RECORD, Act.LEAVE, Act.TAKE):
                _, cell, source = trace[step]
                yield trace.visit_of[cell]
                if trace.acts[step] == Act.MARK:
                    yield trace.visit_of[source]

    def draw_letters(
        self, frame: Frame, moment: Moment, solution: Solution, only: Sequence[int]
    ) -> None:
        """Draw its family's letter on each island that has reached the shelf.

        If `only` names any islands, the others get no letter.
        """
        islands: Sequence[int]
        if only:
            islands = [island for island in only if island < moment.landed]
            final_count = len(islands)
        else:
            islands = range(moment.landed)
            final_count = len(solution.islands)
        places = ((solution.first_cells[each], self._tag_of(solution, each)) for each in islands)
        self.board.letters(frame, places, final_count)

    def draw_cursor(self, frame: Frame, moment: Moment, *, probes: bool) -> None:
        """Draw a ring round the cell that the scan or the fill is on.

        With `probes`, the neighbour that the fill is trying also gets a tick or a cross.
        """
        act, cell, source = moment.trace[moment.step]
        board, theme = self.board, frame.theme
        if act in (Act.BEGIN, Act.FILE, Act.DONE):
            return
        if act is Act.PASS:
            swept = board.camera.box_of((cell[0], 0), 1, cell[1] + 1)
            frame.veil(swept, theme.text, 0.12)
            board.ring(frame, cell, theme.text)
            return
        here = moment.trace.working_cell(moment.step)
        box = board.camera.box_of(here)
        # A ring that slid from cell to cell would cross out any labels on the way.
        if moment.trace.algorithm == "dfs" and not (frame.reduced_motion or self._is_labelled):
            came_from = {Act.MARK: source, Act.LEAVE: cell}.get(act, here)
            start = board.camera.box_of(came_from)
            share = smooth(min(1, moment.step_share * 1.6))
            box.x = between(start.x, box.x, share)
            box.y = between(start.y, box.y, share)
        board.ring_box(frame, box, theme.cursor)
        if probes and act in (*TURNED_DOWN, Act.FIND):
            self._draw_probe(frame, act, cell, source)

    def _draw_probe(self, frame: Frame, act: Act, cell: Cell, source: Cell) -> None:
        """Ring the `cell` that is tried from `source`, with a tick for new land or else a cross."""
        # On the edge between the two cells, the mark is in sight even for one off the board.
        row = (cell[0] + source[0]) / 2
        column = (cell[1] + source[1]) / 2
        if self._is_labelled and cell[0] == source[0]:  # a label reaches nearly to that edge
            row -= 0.33
        if act is not Act.OFF_BOARD:
            self.board.ring(frame, cell, frame.theme.muted)
        icon, colour = ("tick", TICK_COLOUR) if act is Act.FIND else ("cross", CROSS_COLOUR)
        self.board.mark(frame, (row, column), icon, colour, 0.17 if self._is_labelled else 0.24)


def _visits_of(trace: Trace, first: int, end: int) -> list[Visit]:
    """Return the visits of the islands numbered from `first` up to, but not including, `end`."""
    if first >= end:
        return []
    return trace.visits[trace.fills[first].visits.start : trace.fills[end - 1].visits.stop]


def _path_links(moment: Moment, visit: Visit) -> int:
    """Return the neighbours that the search's path joins to a cell, as a `BIT` for each.

    They are the cell that found it, and those that it has found by this moment.
    """
    r, c = visit.cell
    links = 0
    for dr, dc in moment.trace.directions:
        other = moment.trace.visit_of.get((r + dr, c + dc))
        if other and other.marked <= moment.step:
            is_joined = other.cell == visit.parent or other.parent == visit.cell
            if is_joined:
                links |= BIT[dr, dc]
    return links


def offset_once_found(moment: Moment, visit: Visit) -> str:
    """Return a label for a found cell: its offset from its island's first cell, such as "1,-2"."""
    return bare_pair(moment.trace.offset_of(visit.cell))


def offset_once_recorded(moment: Moment, visit: Visit) -> str:
    """Return a cell's offset as a label, or "" until the search has added it to the shape.

    This matches the classroom's code, where BFS records a cell only as it leaves the queue.
    """
    return offset_once_found(moment, visit) if visit.recorded <= moment.step else ""


def draw_close_up(
    frame: Frame, camera: Camera, moment: Moment, island: Cells, label: Label, *, diagonals: bool
) -> None:
    """Draw an enlarged copy of the island being filled, over it, with a `label` on found cells.

    Nothing is drawn if the board's own cells are large enough to label, if the copy's would not be,
    or once the island is flying to the shelf.
    """
    theme, trace = frame.theme, moment.trace
    view = camera.view.inset(6)
    top, left, height, width = extent(island)
    borders = 2 * CLOSE_UP_BORDER
    fitting_cell = min(CLOSE_UP_CELL, (view.w - borders) / width, (view.h - borders) / height)
    would_help = camera.cell < SMALLEST_LABELLED_CELL <= fitting_cell
    if not would_help or trace.acts[moment.step] == Act.FILE:
        return
    pixels = int(fitting_cell * frame.unit)
    side = pixels / frame.unit
    middle = camera.box_of((top, left), height, width).centre
    panel = Box.around(middle, width * side + borders, height * side + borders)
    panel.x = clamp(panel.x, view.x, view.right - panel.w)
    panel.y = clamp(panel.y, view.y, view.bottom - panel.h)
    frame.panel(panel, theme.panel)
    frame.outline(panel, theme.muted)
    frame.picture(island_picture(island, pixels, theme.turf, theme, diagonals), panel.centre)
    for cell in island:
        visit = trace.visit_of[cell]
        if visit.marked > moment.step:
            continue
        x = panel.x + CLOSE_UP_BORDER + (cell[1] - left) * side
        y = panel.y + CLOSE_UP_BORDER + (cell[0] - top) * side
        box = Box(x, y, side, side)
        is_waiting = moment.step < visit.left
        text = label(moment, visit)
        frame.panel(box.inset(side * 0.07), theme.active if is_waiting else theme.visited, 8)
        style = Style("mono", side * min(0.32, 1.3 / len(text)))
        frame.text(text, box, style, WHITE if is_waiting else INK, "centre")
        if cell == trace.working_cell(moment.step):
            frame.outline(box, theme.cursor, 10, 3)
