"""Putting the answer's lines in order, by dragging them or with the arrow keys."""

from collections.abc import Callable
from random import Random

from game.puzzles.exercises import Exercise
from game.widgets.box import Box, Point
from game.widgets.code_page import draw_code_line
from game.widgets.controls import Control, Drag
from game.widgets.events import KeyPress, Press
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.syntax import spans_of_snippet
from game.widgets.theme import CODE, Style, mix

TALLEST_ROW, SHORTEST_ROW = 32, 18
GUTTER = 30  # for a line's number
STEPS = {"up": -1, "down": 1}


def shuffled(exercise: Exercise) -> str:
    """Return the answer with its lines out of order, and in the same way every time.

    The last line is put first. It relies on the others, so that order is never a right one.
    """
    *lines, last = exercise.lines_to_order
    Random(exercise.name).shuffle(lines)
    return "\n".join([*exercise.given_lines, last, *lines, ""])


class LineOrder:
    """A view of some code in which whole lines are moved. The given lines stay at the top."""

    name = "lines"

    def __init__(self, exercise: Exercise, changed: Callable[[str], None]) -> None:
        """Start with the first line that can move chosen. `changed` is given each new text."""
        self._first = len(exercise.given_lines)
        self._changed = changed
        self._lines: list[str] = []
        self._chosen = self._first  # counted from 0
        self._is_held = False  # whether the arrows move the chosen line, and not the choice
        self._scroller = Scroller("lines view")
        self._row_height = float(TALLEST_ROW)

    def draw(
        self, frame: Frame, box: Box, text: str, *, lit: int | None, faulty: int | None
    ) -> None:
        """Draw each line of a text on a card. The lines to mark are counted from 1."""
        theme = frame.theme
        self._lines = lines = text.rstrip("\n").split("\n")
        frame.panel(box, theme.well, 10)
        view = box.inset(6)
        self._row_height = height = max(SHORTEST_ROW, min(TALLEST_ROW, view.h / len(lines)))
        widest = max(frame.width_of(line, CODE) for line in lines)
        scale = min(1, (view.w - GUTTER - 30) / max(1, widest), height / 21)
        style = CODE.scaled(max(0.7, scale))
        with self._scroller.area(frame, view, height * len(lines)) as content:
            top = content.y
            frame.add(
                Control(self.name, content, press=lambda it: self._grab(it, top), on_key=self._key)
            )
            for index, row in enumerate(content.rows(len(lines))):
                face = theme.raised if index >= self._first else theme.well
                if index + 1 == faulty:
                    face = mix(theme.well, theme.bad, 0.25)
                if self._is_held and index == self._chosen:
                    face = mix(theme.well, theme.accent, 0.25)
                card = row.inset(0, 1)
                frame.panel(card, theme.marker if index + 1 == lit else face, 6)
                self._draw_line(frame, card, index, style)

    def _draw_line(self, frame: Frame, card: Box, index: int, style: Style) -> None:
        """Draw a line's number and its code, with a ring if it is the chosen one."""
        theme = frame.theme
        if index == self._chosen and frame.has_focus(self.name):
            frame.outline(card, theme.accent if self._is_held else theme.muted, 6)
        if index >= self._first:
            frame.icon("move", card.take_right(20).centre, 12, theme.muted)
        frame.text(str(index + 1), card.take_left(GUTTER - 8, 8), style, theme.muted, "right")
        draw_code_line(frame, card, spans_of_snippet((self._lines[index],), "python")[0], style)

    def _grab(self, press: Press, top: float) -> Drag | None:
        """Pick up the line under the pointer, and return the drag that moves it, if it can move."""

        def index_at(point: Point) -> int:
            """Return the index of the row that is level with a point."""
            return int((point[1] - top) // self._row_height)

        def drop() -> None:
            """Leave the line where it now is."""
            self._is_held = False

        if not self._first <= index_at(press.point) < len(self._lines):
            return None
        self._chosen, self._is_held = index_at(press.point), True
        return Drag(lambda point: self._go_to(index_at(point)), drop)

    def _key(self, key: KeyPress) -> bool:
        """Pick up or drop a line, or go up or down. Return whether the key was one for that."""
        if key.name in ("space", "enter"):
            self._is_held = not self._is_held
        elif key.name in STEPS:
            self._go_to(self._chosen + STEPS[key.name])
            self._scroller.reveal(
                self._chosen * self._row_height, (self._chosen + 1) * self._row_height
            )
        else:
            return False
        return True

    def _go_to(self, index: int) -> None:
        """Choose the line at an index, or the nearest that can move. A held line goes there."""
        lines, start = self._lines, self._chosen
        self._chosen = min(max(index, self._first), len(lines) - 1)
        if self._is_held and self._chosen != start and start < len(lines):
            lines.insert(self._chosen, lines.pop(start))
            self._changed("\n".join([*lines, ""]))
