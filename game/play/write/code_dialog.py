"""A dialog in which to read code that cannot be typed in: an earlier function, or an old text."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from game.widgets.code_page import CODE_LEADING, columns_in, draw_page, folded
from game.widgets.controls import Command
from game.widgets.dialogs import answer_row, draw_dialog_panel
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.syntax import coloured
from game.widgets.theme import BODY, CODE, GAP, ROW

WIDTH = 720


@dataclass(frozen=True)
class CodeDialog:
    """Some words over some code, with a button for each answer and one to close it."""

    title: str
    words: str
    code: str
    answers: Sequence[Command] = ()
    fewest_rows: int = 0  # so that a series of these dialogs keeps its buttons in one place
    scroller: Scroller = field(default_factory=lambda: Scroller("code to read"))

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the dialog, as tall as its code if there is room. Every button calls `close`."""
        code = coloured(tuple(self.code.rstrip().split("\n")), "python")
        page = folded(code, columns_in(frame, WIDTH - 8, CODE))
        code_height = max(page.row_count, self.fewest_rows) * CODE.size * CODE_LEADING + 18
        height = frame.height_of(self.words, WIDTH) + code_height + ROW + 2 * GAP
        box = draw_dialog_panel(frame, self.title, WIDTH, height)
        row = box.take_bottom(ROW, GAP)
        frame.flow(self.words, box, BODY, gap=GAP)
        frame.panel(box, frame.theme.well, 10)
        frame.offer(*self.scroller.commands())
        draw_page(frame, box.inset(4, 8), self.scroller, page, CODE, range(0))
        answer_row(
            frame, row.take_right(170 * (len(self.answers) + 1)), self.answers, close, "Close"
        )
