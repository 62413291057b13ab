"""The board on the stage, where a click changes a cell or answers "which cell is next?"."""

from functools import partial

from game.classroom.state.room import Room
from game.classroom.views.lettering import Lettering
from game.core.grid import Cell
from game.core.rules import SLIDE_ONLY
from game.core.solver import NO_ISLANDS
from game.play.schedule import Moment
from game.ui.box import Box
from game.ui.controls import Command
from game.ui.events import Press
from game.ui.frame import Frame
from game.ui.input_state import NOWHERE
from game.views.board import CROSS, TICK
from game.views.cell_cursor import CellCursor
from game.views.search_animation import SearchAnimation
from game.views.search_view import offset_once_recorded

SMALLEST_NUMBERED_CELL = 26
LARGEST_READABLE_SIDE = 24  # beyond it, large row numbers would only crowd the cells
NUMBERED_VIEWS = ("fill", "compare")  # their point is the order of the cells


class StageBoard:
    def __init__(self, room: Room, name: str = "") -> None:
        self.animation = SearchAnimation(NO_ISLANDS, SLIDE_ONLY, name)
        self.is_editing = False  # the arrows move a cursor, and do not step
        self._room = room
        self._cursor = CellCursor(self.animation.board)
        self._followed: object = None

    def draw(
        self, frame: Frame, box: Box, moment: Moment, lettering: Lettering, *, zooms: bool = True
    ) -> None:
        room, animation = self._room, self.animation
        presenter, offsets = room.presenter, room.shows_offsets
        is_large = max(room.level.grid.height, room.level.grid.width) > LARGEST_READABLE_SIDE
        animation.solution, animation.rules = presenter.shown.filed, presenter.shown.rules
        is_detailed = offsets or (presenter.size == "line" and room.stage.view != "board")
        self._follow(frame, moment)
        with animation.board_drawn(
            frame,
            box,
            moment,
            label=offset_once_recorded if is_detailed else None,
            probes=is_detailed,
            numbers=13 if is_large else 17 * lettering.zoom,
            press=self._press,
            zooms=zooms,
            edged=True,
        ):
            animation.board.halo(frame, presenter.analysis.ringed)
            if room.stage.view in NUMBERED_VIEWS and not offsets and presenter.size != "line":
                self._number_cells(frame, moment)
            self._draw_marks(frame, moment)
            if presenter.prompt and presenter.prompt.wants_cell:
                self._offer_answering(frame, moment)
            elif self.is_editing:
                self._cursor.draw(frame, room.level.grid)
                flip = Command(
                    "Raise or sink the cell", lambda: room.flip_cell(self._cursor.use()), ("space",)
                )
                frame.offer(flip)

    def _follow(self, frame: Frame, moment: Moment) -> None:
        """Keep the search in sight on a zoomed board, and start the cursor from it."""
        prompt = self._room.presenter.prompt
        now = moment.step, self._room.lesson.index, prompt
        if self._followed != now and not self.is_editing:
            self._followed = now
            if prompt and self.animation.board.pointed_cell(frame):
                # A resting pointer must not carry the cursor off.
                frame.input_state.point_at(NOWHERE)
            self._cursor = CellCursor(self.animation.board)
            self._cursor.cell = moment.trace.working_cell(moment.step)
            self._cursor.use()  # on show from the start, so that the first arrow moves it
            if self.animation.board.camera.zoom > 1 and moment.step > 0 and not moment.is_last:
                self.animation.board.camera.follow(self._cursor.cell)

    def _offer_answering(self, frame: Frame, moment: Moment) -> None:
        """Enter answers once the arrows have chosen a cell. Until then it reveals."""
        self._cursor.draw(frame, self._room.level.grid)
        cell, start = self._cursor.use(), moment.trace.working_cell(moment.step)
        if cell not in (start, self.animation.board.pointed_cell(frame)):
            answer = partial(self._room.presenter.answer, cell)
            frame.offer(Command("Answer with this cell", answer, ("enter", "space")))

    def _press(self, cell: Cell, press: Press) -> None:
        presenter = self._room.presenter
        if presenter.prompt and presenter.prompt.wants_cell:
            presenter.answer(cell)
        elif not (presenter.verdict and (press.double or presenter.is_gliding)):
            self._room.flip_cell(cell)  # but a double click on an answer is only an answer

    def _number_cells(self, frame: Frame, moment: Moment) -> None:
        """Each cell's place in the order of its island's fill."""
        camera, trace = self.animation.board.camera, moment.trace
        if camera.cell < SMALLEST_NUMBERED_CELL:
            return
        rows, columns = camera.in_sight(frame.visible)
        for cell in ((r, c) for r in rows for c in columns):
            visit = trace.visit_of.get(cell)
            if not visit or visit.marked > moment.step:
                continue
            number = trace.marked_count(visit.marked) - trace.fills[visit.island].visits.start
            if number > 1 or visit.island >= moment.landed:  # the first cell takes the letter
                self.animation.board.number(frame, cell, number)

    def _draw_marks(self, frame: Frame, moment: Moment) -> None:
        presenter, board = self._room.presenter, self.animation.board
        islands, verdict = presenter.analysis.filed.islands, presenter.verdict
        marked: tuple[int, ...] = presenter.confused_at(moment) or ()
        if presenter.prompt and not presenter.prompt.wants_cell:
            marked = (moment.trace.filed_count(moment.step),)
        for island in () if presenter.is_mended else marked:
            board.outline(frame, islands[island], frame.theme.cursor)
        if verdict and isinstance(verdict.given, tuple):
            corner = verdict.given[0] - 0.28, verdict.given[1] + 0.28
            icon, colour = ("tick", TICK) if verdict.is_right else ("cross", CROSS)
            board.mark(frame, corner, icon, colour, size=0.17)
