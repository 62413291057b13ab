"""The editor's board, and what the pointer and the keys do to it with each tool."""

from collections.abc import Callable
from enum import Enum
from functools import partial

from game.core.errors import BadInput
from game.core.grid import Cell
from game.core.jobs import Steps
from game.core.rules import Pose
from game.core.solver import NO_ISLANDS, Solution
from game.drawing.board import BoardView
from game.drawing.cell_cursor import CellCursor, start_stroke
from game.drawing.task_marks import draw_task_marks
from game.features.editor.state.editing import Editing
from game.features.editor.state.live_solver import LiveSolver
from game.features.editor.state.reshaping import Piece, rectangle_cells
from game.puzzles.kind import BoardTool
from game.puzzles.reports import Review
from game.puzzles.table import editing_of
from game.screens.requests import Work
from game.widgets.box import Box, Point
from game.widgets.controls import Command, Drag
from game.widgets.events import ARROWS, Press
from game.widgets.frame import Frame
from game.widgets.keys import REMOVE_KEYS
from game.widgets.theme import label_colour

MOST_SPOTLIT_CELLS = 4000  # lighting more would slow every frame


class Tool(Enum):
    """What a click or a drag on the board does. Each value is the label of a button."""

    DRAW = "Draw"
    ERASE = "Erase"
    RECTANGLE = "Rectangle"
    MOVE = "Move"
    TASK = "Task"  # whichever tool the level's kind adds


