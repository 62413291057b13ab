"""The editor's board, and what the pointer and the keys do to it with each tool."""

from collections.abc import Callable
from enum import Enum
from functools import partial

from game.core.errors import BadInput
from game.core.grid import Cell, Cells
from game.core.jobs import Steps
from game.core.rules import Pose
from game.core.solver import NO_ISLANDS, Solution
from game.drawing.board import BoardView
from game.drawing.cell_cursor import CellCursor, stroke
from game.drawing.task_marks import draw_task_marks
from game.features.editor.state.editing import Editing
from game.features.editor.state.live_solver import LiveSolver
from game.features.editor.state.reshaping import Piece, block
from game.puzzles.kind import BoardTool
from game.puzzles.table import editing_of
from game.screens.requests import Work
from game.widgets.box import Box, Point
from game.widgets.controls import Command, Drag
from game.widgets.events import ARROWS, Press
from game.widgets.frame import Frame
from game.widgets.keys import REMOVE
from game.widgets.theme import label_colour

MOST_SPOTLIT = 4000  # land cells; lighting more would slow every frame


class Tool(Enum):
    DRAW = "Draw"
    ERASE = "Erase"
    RECTANGLE = "Rectangle"
    MOVE = "Move"
    TASK = "Task"  # whichever tool the level's kind adds


