"""The panel that shows the program beside the board, with the running line highlighted."""

from functools import partial

from game.core.search import Act
from game.drawing.stage.lettering import Lettering, StageActions
from game.drawing.stage.state.analysis import Analysis
from game.drawing.stage.state.listings import Listing
from game.files.literals import LANGUAGES
from game.widgets.box import Box
from game.widgets.buttons import button
from game.widgets.code_page import CODE_LEADING, columns_in, draw_page, folded
from game.widgets.controls import Control
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.syntax import coloured
from game.widgets.theme import Style

LARGEST_TYPE = 21
SMALLEST_TYPE = 16  # below this size, long lines are folded and not shrunk
FEWEST_ROWS = 10  # enough to show the whole of a depth-first fill


class CodePanel:
    """A scrolling view of the program, which follows the line that is running."""

    def __init__(self) -> None:
        """Start a code panel scrolled to its top, with no program until `draw` is given one.

        It keeps its own scroller, and remembers the lines that it last scrolled to, so that it
        scrolls by itself only when those or the layout change.
        """
        self._scroller = Scroller("code")
        self._scrolled_for: object = None  # the lit lines and the layout that were last scrolled to
        self._top_row = 0  # the row that was scrolled to the top then

    def draw(
        self,
        frame: Frame,
        box: Box,
        analysis: Analysis,
        act: Act,
        actions: StageActions | None,
        lettering: Lettering,
    ) -> None:
        """Draw the program with the lines of one `act` highlighted, under its language tabs.

        With no `actions` it is only a picture, and has no buttons.
        """
        program = analysis.program
        language = analysis.language
        frame.panel(box)
        view = box.inset(6, 7)
        top = view.take_top(30, 4).inset(4, 0)
        if actions:
            button(frame, top.take_right(32), actions.copy_code, "quiet")
        _draw_tabs(frame, top, language, actions)
        style, columns = _fit_type(frame, view, program, lettering)
        page = folded(coloured(program.lines, language), columns)
        row_height = style.size * CODE_LEADING
        view.h = max(1, view.h // row_height) * row_height
        lit = program.line_of[act]
        wanted = (program.lines, lit, columns, view.h)
        if self._scrolled_for != wanted:
            self._scrolled_for = wanted
            self._top_row = self._top_row_for(
                program, act, page.first_rows, round(view.h / row_height)
            )
            self._scroller.offset = self._top_row * row_height
        draw_page(frame, view, self._scroller, page, style, lit)

    def _top_row_for(self, program: Listing, act: Act, first_rows: list[int], rows: int) -> int:
        """Return the row to scroll to the top of a view that is `rows` tall.

        The view shows the scan or the fill, whichever does the `act`, and moves only as far as
        keeps the act's lines in sight. `first_rows` gives the first row of each line.
        """
        part = program.part_with(act)
        lit = program.line_of[act]
        top = max(first_rows[part.start], min(self._top_row, first_rows[part.stop] - rows))
        return min(first_rows[lit.start], max(top, first_rows[lit.stop] - rows))


def _draw_tabs(frame: Frame, row: Box, chosen: str, actions: StageActions | None) -> None:
    """Draw a tab for each language, or only the chosen one's name if there are no `actions`."""
    theme = frame.theme
    for language, name in LANGUAGES.items():
        is_chosen = language == chosen
        if not (actions or is_chosen):
            continue
        tab = row.take_left(frame.width_of(name, Style("bold", 17)) + 14, 4)
        if actions:
            frame.add(Control(name, tab, partial(actions.choose_language, language), radius=6))
        style = Style("bold" if is_chosen else "regular", 17)
        colour = theme.text if is_chosen or frame.is_hovered(name) else theme.muted
        frame.text(name, tab, style, colour, "centre")
        if is_chosen:
            frame.fill(tab.inset(7, 0).take_bottom(2.5), theme.accent)


def _fit_type(frame: Frame, view: Box, program: Listing, lettering: Lettering) -> tuple[Style, int]:
    """Return the largest type in which the running lines fit, and the characters in one row.

    If they fit in none, the type is the smallest.
    """
    longest = max(len(program.lines[n]) for lines in program.line_of.values() for n in lines)
    for half_points in range(2 * LARGEST_TYPE, 2 * SMALLEST_TYPE - 1, -1):
        style = lettering.style(half_points / 2, "mono")
        columns = columns_in(frame, view.w, style)
        if columns >= longest and FEWEST_ROWS * style.size * CODE_LEADING <= view.h:
            break
    return style, columns