class EditorBoard:
    """The board in the editor: its picture, the tool in hand, and the cursor for the keyboard."""

    def __init__(self, editing: Editing, solver: LiveSolver, tell: Callable[[str], None]) -> None:
        """Make the board with the Draw tool in hand. `tell` shows the author a notice."""
        self.editing = editing
        self.board = BoardView()
        self.tool = Tool.DRAW
        self.is_dragging = False
        self.corner: Cell | None = None  # of a rectangle begun from the keyboard
        self.tell = tell
        self._solver = solver
        self._cursor = CellCursor(self.board)
        self._line_end: Cell | None = None  # where the last line drawn with the arrow keys ended

    def choose(self, tool: Tool) -> None:
        """Take up a tool, giving up any unfinished rectangle and putting down any held island."""
        self.tool = tool
        self.corner = None
        self.editing.put_down()

    @property
    def task_tool(self) -> BoardTool | None:
        """The tool that the level's kind adds to the editor, or None if it adds none."""
        return editing_of(self.editing.level).tool

    @property
    def _can_have_clouds(self) -> bool:
        """Whether the tool that the level's kind adds is a brush that hides cells."""
        return bool(self.task_tool and not self.task_tool.use)

    @property
    def _paints_clouds(self) -> bool:
        """Whether that brush is in hand, so that a stroke hides cells and makes no land."""
        return self.tool == Tool.TASK and self._can_have_clouds

    @property
    def switch_task_tool(self) -> Command:
        """The command that takes up the kind's tool or, if that is in hand, goes back to Draw."""
        other = Tool.DRAW if self.tool == Tool.TASK else Tool.TASK
        label = self.task_tool.label if self.task_tool else ""
        return Command(label, partial(self.choose, other), ("p",))

    def draw(
        self,
        frame: Frame,
        box: Box,
        solution: Solution | None,
        lit_family: int | None = None,
        review: Review | None = None,
    ) -> None:
        """Draw the board in `box`, and offer the keys that edit it.

        If there is a solution, islands are coloured by family, and those of `lit_family` are
        spotlit. With none, the answer is hidden, and so is any land under a cloud. The flips of any
        `review` are marked.
        """
        board, level, piece = self.board, self.editing.level, self.editing.piece
        if self.task_tool:
            frame.offer(self.switch_task_tool)
        elif self.tool == Tool.TASK:
            self.tool = Tool.DRAW
        board.is_numbered = self._can_have_clouds
        with board.drawn(
            frame,
            box,
            level.grid if solution else level.visible_grid,
            level.rules,
            press=self._press,
            edged=True,
            behind=frame.theme.sea,
            paint=partial(board.colour_families, solution or NO_ISLANDS),
        ):
            if solution and lit_family is not None and lit_family < solution.distinct:
                self._spotlight(frame, solution, lit_family)
            draw_task_marks(frame, board, level, see_through=solution is not None)
            if solution:
                board.family_letters(frame, solution)
            if review:
                for cell in review.flips:
                    board.ring(frame, cell, frame.theme.bad if review.fault else frame.theme.good)
                board.draw_flips(frame, level.grid, review.flips)
            if piece:
                board.outline(frame, piece.cells, frame.theme.cursor)
            else:
                self._cursor.draw(frame, level.grid)
            if self.corner:
                self._outline_rectangle(frame, self.corner)
        self._offer_keys(frame)

    def _spotlight(self, frame: Frame, solution: Solution, family: int) -> None:
        """Highlight the islands of one family, unless they have too many cells."""
        twins = [solution.islands[island] for island in solution.families[family]]
        if sum(map(len, twins)) <= MOST_SPOTLIT_CELLS:
            self.board.spotlight(frame, [(twin, label_colour(family)) for twin in twins])

    def _outline_rectangle(self, frame: Frame, corner: Cell) -> None:
        """Outline the rectangle between `corner` and the keyboard's cursor."""
        if cells := rectangle_cells(corner, self._cursor.cell, self.editing.grid):
            top, left = cells[0]
            bottom, right = cells[-1]
            size = bottom - top + 1, right - left + 1
            self.board.ring(frame, (top, left), frame.theme.cursor, size)

    # The pointer

    def _press(self, cell: Cell, press: Press) -> Drag | None:
        """Start using the tool on a pressed cell, and return the drag that follows.

        The Erase tool, or any button but the left, paints water. A task's tool that is no brush
        acts at once, and gives None.
        """
        self.editing.finish_gesture()
        if self.tool == Tool.TASK and not self._paints_clouds:
            self._use_task_tool(cell)
            return None
        self.corner = None
        self.is_dragging = True
        land = press.button == "left" and self.tool != Tool.ERASE
        if self.tool == Tool.RECTANGLE:
            return self._drag_rectangle(cell, land=land)
        if self.tool == Tool.MOVE and land:
            return self._drag_piece(cell, press)
        return self._drag_stroke(cell, land=land)

    def _use_task_tool(self, cell: Cell) -> None:
        """Change the task by using its kind's tool on a cell, or say why that is refused."""
        assert self.task_tool  # `draw` puts the tool down when the kind has none
        assert self.task_tool.use
        try:
            self.editing.change(task=self.task_tool.use(self.editing.level, cell))
        except BadInput as refusal:
            self.tell(str(refusal))

    def _end_drag(self) -> None:
        """Note that the pointer has been released, and make the drag one step to undo."""
        self.is_dragging = False
        self.editing.finish_gesture()

    def _paint(self, cells: list[Cell], gesture: str = "drag", *, land: bool) -> None:
        """Make some cells land, or water, as part of a gesture that is undone whole.

        The brush for clouds hides the cells instead, or clears them.
        """
        editing = self.editing
        if self._paints_clouds:
            hidden = editing.level.task.hidden
            editing.set_hidden(hidden.union(cells) if land else hidden.difference(cells), gesture)
        else:
            editing.set_grid(editing.grid.painted(cells, land=land), gesture)

    def _is_painted(self, cell: Cell) -> bool:
        """Return whether a cell has what the tool in hand paints: land, or else a cloud."""
        level = self.editing.level
        return cell in level.task.hidden if self._paints_clouds else level.grid.is_land(cell)

    def _drag_stroke(self, start: Cell, *, land: bool) -> Drag:
        """Return a drag from `start` that paints every cell it crosses as `land`, or else water.

        A mere click on land sinks that cell.
        """
        is_click_on_land = self._is_painted(start)

        def paint(cells: list[Cell]) -> None:
            """Paint the cells just crossed. Once the pointer leaves its cell, this is no click."""
            nonlocal is_click_on_land
            is_click_on_land &= cells == [start]
            self._paint(cells, land=land)

        def finish() -> None:
            """End the stroke, and sink its cell if it was only a click on land."""
            if is_click_on_land:
                self._paint([start], land=False)
            self._end_drag()

        return start_stroke(self.board, start, paint, finish)

    def _drag_rectangle(self, start: Cell, *, land: bool) -> Drag:
        """Return a drag that paints the rectangle between `start` and the pointer.

        Its cells become land if `land` is true, and water if not.
        """
        before = self.editing.grid

        def stretch(end: Cell) -> None:
            """Paint the rectangle as far as `end`, on the board as it was before the drag."""
            cells = rectangle_cells(start, end, before)
            self.editing.set_grid(before.painted(cells, land=land), "drag")

        stretch(start)
        return self._drag_by_cell(start, stretch)

    def _drag_piece(self, start: Cell, press: Press) -> Drag:
        """Return a drag that moves the island at `start`, or a copy if Ctrl or Shift is held.

        On water, the drag pans the board instead.
        """
        self._pick_up(start)
        if not (held := self.editing.piece):
            self.is_dragging = False
            return self.board.panning(press.point)
        if press.ctrl or press.shift:
            self.editing.place(held.twin(), "drag")
        first_cell = min(held.cells)
        grip = start[0] - first_cell[0], start[1] - first_cell[1]  # the pointer's offset from it

        def carry(end: Cell) -> None:
            """Slide the held island so that the cell by which it was gripped lies at `end`."""
            # The piece is asked for afresh, since a key may have turned or deleted it on the way.
            if piece := self.editing.piece:
                r, c = min(piece.cells)
                gripped_row, gripped_column = r + grip[0], c + grip[1]
                by = end[0] - gripped_row, end[1] - gripped_column
                self.editing.place(piece.slid(by), "drag")

        return self._drag_by_cell(start, carry)

    def _drag_by_cell(self, start: Cell, reach: Callable[[Cell], None]) -> Drag:
        """Return a drag that calls `reach` with each new cell that the pointer comes to."""
        last = start

        def move(point: Point) -> None:
            """Call `reach` with the cell under the pointer, if it is not the same as last time."""
            nonlocal last
            if (cell := self.board.camera.cell_at(point)) != last:
                last = cell
                reach(cell)

        return Drag(move, self._end_drag)

    # The keyboard

    def _offer_keys(self, frame: Frame) -> None:
        """Offer Space, and whatever the arrows and Esc do with the tool or the island in hand."""
        frame.offer(Command("Use the tool", self._use_tool, ("space",)))
        for arrow, way in ARROWS.items():
            if self.editing.piece:
                slide = partial(self._slide, way)
                frame.offer(Command("Slide", slide, (arrow,), repeats=True, listed=False))
            elif self.tool in (Tool.DRAW, Tool.ERASE) or self._paints_clouds:
                line = partial(self._draw_line, way)
                frame.offer(Command("Line", line, (f"shift+{arrow}",), repeats=True, listed=False))
        if self.corner:
            frame.offer(
                Command("Give up the rectangle", partial(self.choose, self.tool), ("escape",))
            )

    def _use_tool(self) -> None:
        """Use the tool on the cell at the keyboard's cursor, or put down the island that is held.

        A rectangle takes two uses, one at each corner. It is made land, unless it is all land
        already.
        """
        editing = self.editing
        cell = self._cursor.use()
        if editing.piece:
            self._cursor.cell = min(editing.piece.cells)
            editing.put_down()
        elif self.tool == Tool.MOVE:
            self._pick_up(cell)
        elif self.tool == Tool.TASK and not self._paints_clouds:
            self._use_task_tool(cell)
        elif self.tool != Tool.RECTANGLE:
            is_adding = self.tool != Tool.ERASE and not self._is_painted(cell)
            self._paint([cell], "", land=is_adding)
        elif self.corner:
            cells = rectangle_cells(self.corner, cell, editing.grid)
            self.corner = None
            self._paint(cells, "", land=not all(map(editing.grid.is_land, cells)))
        else:
            self.corner = cell

    def _draw_line(self, way: Cell) -> None:
        """Move the cursor one step `way`, and paint both its old cell and its new one.

        The Erase tool makes them water.
        """
        start = self._cursor.use()
        self._cursor.move(way, self.editing.grid)
        # A line that starts where the last one ended is the same stroke.
        if start != self._line_end:
            self.editing.finish_gesture()
        self._line_end = self._cursor.cell
        self._paint([start, self._line_end], f"{self.tool} line", land=self.tool != Tool.ERASE)

    def _slide(self, way: Cell) -> None:
        """Move the held island one cell in a direction, and keep it in view."""
        if self.editing.piece:
            piece = self.editing.piece.slid(way)
            self.editing.place(piece, "slide")
            self.board.camera.follow(min(piece.cells))

    # A whole island

    def piece_commands(self) -> list[Command]:
        """Return the commands that copy, turn, mirror and delete the held island.

        If none is held, each command first picks up the island under the cursor.
        """
        return [
            Command("Copy", self._copy, ("c",), icon="copy"),
            Command("Turn", partial(self._pose, Pose(turns=1)), ("r",), icon="turn"),
            Command("Mirror", partial(self._pose, Pose(mirrored=True)), ("f",), icon="mirror"),
            Command("Delete", self._delete, REMOVE_KEYS, icon="bin"),
        ]

    def _pick_up(self, cell: Cell) -> None:
        """Hold the island at a cell, using the live solver's islands if they are up to date."""
        level = self.editing.level
        self.editing.pick_up(cell, self._solver.known(level.grid, level.rules))

    def _target_piece(self) -> Piece | None:
        """Return the held island, or else pick up and return the one under the cursor.

        If there is neither, tell the author so and return None.
        """
        if not self.editing.piece:
            self._pick_up(self._cursor.cell)
        if not self.editing.piece:
            self.tell("Point at an island first.")
        return self.editing.piece

    def _hold(self, piece: Piece) -> None:
        """Put an island on the board and keep it held, with the Move tool in hand."""
        self.tool = Tool.MOVE
        self.corner = None
        self.editing.place(piece)

    def _copy(self) -> Work:
        """Return the work of copying the held island to the nearest open water."""

        def steps() -> Steps[None]:
            """Hold a copy of the island, in open water or, failing that, on the original."""
            if piece := self._target_piece():
                twin = piece.twin()
                copy = yield from twin.in_open_water()
                if not copy:
                    self.tell("There is no open water for the copy, so it lies on the original.")
                self._hold(copy or twin)
                self.board.camera.follow(min((copy or piece).cells))

        return Work("Looking for open water…", steps())

    def _pose(self, pose: Pose) -> Work:
        """Return the work of turning or mirroring the held island, or the one under the cursor.

        If the result would not fit on the board, the author is told and the island stays as it is.
        """

        def steps() -> Steps[None]:
            """Turn or mirror the island and hold it, or say that the board is too small."""
            if piece := self._target_piece():
                yield 0.3
                if not (posed := piece.posed(pose)):
                    self.tell("The board is too small for this island to turn.")
                yield 0.8
                self._hold(posed or piece)

        return Work("Turning the island…", steps())

    def _delete(self) -> None:
        """Remove the held island from the board, or else the one under the cursor."""
        if piece := self._target_piece():
            self.editing.remove(piece)
