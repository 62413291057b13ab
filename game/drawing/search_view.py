"""A search under way on a board: the scan, the fill's path and frontier, and finished islands."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from operator import is_not

from game.core.grid import Cell, Cells
from game.core.replay.schedule import Moment
from game.core.search import TURNED_DOWN, Act
from game.core.solver import Solution
from game.core.trace import Trace, Visit
from game.core.words import bare_pair
from game.drawing.board import CROSS, TICK, BoardView
from game.drawing.camera import Camera
from game.drawing.sprites import extent, island_picture
from game.drawing.tiles import BIT, PLAIN, Look, look_of
from game.widgets.box import Box
from game.widgets.easing import between, clamp, smooth
from game.widgets.frame import Frame
from game.widgets.theme import INK, WHITE, Style

SMALLEST_LABELLED_CELL = 34
SMALLEST_LINKED_CELL = 6  # pixels
VISITS_AT_ONCE = 2500

Label = Callable[[Moment, Visit], str]  # what is written on a found cell

_look = lru_cache(maxsize=4096)(Look)  # a vast board shares a few, and so is quick to compare

CELL, BORDER = 46, 10


class SearchView:
    """Keeps a board painted to match a moment, repainting only what changed since the last."""

    def __init__(self, board: BoardView) -> None:
        self.board = board
        self._painted_for: tuple[object, ...] = ()
        self._step = self._landed = 0
        self._is_labelled = False
        self._stale: list[Visit] = []  # still to be repainted

    def paint(self, frame: Frame, moment: Moment, solution: Solution, label: Label | None) -> None:
        """A new `label` function repaints everything, so pass the same one each time."""
        trace, camera, theme = moment.trace, self.board.camera, frame.theme
        labels = label if camera.cell >= SMALLEST_LABELLED_CELL else None
        self._is_labelled = labels is not None
        links = camera.pixels >= SMALLEST_LINKED_CELL
        wanted = trace, solution, theme, labels, links
        if not self._painted_for or any(map(is_not, wanted, self._painted_for)):
            self._painted_for, self._stale = wanted, []
            self._step = self._landed = 0
            self.board.layer.paint_only(())
        self._stale += self._touched(moment)
        if len(self._stale) > len(trace.visits):
            self._stale = trace.visits.copy()
        self._step, self._landed = moment.step, moment.landed

        paint, stale = self.board.layer.paint, self._stale
        for _ in frame.while_there_is_time(range(0, len(stale), VISITS_AT_ONCE)):
            for visit in stale[-VISITS_AT_ONCE:]:
                if visit.island < moment.landed:
                    paint(visit.cell, look_of(solution.family_of[visit.island]))
                elif visit.marked > moment.step:
                    paint(visit.cell, PLAIN)
                else:
                    colour = theme.active if moment.step < visit.left else theme.visited
                    path = _links(moment, visit) if links else 0
                    paint(visit.cell, _look(colour, path, labels(moment, visit) if labels else ""))
            del stale[-VISITS_AT_ONCE:]

    def _touched(self, moment: Moment) -> Iterable[Visit]:
        """Every visit that may look different now from when it was last painted."""
        trace = moment.trace
        early, late = sorted((self._step, moment.step))
        yield from _visits_of(trace, *sorted((self._landed, moment.landed)))
        islands = max(0, trace.started_count(early) - 1), trace.started_count(late)
        if late - early > 400 and late - early > len(in_range := _visits_of(trace, *islands)):
            yield from in_range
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
        islands = [at for at in only if at < moment.landed] if only else range(moment.landed)
        places = ((solution.first_cells[at], solution.family_of[at]) for at in islands)
        self.board.letters(frame, places, len(islands if only else solution.islands))

    def draw_cursor(self, frame: Frame, moment: Moment, *, probes: bool) -> None:
        """Where the search is. With `probes`, also the neighbour that it is trying."""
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
        came_from = {Act.MARK: source, Act.LEAVE: cell}.get(act, here)
        # A ring that slid from cell to cell would cross out their labels on the way.
        if moment.trace.algorithm == "dfs" and not (frame.reduced_motion or self._is_labelled):
            start, share = board.camera.box_of(came_from), smooth(min(1, moment.tween * 1.6))
            box.x, box.y = between(start.x, box.x, share), between(start.y, box.y, share)
        board.ring_box(frame, box, theme.cursor)
        if probes and act in (*TURNED_DOWN, Act.FIND):
            self._probe(frame, act, cell, source)

    def _probe(self, frame: Frame, act: Act, cell: Cell, source: Cell) -> None:
        # On the edge between the two cells, the mark is in sight even for one off the board.
        edge = ((cell[0] + source[0]) / 2, (cell[1] + source[1]) / 2)
        if self._is_labelled and cell[0] == source[0]:  # a label reaches nearly to that edge
            edge = edge[0] - 0.33, edge[1]
        if act is not Act.OFF_BOARD:
            self.board.ring(frame, cell, frame.theme.muted)
        icon, colour = ("tick", TICK) if act is Act.FIND else ("cross", CROSS)
        self.board.mark(frame, edge, icon, colour, 0.17 if self._is_labelled else 0.24)


def _visits_of(trace: Trace, first: int, end: int) -> list[Visit]:
    """The visits of a run of islands."""
    if first >= end:
        return []
    return trace.visits[trace.fills[first].visits.start : trace.fills[end - 1].visits.stop]


def _links(moment: Moment, visit: Visit) -> int:
    """The ways from a cell to the one that found it, and to those that it has found."""
    (r, c), links = visit.cell, 0
    for dr, dc in moment.trace.directions:
        other = moment.trace.visit_of.get((r + dr, c + dc))
        if other and other.marked <= moment.step:
            joined = other.cell == visit.parent or other.parent == visit.cell
            links |= BIT[dr, dc] * joined
    return links


def offset_once_found(moment: Moment, visit: Visit) -> str:
    return bare_pair(moment.trace.offset_of(visit.cell))


def offset_once_recorded(moment: Moment, visit: Visit) -> str:
    """As the classroom's code has it: breadth-first search records a cell when it takes it."""
    return offset_once_found(moment, visit) if visit.recorded <= moment.step else ""