class EditorBoard:
    def __init__(self, editing: Editing, solver: LiveSolver, tell: Callable[[str], None]) -> None:
        self.editing = editing
        self.board = BoardView()
        self.tool = Tool.DRAW
        self.is_dragging = False
        self.corner: Cell | None = None  # of a rectangle begun from the keyboard
        self._solver, self.tell = solver, tell
        self._cursor = CellCursor(self.board)
        self._line_end: Cell | None = None

    def choose(self, tool: Tool) -> None:
        self.tool, self.corner = tool, None
        self.editing.put_down()

    @property
    def task_tool(self) -> BoardTool | None:
        """The tool that the level's kind adds to the editor, if it adds one."""
        return editing_of(self.editing.level).tool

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
        lit: int | None = None,
        flips: Cells = frozenset(),
    ) -> None:
        """With a solution, families are coloured and one may be `lit`. `flips` are marked."""
        board, level, piece = self.board, self.editing.level, self.editing.piece
        if self.task_tool:
            frame.offer(self.switch_task_tool)
        elif self.tool == Tool.TASK:
            self.tool = Tool.DRAW
        with board.drawn(
            frame,
            box,
            level.grid,
            level.rules,
            press=self._press,
            edged=True,
            behind=frame.theme.sea,
            paint=partial(board.colour, solution or NO_ISLANDS),
        ):
            if solution and lit is not None and lit < solution.distinct:
                twins = [solution.islands[island] for island in solution.families[lit]]
                if sum(map(len, twins)) <= MOST_SPOTLIT:
                    board.spotlight(frame, [(twin, label_colour(lit)) for twin in twins])
            if solution:
                board.family_letters(frame, solution)
            for cell in flips:
                board.ring(frame, cell, frame.theme.good)
            board.flips(frame, level.grid, flips)
            draw_task_marks(frame, board, level.task)
            if piece:
                board.outline(frame, piece.cells, frame.theme.cursor)
            else:
                self._cursor.draw(frame, level.grid)
            if self.corner and (cells := block(self.corner, self._cursor.cell, level.grid)):
                (top, left), (bottom, right) = cells[0], cells[-1]
                size = bottom - top + 1, right - left + 1
                board.ring(frame, (top, left), frame.theme.cursor, size)
        self._offer_keys(frame)

    # The pointer

    def _press(self, cell: Cell, press: Press) -> Drag | None:
        self.editing.finish()
        if self.tool == Tool.TASK:
            self._use_task_tool(cell)
            return None
        self.corner, self.is_dragging = None, True
        land = press.button == "left" and self.tool != Tool.ERASE
        if self.tool == Tool.RECTANGLE:
            return self._drag_rectangle(cell, land=land)
        if self.tool == Tool.MOVE and land:
            return self._drag_piece(cell, press)
        return self._drag_stroke(cell, land=land)

    def _use_task_tool(self, cell: Cell) -> None:
        assert self.task_tool  # `draw` puts the tool down when the kind has none
        try:
            self.editing.change(task=self.task_tool.use(self.editing.level, cell))
        except BadInput as refusal:
            self.tell(str(refusal))

    def _finish(self) -> None:
        self.is_dragging = False
        self.editing.finish()

    def _paint(self, cells: list[Cell], gesture: str = "drag", *, land: bool) -> None:
        self.editing.redraw(self.editing.grid.painted(cells, land=land), gesture)

    def _drag_stroke(self, start: Cell, *, land: bool) -> Drag:
        is_click_on_land = self.editing.grid.is_land(start)

        def paint(cells: list[Cell]) -> None:
            nonlocal is_click_on_land
            is_click_on_land &= cells == [start]
            self._paint(cells, land=land)

        def finish() -> None:
            if is_click_on_land:
                self._paint([start], land=False)
            self._finish()

        return stroke(self.board, start, paint, finish)

    def _drag_rectangle(self, start: Cell, *, land: bool) -> Drag:
        before = self.editing.grid

        def stretch(end: Cell) -> None:
            self.editing.redraw(before.painted(block(start, end, before), land=land), "drag")

        stretch(start)
        return self._following(start, stretch)

    def _drag_piece(self, start: Cell, press: Press) -> Drag:
        self._pick_up(start)
        if not (held := self.editing.piece):
            self.is_dragging = False
            return self.board.panning(press.point)
        if press.ctrl or press.shift:
            self.editing.place(held.twin(), "drag")
        grip = start[0] - min(held.cells)[0], start[1] - min(held.cells)[1]

        def carry(end: Cell) -> None:
            # The piece is asked for afresh, since a key may have turned or deleted it on the way.
            if piece := self.editing.piece:
                r, c = min(piece.cells)
                self.editing.place(piece.slid((end[0] - grip[0] - r, end[1] - grip[1] - c)), "drag")

        return self._following(start, carry)

    def _following(self, start: Cell, reach: Callable[[Cell], None]) -> Drag:
        """A drag that reports each new cell under the pointer."""
        last = start

        def move(point: Point) -> None:
            nonlocal last
            if (cell := self.board.camera.cell_at(point)) != last:
                reach(last := cell)

        return Drag(move, self._finish)

    # The keyboard

    def _offer_keys(self, frame: Frame) -> None:
        frame.offer(Command("Use the tool", self._use_tool, ("space",)))
        for arrow, way in ARROWS.items():
            if self.editing.piece:
                slide = partial(self._slide, way)
                frame.offer(Command("Slide", slide, (arrow,), repeats=True, listed=False))
            elif self.tool in (Tool.DRAW, Tool.ERASE):
                line = partial(self._draw_line, way)
                frame.offer(Command("Line", line, (f"shift+{arrow}",), repeats=True, listed=False))
        if self.corner:
            frame.offer(
                Command("Give up the rectangle", partial(self.choose, self.tool), ("escape",))
            )

    def _use_tool(self) -> None:
        editing, cell = self.editing, self._cursor.use()
        if editing.piece:
            self._cursor.cell = min(editing.piece.cells)
            editing.put_down()
        elif self.tool == Tool.MOVE:
            self._pick_up(cell)
        elif self.tool == Tool.TASK:
            self._use_task_tool(cell)
        elif self.tool != Tool.RECTANGLE:
            self._paint([cell], "", land=self.tool == Tool.DRAW and not editing.grid.is_land(cell))
        elif self.corner:
            cells, self.corner = block(self.corner, cell, editing.grid), None
            self._paint(cells, "", land=not all(map(editing.grid.is_land, cells)))
        else:
            self.corner = cell

    def _draw_line(self, way: Cell) -> None:
        start = self._cursor.use()
        self._cursor.move(way, self.editing.grid)
        # A line that starts where the last one ended is the same stroke.
        if start != self._line_end:
            self.editing.finish()
        self._line_end = self._cursor.cell
        self._paint([start, self._line_end], f"{self.tool} line", land=self.tool == Tool.DRAW)

    def _slide(self, way: Cell) -> None:
        if piece := self.editing.piece:
            self.editing.place(piece := piece.slid(way), "slide")
            self.board.camera.follow(min(piece.cells))

    # A whole island

    def piece_commands(self) -> list[Command]:
        """With none held, each picks up the island under the cursor."""
        return [
            Command("Copy", self._copy, ("c",), icon="copy"),
            Command("Turn", partial(self._pose, Pose(turns=1)), ("r",), icon="turn"),
            Command("Mirror", partial(self._pose, Pose(mirrored=True)), ("f",), icon="mirror"),
            Command("Delete", self._delete, REMOVE, icon="bin"),
        ]

    def _pick_up(self, cell: Cell) -> None:
        level = self.editing.level
        self.editing.pick_up(cell, self._solver.known(level.grid, level.rules))

    def _held(self) -> Piece | None:
        if not self.editing.piece:
            self._pick_up(self._cursor.cell)
        if not self.editing.piece:
            self.tell("Point at an island first.")
        return self.editing.piece

    def _hold(self, piece: Piece) -> None:
        self.tool, self.corner = Tool.MOVE, None
        self.editing.place(piece)

    def _copy(self) -> Work:
        def steps() -> Steps[None]:
            if piece := self._held():
                twin = piece.twin()
                if not (copy := (yield from twin.in_open_water())):
                    self.tell("There is no open water for the copy, so it lies on the original.")
                self._hold(copy or twin)
                self.board.camera.follow(min((copy or piece).cells))

        return Work("Looking for open water…", steps())

    def _pose(self, pose: Pose) -> Work:
        def steps() -> Steps[None]:
            if piece := self._held():
                yield 0.3
                if not (posed := piece.posed(pose)):
                    self.tell("The board is too small for this island to turn.")
                yield 0.8
                self._hold(posed or piece)

        return Work("Turning the island…", steps())

    def _delete(self) -> None:
        if piece := self._held():
            self.editing.redraw(piece.under)
