"""A strip that shows a line or two of text, and a dialog for text that is too long for it."""

from collections.abc import Callable
from dataclasses import dataclass, field

from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.canvas import Align
from game.widgets.controls import Command
from game.widgets.dialogs import draw_dialog_panel
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import BODY, GAP, HEADING, ROW, SMALL

NOTE_HEIGHT = 44  # the usual height of a strip
PAGE_WIDTH = 680


@dataclass(frozen=True)
class Page:
    """A dialog that shows a long text in full."""

    title: str
    text: str
    scroller: Scroller = field(default_factory=lambda: Scroller("page"))

    def draw(self, frame: Frame, close: Callable[[], None]) -> None:
        """Draw the title and the whole text in a scrolling dialog, whose button calls `close`."""
        height = frame.height_of(self.text, PAGE_WIDTH)
        box = draw_dialog_panel(frame, self.title, PAGE_WIDTH + 16, height + ROW + GAP)
        done = Command("Close", close, ("escape", "enter"))
        button(frame, box.take_bottom(ROW, GAP).take_right(140), done, "primary")
        frame.offer(*self.scroller.commands())
        with self.scroller.area(frame, box, height) as content:
            frame.paragraph(self.text, content.take_left(PAGE_WIDTH))


def note_strip(
    frame: Frame,
    box: Box,
    text: str,
    open_page: Callable[[Page], None],
    lead: str = "",
    align: Align = "centre",
) -> None:
    """Draw a short text in a strip, after a highlighted `lead` word if there is one.

    If the text is too long, a "Read all" button calls `open_page` with a dialog that holds all of
    it.
    """
    row = box.inset(6, 0)
    if lead:
        row.take_left(frame.text(lead, row, HEADING, frame.theme.accent).w, 12)
    if frame.height_of(text, row.w, SMALL) > row.h:
        read = Command("Read all", lambda: open_page(Page(lead or "About this level", text)))
        button(frame, row.take_right(92, 8).middle(92, 32), read)
    frame.paragraph(text, row, BODY, align="left" if lead else align, middle=True)
