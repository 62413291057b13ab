"""A level being edited, with undo a gesture at a time."""

from dataclasses import replace
from typing import Any

from game.core.grid import Cell, Grid, bounds
from game.core.history import History
from game.core.jobs import finish
from game.core.level import Level
from game.core.solver import Solution
from game.core.stepwise import islands_in_steps
from game.features.editor.state.reshaping import Piece, resized, shift_of, trimmed
from game.puzzles.staging import with_rings
from game.puzzles.table import editing_of


class Editing:
    def __init__(self, level: Level) -> None:
        self.level = level  # as it stands, with any unfinished gesture
        self.piece: Piece | None = None
        self._history = History(level)
        self._gesture = ""

    @property
    def grid(self) -> Grid:
        return self.level.grid

    def change(self, gesture: str = "", **fields: Any) -> None:
        """Changes that follow one another under one gesture's name are undone together."""
        if gesture != self._gesture:
            self.finish()
        self.level, self._gesture = replace(self.level, **fields), gesture
        if "grid" in fields or "rules" in fields:
            self.level, self.piece = with_rings(self.level, ()), None
        if not gesture:
            self.finish()

    def redraw(self, grid: Grid, gesture: str = "") -> None:
        # Rows that did not change are shared, so that a long history stays small.
        known = {row: row for row in self.grid.rows}
        self.change(gesture, grid=Grid(tuple(known.get(row, row) for row in grid.rows)))

    def resize(self, height: int, width: int, anchor: tuple[float, float]) -> None:
        old = self.grid
        self.reframe(resized(old, height, width, anchor), shift_of(old, height, width, anchor))

    def trim(self) -> None:
        top, left, *_ = bounds(self.grid.land() or [(0, 0)])
        self.reframe(trimmed(self.grid), (-top, -left))

    def reframe(self, grid: Grid, by: Cell = (0, 0), **fields: Any) -> None:
        """Change to a board of another size, on which the old land has moved `by` so much."""
        self.change(
            grid=grid, task=editing_of(replace(self.level, grid=grid)).with_land_moved(by), **fields
        )

    def take_in(self, imported: Level) -> None:
        """A bare grid keeps the words and rules that are here. A whole level brings its own."""
        self.finish()
        if is_bare_grid(imported):
            title = self.level.title or imported.title
            imported = replace(with_rings(self.level, ()), grid=imported.grid, title=title)
        self._history.push(replace(imported, task=editing_of(imported).with_land_moved((0, 0))))
        self._return_to_history()

    def finish(self) -> None:
        self._history.push(self.level)
        self._gesture = ""

    def pick_up(self, cell: Cell, known: Solution | None = None) -> None:
        """Hold the island at a cell. On water, let go of any that is held.

        A `known` solution of the board as it stands saves filling it again.
        """
        self.finish()
        if not (self.piece and cell in self.piece.cells):
            islands = (
                known.islands if known else finish(islands_in_steps(self.grid, self.level.rules))
            )
            island = next((each for each in islands if cell in each), None)
            self.piece = Piece(island, self.grid.painted(island, land=False)) if island else None

    def place(self, piece: Piece, gesture: str = "") -> None:
        self.redraw(piece.grid, gesture)
        self.piece = piece

    def put_down(self) -> None:
        self.finish()
        self.piece = None

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo or self.level != self._history.now

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo and self.level == self._history.now

    def undo(self) -> None:
        self.finish()
        self._history.undo()
        self._return_to_history()

    def redo(self) -> None:
        self.finish()
        self._history.redo()
        self._return_to_history()

    def _return_to_history(self) -> None:
        self.level, self.piece = self._history.now, None


def is_bare_grid(level: Level) -> bool:
    """Whether there is nothing to it but land, water and perhaps a title."""
    return level == Level(level.grid, level.title)
