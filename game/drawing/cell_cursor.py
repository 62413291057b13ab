"""The cell that the keyboard is on, and the one under the pointer."""

from collections.abc import Callable
from functools import partial

from game.core.grid import Cell, Grid
from game.drawing.board import BoardView
from game.widgets.box import Point
from game.widgets.controls import Command, Drag
from game.widgets.events import ARROWS
from game.widgets.frame import Frame


class CellCursor:
    def __init__(self, board: BoardView) -> None:
        self.cell: Cell = (0, 0)
        self._board = board
        self._shown = False
        self._pointer: Point | None = None

    def use(self) -> Cell:
        """The cursor's cell, for a key that acts on it."""
        self._shown = True
        return self.cell

    def move(self, way: Cell, grid: Grid) -> None:
        """The first arrow only shows where the cursor is."""
        if self._shown:
            self.cell = (self.cell[0] + way[0], self.cell[1] + way[1])
        self._keep_on(grid)
        self._shown = True
        self._board.camera.follow(self.cell)

    def _keep_on(self, grid: Grid) -> None:
        r, c = self.cell
        self.cell = max(0, min(grid.height - 1, r)), max(0, min(grid.width - 1, c))

    def draw(self, frame: Frame, grid: Grid) -> None:
        """Draw over the board, and take the arrow keys. A moving pointer takes the cursor along."""
        pointed = self._board.pointed_cell(frame)
        if pointed and pointed in grid and frame.input_state.pointer != self._pointer:
            self.cell, self._shown = pointed, False
        self._pointer = frame.input_state.pointer
        self._keep_on(grid)
        if self._shown or pointed == self.cell:
            self._board.ring(
                frame, self.cell, frame.theme.text if self._shown else frame.theme.muted
            )
        for name, way in ARROWS.items():
            move = partial(self.move, way, grid)
            frame.offer(Command("Move", move, (name,), repeats=True, listed=False))


def cells_between(start: Cell, end: Cell) -> list[Cell]:
    """A line of cells joined by their edges, so that a fast stroke is still one island."""
    (r, c), cells = start, [start]
    down, across = end[0] - r, end[1] - c
    for _ in range(abs(down) + abs(across)):
        # Step along whichever axis is further behind.
        if (abs(r - start[0]) + 0.5) * abs(across) < (abs(c - start[1]) + 0.5) * abs(down):
            r += 1 if down > 0 else -1
        else:
            c += 1 if across > 0 else -1
        cells.append((r, c))
    return cells


def stroke(
    board: BoardView, start: Cell, paint: Callable[[list[Cell]], None], finish: Callable[[], None]
) -> Drag:
    """A drag that reports every cell it crosses, some of which may be off the grid."""
    last = start

    def move(point: Point) -> None:
        nonlocal last
        if (cell := board.camera.cell_at(point)) != last:
            paint(cells_between(last, cell))
            last = cell

    paint([start])
    return Drag(move, finish)
