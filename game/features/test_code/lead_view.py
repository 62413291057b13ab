"""The panel under the code that says which line to change and, only if asked, how."""

from collections.abc import Callable

from game.drawing.source_view import printable
from game.features.test_code.state.line_search import LineSearch
from game.judge.report import Lead
from game.judge.source.text import Source
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.code_page import CODE_LEADING, columns_in, fold
from game.widgets.controls import Command
from game.widgets.frame import Frame
from game.widgets.scroller import SCROLL_BAR_WIDTH, Scroller
from game.widgets.theme import BODY, HEADING, PAD, SMALL, Style, mix

HELP_KEYS = ("h",)  # as for a hint in a level
EDIT_STYLE = Style("mono", 13)
EDIT_ROW_HEIGHT = EDIT_STYLE.size * CODE_LEADING
TITLE_HEIGHT = 32
LARGEST_SHARE = 0.55  # of the height that the panel shares with the code
MARK_WIDTH = 2  # characters, before each line of an edit

# Gives the present number of a line of the code that was tested, or None if that is unsure.
LineNow = Callable[[int | None], int | None]


class LeadView:
    """A panel with the line to change, the sort of slip that is there, and perhaps the edit."""

    def __init__(self) -> None:
        """Start scrolled to the top."""
        self._scroller = Scroller("lead")

    def draw(
        self, frame: Frame, box: Box, search: LineSearch, source: Source, line_now: LineNow
    ) -> None:
        """Draw as much of the lead as has been asked for, in room taken off the bottom of `box`."""
        if not (lead := search.shown_lead):
            return
        theme, line, stopped_at = frame.theme, line_now(lead.line), line_now(search.report.line)
        width = box.w - 2 * PAD - SCROLL_BAR_WIDTH - 2
        rows = _rows_of_edit(frame, lead, width) if search.is_edit_wanted else []
        note = ""
        if search.is_edit_wanted:
            note = f"{lead.effect} Your own code has not been changed."
        elif stopped_at and stopped_at != line:
            note = f"The red mark on line {stopped_at} is only where it stopped."
        words, note = source.with_cells_named(lead.cause.words), source.with_cells_named(note)
        edit_height = len(rows) * EDIT_ROW_HEIGHT + 18 if rows else 0
        note_height = frame.height_of(note, width, SMALL) if note else 0
        height = frame.height_of(words, width) + 6 + edit_height + note_height
        panel = box.take_bottom(min(box.h * LARGEST_SHARE, TITLE_HEIGHT + height + 28), 8)
        frame.panel(panel)
        inside = panel.inset(PAD, 12)
        top = inside.take_top(TITLE_HEIGHT, 4)
        if not search.is_edit_wanted:
            show = Command("Show the change", search.ask_for_edit, HELP_KEYS)
            button(frame, top.take_right(176, 8), show)
        heading = f"Look at line {line}" if line else f"It was line {lead.line} in that run"
        frame.text(source.with_cells_named(heading), top, HEADING, theme.accent)
        with self._scroller.area(frame, inside, height) as content:
            content.w = width
            frame.flow(words, content, BODY)
            if rows:
                _draw_edit(frame, content.take_top(edit_height - 6, 6), rows)
            frame.flow(note, content, SMALL, theme.muted)


def _rows_of_edit(frame: Frame, lead: Lead, width: float) -> list[tuple[str, str]]:
    """Return the mark ("-", "+" or " ") and the text of each row that an edit takes in a width.

    Long lines are folded.
    """
    columns = columns_in(frame, width, EDIT_STYLE) - MARK_WIDTH
    code = [printable(line[MARK_WIDTH:]) for line in lead.edit]
    return [
        (marked[:1], prefix + line[start:end])
        for marked, line in zip(lead.edit, code, strict=True)
        for prefix, start, end in fold(line, columns)
    ]


def _draw_edit(frame: Frame, box: Box, rows: list[tuple[str, str]]) -> None:
    """Draw an edit's rows: in red with a minus if removed, and in green with a plus if added."""
    theme = frame.theme
    frame.panel(box, theme.well, 8)
    inside = box.inset(6)
    for mark, text in rows:
        row = inside.take_top(EDIT_ROW_HEIGHT)
        colour = {"-": theme.bad, "+": theme.good}.get(mark)
        if colour:
            frame.fill(row, mix(theme.well, colour, 0.1))
        frame.text(f"{mark} {text}", row.inset(4, 0), EDIT_STYLE, colour or theme.muted)
