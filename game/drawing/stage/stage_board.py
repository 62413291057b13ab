"""The board on the stage, where a click changes a cell or answers "which cell is next?"."""

from functools import partial
from itertools import product

from game.core.grid import Cell, Grid
from game.core.replay.schedule import Moment
from game.core.rules import SLIDE_ONLY
from game.core.solver import NO_ISLANDS
from game.drawing.board import CROSS_COLOUR, TICK_COLOUR
from game.drawing.cell_cursor import CellCursor
from game.drawing.search_animation import SearchAnimation
from game.drawing.search_view import offset_once_recorded
from game.drawing.stage.lettering import Lettering, StageActions
from game.drawing.stage.state.presenter import Presenter
from game.drawing.stage.state.quiz import Prompt
from game.widgets.box import Box
from game.widgets.controls import Command
from game.widgets.easing import clamp
from game.widgets.events import Press
from game.widgets.frame import Frame
from game.widgets.input_state import NOWHERE

SMALLEST_NUMBERED_CELL = 26  # design units
# Type sizes for the row and column numbers. The zoom enlarges the usual size, up to the largest.
SMALLEST_AXIS_TYPE = 19
USUAL_AXIS_TYPE = 26
LARGEST_AXIS_TYPE = 32
NUMBERED_VIEWS = ("fill", "compare")  # the views that are about the order of the cells


class StageBoard:
    """One board on the stage, with its animated search and its keyboard cursor."""

    def __init__(self, name: str = "") -> None:
        """Start a board with no islands, which is not being edited.

        `name` goes before the names of its controls, so that two boards can share the stage.
        """
        self.animation = SearchAnimation(NO_ISLANDS, SLIDE_ONLY, name)
        self.is_editing = False  # whether the arrows move a cursor, and do not step the search
        self._cursor = CellCursor(self.animation.board)
        self._followed: object = None  # the step, board and question that were last followed

    def draw(
        self,
        frame: Frame,
        box: Box,
        presenter: Presenter,
        moment: Moment,
        lettering: Lettering,
        actions: StageActions | None,
        *,
        zooms: bool,
    ) -> None:
        """Draw the board at a moment of a search, with the labels and marks that the view wants.

        With no `actions` it ignores clicks. `zooms` says whether the player may zoom it.
        """
        shown = presenter.shown
        offsets = presenter.shows_offsets
        animation = self.animation
        animation.solution = shown.filed
        animation.rules = shown.rules
        animation.board.is_raw = shown.level.raw
        is_detailed = offsets or (presenter.size == "line" and shown.stage.view != "board")
        self._follow(frame, presenter.prompt, moment)
        with animation.board_drawn(
            frame,
            box,
            moment,
            ringed=shown.ringed,
            label=offset_once_recorded if is_detailed else None,
            probes=is_detailed,
            numbers=0 if shown.hashed else axis_size(box, shown.level.grid, lettering),
            press=partial(_press, presenter, actions) if actions else None,
            zooms=zooms,
            edged=True,
        ):
            if shown.stage.view in NUMBERED_VIEWS and not offsets and presenter.size != "line":
                self._number_cells(frame, moment)
            self._draw_marks(frame, presenter, moment)
            if presenter.prompt and presenter.prompt.wants_cell:
                self._offer_answering(frame, presenter, moment)
            elif self.is_editing and actions:
                self._cursor.draw(frame, shown.level.grid)
                flip = Command(
                    "Raise or sink the cell",
                    lambda: actions.flip_cell(self._cursor.use()),
                    ("space",),
                )
                frame.offer(flip)

    def _follow(self, frame: Frame, prompt: Prompt | None, moment: Moment) -> None:
        """Move the cursor to the cell that the search is on, and keep that in sight if zoomed.

        It acts only when the step, the board or the question has changed, and never during editing.
        """
        now = moment.step, moment.trace.grid, prompt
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

    def _offer_answering(self, frame: Frame, presenter: Presenter, moment: Moment) -> None:
        """Draw the cursor, and let Enter answer with its cell once the arrows have moved it.

        Until then, Enter is left to reveal the answer.
        """
        self._cursor.draw(frame, moment.trace.grid)
        cell = self._cursor.use()
        start = moment.trace.working_cell(moment.step)
        if cell not in (start, self.animation.board.pointed_cell(frame)):
            answer = partial(presenter.answer, cell)
            frame.offer(Command("Answer with this cell", answer, ("enter", "space")))

    def _number_cells(self, frame: Frame, moment: Moment) -> None:
        """Write on each marked cell its place in the order of its island's fill, if it fits."""
        camera = self.animation.board.camera
        trace = moment.trace
        if camera.cell < SMALLEST_NUMBERED_CELL:
            return
        rows, columns = camera.in_sight(frame.visible)
        for cell in product(rows, columns):
            visit = trace.visit_of.get(cell)
            if not visit or visit.marked > moment.step:
                continue
            number = trace.marked_count(visit.marked) - trace.fills[visit.island].visits.start
            if number > 1 or visit.island >= moment.landed:  # the first cell takes the letter
                self.animation.board.draw_cell_number(frame, cell, number)

    def _draw_marks(self, frame: Frame, presenter: Presenter, moment: Moment) -> None:
        """Outline the islands under discussion, and tick or cross a cell given as an answer."""
        board = self.animation.board
        islands = presenter.analysis.filed.islands
        verdict = presenter.verdict
        marked: tuple[int, ...] = presenter.confused_at(moment) or ()
        if presenter.prompt and not presenter.prompt.wants_cell:
            marked = (moment.trace.filed_count(moment.step),)
        if not presenter.is_mended:
            for island in marked:
                board.outline(frame, islands[island], frame.theme.cursor)
        if verdict and isinstance(verdict.given, tuple):
            corner = verdict.given[0] - 0.28, verdict.given[1] + 0.28
            icon, colour = ("tick", TICK_COLOUR) if verdict.is_right else ("cross", CROSS_COLOUR)
            board.mark(frame, corner, icon, colour, size=0.17)


def axis_size(box: Box, grid: Grid, lettering: Lettering) -> float:
    """Return the type size for row and column numbers, which is as large as the cells allow.

    Where the cells are tiny, the type stays readable and fewer of them are numbered.
    """
    cell = min(box.w / (grid.width + 1), box.h / (grid.height + 1))
    largest = min(LARGEST_AXIS_TYPE, USUAL_AXIS_TYPE * lettering.zoom)
    return round(clamp(cell * 0.56, SMALLEST_AXIS_TYPE, largest))


def _press(presenter: Presenter, actions: StageActions, cell: Cell, press: Press) -> None:
    """Handle a click on a cell: answer the waiting question with it, or else flip it.

    A click that closely follows an answer, such as the second half of a double click, does nothing.
    """
    if presenter.prompt and presenter.prompt.wants_cell:
        presenter.answer(cell)
    elif not (presenter.verdict and (press.double or presenter.is_gliding)):
        actions.flip_cell(cell)
