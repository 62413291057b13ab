"""The level that is being edited, and the history that undoes its changes.

A *gesture* is a series of changes that one undo takes back, such as a stroke of the brush or the
typing of a title.
"""

from dataclasses import replace
from typing import Any

from game.core.grid import Cell, Cells, Grid, bounds
from game.core.history import History
from game.core.jobs import finish
from game.core.level import Level
from game.core.solver import Solution
from game.core.stepwise import islands_in_steps
from game.features.editor.state.reshaping import Piece, resized, shift_of
from game.puzzles.staging import with_rings
from game.puzzles.table import editing_of


class Editing:
    """A level in the editor, with its undo history and any island that has been picked up."""

    def __init__(self, level: Level) -> None:
        """Start from a level, with nothing to undo and no island held."""
        self.level = level  # as it stands, with any unfinished gesture
        self.piece: Piece | None = None  # the island that is held
        self._history = History(level)
        self._gesture = ""  # the name of the unfinished gesture, if there is one

    @property
    def grid(self) -> Grid:
        return self.level.grid

    def change(self, gesture: str = "", **fields: Any) -> None:
        """Give new values to some of the level's fields.

        Changes that follow one another under one gesture's name are undone together, and a change
        with no name is undone by itself. Changing the board or the rules also lets go of the held
        island, and removes any rings that point out islands in the classroom.
        """
        if gesture != self._gesture:
            self.finish_gesture()
        self.level = replace(self.level, **fields)
        self._gesture = gesture
        if "grid" in fields or "rules" in fields:
            self.level = with_rings(self.level, ())
            self.piece = None
        if not gesture:
            self.finish_gesture()

    def set_grid(self, grid: Grid, gesture: str = "", **fields: Any) -> None:
        """Replace the board with another of the same size, as part of a gesture if one is named.

        Any other `fields` of the level change in the same step.
        """
        # Rows that did not change are shared, so that a long history stays small.
        old_rows = {row: row for row in self.grid.rows}
        shared = Grid(tuple(old_rows.get(row, row) for row in grid.rows))
        self.change(gesture, grid=shared, **fields)

    def set_hidden(self, cells: Cells, gesture: str = "") -> None:
        """Make the task hide these cells, if its kind can, as part of a gesture if one is named."""
        self.change(gesture, task=editing_of(self.level).with_hidden(cells))

    def resize(self, height: int, width: int, anchor: tuple[float, float]) -> None:
        """Change the board's size, keeping its land at `anchor`.

        The anchor runs from (0, 0) at the top left to (1, 1) at the bottom right.
        """
        old = self.grid
        self.replace_board(
            resized(old, height, width, anchor), shift_of(old, height, width, anchor)
        )

    def trim(self) -> None:
        """Cut away the empty rows and columns round the land and any clouds."""
        if kept := [*self.grid.land(), *self.level.task.hidden]:
            top, left, height, width = bounds(kept)
            rows = (row[left : left + width] for row in self.grid.rows[top : top + height])
            self.replace_board(Grid(rows), (-top, -left))

    def replace_board(self, grid: Grid, by: Cell = (0, 0), **fields: Any) -> None:
        """Replace the board with one of any size, and adjust the task to fit it.

        The old land has moved `by` so many rows and columns. Any other `fields` of the level change
        in the same step.
        """
        task = editing_of(replace(self.level, grid=grid)).with_land_moved(by)
        self.change(grid=grid, task=task, **fields)

    def import_level(self, imported: Level) -> None:
        """Replace the level with an imported one, in a step that can be undone.

        A bare grid replaces only the board, and the title if there is none yet. A whole level
        brings its own words, rules and task.
        """
        self.finish_gesture()
        if is_bare_grid(imported):
            title = self.level.title or imported.title
            imported = replace(with_rings(self.level, ()), grid=imported.grid, title=title)
        fitted_task = editing_of(imported).with_land_moved((0, 0))
        self._history.push(replace(imported, task=fitted_task))
        self._load_from_history()

    def finish_gesture(self) -> None:
        """End any gesture in progress, so that its changes become one step in the history."""
        self._history.push(self.level)
        self._gesture = ""

    def pick_up(self, cell: Cell, known: Solution | None = None) -> None:
        """Hold the island at a cell. On water, let go of any that is held.

        A `known` solution of the board as it stands saves filling it again.
        """
        self.finish_gesture()
        if self.piece and cell in self.piece.cells:
            return
        islands = known.islands if known else finish(islands_in_steps(self.grid, self.level.rules))
        island = next((cells for cells in islands if cell in cells), None)
        self.piece = Piece.lifted(island, self.level) if island else None

    def place(self, piece: Piece, gesture: str = "") -> None:
        """Change the board to show an island where `piece` has it, and keep holding it.

        Changes in a row under one named `gesture` are undone together.
        """
        self._set_board(piece.grid, piece.other_clouds | piece.cloud, gesture)
        self.piece = piece

    def remove(self, piece: Piece) -> None:
        """Take an island off the board, with its cloud."""
        self._set_board(piece.under, piece.other_clouds)

    def _set_board(self, grid: Grid, hidden: Cells, gesture: str = "") -> None:
        """Replace both the land and the hidden cells, in one change."""
        self.set_grid(grid, gesture, task=editing_of(self.level).with_hidden(hidden))

    def put_down(self) -> None:
        """Let go of the held island, leaving it where it lies."""
        self.finish_gesture()
        self.piece = None

    @property
    def can_undo(self) -> bool:
        return self._history.can_undo or self.level != self._history.now

    @property
    def can_redo(self) -> bool:
        return self._history.can_redo and self.level == self._history.now

    def undo(self) -> None:
        """End any unfinished gesture, and take back the latest change, if there is one."""
        self.finish_gesture()
        self._history.undo()
        self._load_from_history()

    def redo(self) -> None:
        """End any unfinished gesture, and make the last undone change again, if there is one."""
        self.finish_gesture()
        self._history.redo()
        self._load_from_history()

    def _load_from_history(self) -> None:
        """Make the history's present state the level, and let go of any held island."""
        self.level = self._history.now
        self.piece = None


def is_bare_grid(level: Level) -> bool:
    """Return whether a level has nothing but a board and perhaps a title."""
    return level == Level(level.grid, level.title)