def draw_close_up(
    frame: Frame, camera: Camera, moment: Moment, island: Cells, *, diagonals: bool
) -> None:
    """Over the island itself. One too large to enlarge is left as it is."""
    theme, trace, view = frame.theme, moment.trace, camera.view.inset(6)
    top, left, height, width = extent(island)
    fits = min(CELL, (view.w - 2 * BORDER) / width, (view.h - 2 * BORDER) / height)
    if not camera.cell < SMALLEST_LABELLED_CELL <= fits or trace.acts[moment.step] == Act.FILE:
        return
    pixels = int(fits * frame.unit)
    side = pixels / frame.unit
    middle = camera.box_of((top, left), height, width).centre
    glass = Box.around(middle, width * side + 2 * BORDER, height * side + 2 * BORDER)
    glass.x = clamp(glass.x, view.x, view.right - glass.w)
    glass.y = clamp(glass.y, view.y, view.bottom - glass.h)
    frame.panel(glass, theme.panel)
    frame.outline(glass, theme.muted)
    frame.picture(island_picture(island, pixels, theme.turf, theme, diagonals), glass.centre)
    for cell in island:
        if (visit := trace.visit_of[cell]).marked > moment.step:
            continue
        x, y = glass.x + BORDER + (cell[1] - left) * side, glass.y + BORDER + (cell[0] - top) * side
        box, is_waiting = Box(x, y, side, side), moment.step < visit.left
        label = bare_pair(trace.offset_of(cell))
        frame.panel(box.inset(side * 0.07), theme.active if is_waiting else theme.visited, 8)
        style = Style("mono", side * min(0.32, 1.3 / len(label)))
        frame.text(label, box, style, WHITE if is_waiting else INK, "centre")
        if cell == trace.working_cell(moment.step):
            frame.outline(box, theme.cursor, 10, 3)
