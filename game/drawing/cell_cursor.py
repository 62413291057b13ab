"""Choosing cells on a board: a cursor for the keyboard, and strokes for the pointer."""

from collections.abc import Callable
from functools import partial

from game.core.grid import Cell, Grid
from game.drawing.board import BoardView
from game.widgets.box import Point
from game.widgets.controls import Command, Drag
from game.widgets.events import ARROWS
from game.widgets.frame import Frame

RING_CLEARANCE = 5  # design units


class CellCursor:
    """The chosen cell of a board. The arrow keys move it, and so does the pointer."""

    def __init__(self, board: BoardView) -> None:
        """Start a cursor on the top left cell of `board`, not yet used by the keyboard."""
        self.cell: Cell = (0, 0)
        self._board = board
        self.by_keyboard = False  # whether the keyboard has used it since the pointer last did
        self._last_pointer: Point | None = None

    def use(self) -> Cell:
        """Return the cursor's cell for a key that acts on it, and make the cursor show."""
        self.by_keyboard = True
        return self.cell

    def move(self, way: Cell, grid: Grid) -> None:
        """Move the cursor by `way`, in rows and columns, and keep it on the grid and in sight.

        If the keyboard was not in use, this only shows where the cursor is.
        """
        if self.by_keyboard:
            self.cell = (self.cell[0] + way[0], self.cell[1] + way[1])
        self._keep_on(grid)
        self.by_keyboard = True
        self._board.camera.follow(self.cell)

    def _keep_on(self, grid: Grid) -> None:
        """Move the cursor to the nearest cell of the grid, if it is off it."""
        r, c = self.cell
        self.cell = max(0, min(grid.height - 1, r)), max(0, min(grid.width - 1, c))

    def draw(self, frame: Frame, grid: Grid, ringed: Cell | None = None) -> None:
        """Draw the cursor as a ring on the board, and offer the arrow keys that move it.

        If the pointer has moved over the grid, the cursor first goes to the cell under it. On a
        cell that is already `ringed`, the cursor is wider, so that both rings show.
        """
        pointed = self._board.pointed_cell(frame)
        pointer = frame.input_state.pointer
        if pointed and pointed in grid and pointer != self._last_pointer:
            self.cell = pointed
            self.by_keyboard = False
        self._last_pointer = pointer
        self._keep_on(grid)
        if self.by_keyboard or pointed == self.cell:
            box = self._board.camera.box_of(self.cell)
            if self.cell == ringed:
                box = box.inset(-RING_CLEARANCE)
            colour = frame.theme.text if self.by_keyboard else frame.theme.muted
            self._board.ring_box(frame, box, colour)
        for name, way in ARROWS.items():
            move = partial(self.move, way, grid)
            frame.offer(Command("Move", move, (name,), repeats=True, listed=False))


def cells_between(start: Cell, end: Cell) -> list[Cell]:
    """Return a line of cells from `start` to `end`, both included.

    Each shares a side with the next, so that a fast stroke still draws one island.
    """
    cells = [start]
    r, c = start
    down, across = end[0] - r, end[1] - c
    for _ in range(abs(down) + abs(across)):
        # Step along whichever axis is further behind.
        if (abs(r - start[0]) + 0.5) * abs(across) < (abs(c - start[1]) + 0.5) * abs(down):
            r += 1 if down > 0 else -1
        else:
            c += 1 if across > 0 else -1
        cells.append((r, c))
    return cells


def start_stroke(
    board: BoardView, start: Cell, paint: Callable[[list[Cell]], None], finish: Callable[[], None]
) -> Drag:
    """Call `paint` with the cell `start`, and return a drag that calls it with the cells crossed.

    Some of those cells may be off the grid. `finish` is called when the button is released.
    """
    last = start

    def move(point: Point) -> None:
        """Paint the cells from the last one to that under `point`, if it is another."""
        nonlocal last
        if (cell := board.camera.cell_at(point)) != last:
            paint(cells_between(last, cell))
            last = cell

    paint([start])
    return Drag(move, finish)
