"""Pencilling land, water and numbers in the hidden cells, with the pointer or the keyboard."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from game.core.grid import Cell
from game.drawing.board import BoardView
from game.drawing.cell_cursor import CellCursor, start_stroke
from game.puzzles.clouds.round import CloudsRound
from game.puzzles.clouds.rules import LAND_MARK, WATER_MARK, Mark, Marks
from game.widgets.box import Box
from game.widgets.buttons import button, choice
from game.widgets.controls import Command, Drag
from game.widgets.events import Press
from game.widgets.frame import Frame
from game.widgets.keys import REMOVE_KEYS
from game.widgets.theme import BODY, SMALL, Style

Tool = Literal["land", "water", "number"]

TIPS: dict[Tool, str] = {
    "land": "Click for land. Right-click for water.",
    "water": "Click a cloud to pencil in water. Click again to rub it out.",
    "number": "Click to note this number, or drag to count on. Notes do not affect your answer.",
}
KEYS_TIP = "Space for land, full stop for water. Type digits to note a number."


class Pencil:
    """The player's pencil: what a click draws, and any stroke or number that is under way."""

    def __init__(self, played: CloudsRound, board: BoardView, tap: Callable[[], None]) -> None:
        """Start with land chosen, and the cursor on the first cloud. `tap` sounds each move."""
        self._round = played
        self._board = board
        self._tap = tap
        self._hidden = played.clues.task.hidden
        # No hidden cell's number can be higher than this.
        self._highest = max(played.clues.numbers.values(), default=1) + played.clues.hidden_land
        self._cursor = CellCursor(board)
        self._cursor.cell = min(self._hidden, default=(0, 0))
        self._tool: Tool = "land"
        self._number = 1  # the one that the number tool writes next
        self._stroke: dict[Cell, Mark | None] = {}  # a drag's changes so far; None rubs out
        self._typed: tuple[Cell, Marks] | None = None  # where the last digit went, and the result

    @property
    def marks(self) -> Marks:
        """The marks as they would be if any drag ended now."""
        changed = {**self._round.marks.now, **self._stroke}
        return {cell: mark for cell, mark in changed.items() if mark is not None}

    def press(self, cell: Cell, press: Press) -> Drag:
        """Begin a stroke. It rubs out if it starts on its own mark, and counts on from a number."""
        tool = "water" if press.button == "right" else self._tool
        mark = {"land": LAND_MARK, "water": WATER_MARK, "number": self._number}[tool]
        if tool != "water" and cell in self._round.clues.numbers:
            mark = self._round.clues.numbers[cell] + 1
        paint = partial(self._paint, None if self._already_has(cell, mark) else mark)
        return start_stroke(self._board, cell, paint, self._finish_stroke)

    def _already_has(self, cell: Cell, mark: Mark) -> bool:
        """Return whether a cell has a mark. One with any number has the mark of land."""
        present = self._round.marks.now.get(cell)
        return present is not None and mark in (present, min(present, LAND_MARK))

    def _paint(self, mark: Mark | None, cells: list[Cell]) -> None:
        """Add the hidden ones of some cells to the stroke. A number rises by one for each."""
        for cell in cells:
            if cell not in self._hidden or cell in self._stroke:
                continue
            if mark is not None and mark > LAND_MARK:
                self._stroke[cell] = min(self._highest, mark + len(self._stroke))
                self._number = min(self._highest, mark + len(self._stroke))
            elif mark is None or not self._already_has(cell, mark):  # land keeps its number
                self._stroke[cell] = mark

    def _finish_stroke(self) -> None:
        """Make the stroke one move, which can be undone."""
        if self._stroke:
            self._round.marks.push(self.marks)
            self._stroke = {}
            self._tap()

    def _write(self, mark: Mark | None) -> None:
        """Put a mark in the cursor's cell if that is hidden, or rub it out with None."""
        if (cell := self._cursor.use()) in self._hidden:
            self._stroke[cell] = mark
            self._finish_stroke()

    def _toggle(self, mark: Mark) -> None:
        """Put a mark in the cursor's cell, or rub it out if it is there already."""
        self._write(None if self._already_has(self._cursor.cell, mark) else mark)

    def _type(self, digit: int) -> None:
        """Add a digit to the number just typed in the cursor's cell, or start another.

        It starts another if no cell could have so high a number. A 0 by itself means water.
        """
        cell, marks = self._cursor.cell, self._round.marks.now
        longer = 10 * marks.get(cell, 0) + digit
        if self._typed == (cell, marks) and 0 < longer <= self._highest:
            self._write(longer)
        elif not digit:
            self._toggle(WATER_MARK)
        elif digit <= self._highest:
            self._write(digit)
        self._typed = cell, self._round.marks.now

    def _go_to_next_blank(self) -> None:
        """Move the cursor to the next hidden cell with no mark, going round in reading order.

        If the keyboard was not in use, it goes to the first such cell.
        """
        after = self._cursor.cell if self._cursor.by_keyboard else (-1, -1)
        here = self._cursor.use()
        blanks = self._hidden.difference(self._round.marks.now)
        self._cursor.cell = min(blanks, key=lambda cell: (cell <= after, cell), default=here)
        self._board.camera.follow(self._cursor.cell)

    def draw_cursor(self, frame: Frame, water_key: str = ".") -> None:
        """Draw the cursor on the board, and offer the keys that pencil in its cell."""
        self._cursor.draw(frame, self._round.clues.grid)
        if self._typed and self._typed[0] != self._cursor.cell:
            self._typed = None
        frame.offer(
            Command("Pencil in land", partial(self._toggle, LAND_MARK), ("space",)),
            Command("Pencil in water", partial(self._toggle, WATER_MARK), (water_key,)),
            Command("Go to the next blank cloud", self._go_to_next_blank, ("n",)),
            Command("Rub out", partial(self._write, None), REMOVE_KEYS),
            *(Command("Type", partial(self._type, n), (str(n),), listed=False) for n in range(10)),
        )

    def draw_tools(self, frame: Frame, box: Box) -> None:
        """Draw the choice of what a click pencils in, Start over and a tip, at the top of `box`."""
        row, marks = box.take_top(34, 5), self._round.marks
        start_over = Command("Start over", partial(marks.push, {}), ("x",), bool(marks.now), "bin")
        button(frame, row.take_right(34, 4), start_over)
        self.draw_choice(frame, row)
        tip = KEYS_TIP if self._cursor.by_keyboard else TIPS[self._tool]
        frame.flow(tip, box, SMALL, frame.theme.muted)

    def draw_choice(self, frame: Frame, row: Box, style: Style = BODY) -> None:
        """Draw the choice of what a click pencils in: land, water or a number."""
        tools: dict[Tool, str] = {"land": "Land", "water": "Water", "number": "Number"}
        if self._tool == "number":
            tools["number"] = str(self._number)
            for label, icon, by in (("Higher number", "plus", 1), ("Lower number", "minus", -1)):
                is_possible = 1 <= self._number + by <= self._highest
                step = Command(label, partial(self._step, by), enabled=is_possible, icon=icon)
                button(frame, row.take_right(32, 4), step)
        choice(frame, row, tools, self._tool, self._choose, style)

    def _choose(self, tool: Tool) -> None:
        """Choose what a click pencils in."""
        self._tool = tool

    def _step(self, by: int) -> None:
        """Change the number that a click notes."""
        self._number += by
