"""A scrolling view of the learner's own file, with one line highlighted."""

from itertools import product

from game.core.errors import visible
from game.judge.source.text import Source
from game.widgets.box import Box
from game.widgets.code_page import CODE_LEADING, FoldedCode, columns_in, draw_page, folded
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.syntax import coloured
from game.widgets.theme import Style

STYLES = [Style("mono", half_points / 2) for half_points in range(29, 23, -1)]  # largest first
UNFOLDED_SHARE = 0.94  # of the lines; folding the longest few is better than making all small
FEWEST_COLUMNS = 20
ROWS_AROUND = 3  # how many rows are kept in sight above and below the highlighted line


class SourceView:
    """A panel that shows a solution's code with line numbers, and scrolls to a given line."""

    def __init__(self, source: Source) -> None:
        """Colour the code in advance, both as it is and with its indents halved."""
        self.source = source
        self.scroller = Scroller("code")
        lines = tuple(_printable(line) for line in source.lines)
        # Where room is short, indents are halved before any line is folded.
        halved = tuple(_with_half_the_indent(line) for line in lines)
        self._versions = [
            (coloured(version, source.language), _columns_needed(version))
            for version in (lines, halved)
        ]
        self._scrolled_for: object = None  # the line and the layout that were last scrolled to

    def draw(self, frame: Frame, box: Box, line: int | None, *, is_at_fault: bool = False) -> None:
        """Draw the code with a `line`, counted from 1, highlighted: in red if it is at fault."""
        frame.panel(box)
        view = box.inset(6, 8)
        page, style, gutter = self._fit(frame, view.w)
        lit = range(0)
        if line and line <= len(page.code.lines):
            lit = range(line - 1, line)
            self._scroll_to(lit, page, style, view.h)
        alarm = frame.theme.bad if is_at_fault else None
        draw_page(frame, view, self.scroller, page, style, lit, alarm=alarm, gutter=gutter)

    def _fit(self, frame: Frame, width: float) -> tuple[FoldedCode, Style, float]:
        """Return the page, the type and the width of the line numbers that best suit a width.

        The type is the largest in which nearly every line fits, or else the smallest.
        """
        for style, (code, columns_needed) in product(STYLES, self._versions):
            gutter = frame.width_of(str(len(code.lines)), style) + 12
            columns = columns_in(frame, width - gutter, style)
            if columns >= columns_needed:
                break
        return folded(code, max(FEWEST_COLUMNS, columns)), style, gutter

    def _scroll_to(self, lit: range, page: FoldedCode, style: Style, height: float) -> None:
        """Bring the `lit` lines into sight, once, so that the reader is free to scroll away.

        `height` is that of the view in which the page is drawn.
        """
        wanted = (lit, page.columns, height)
        if self._scrolled_for == wanted:
            return
        row_height = style.size * CODE_LEADING
        top = (page.first_rows[lit.start] - ROWS_AROUND) * row_height
        bottom = (page.first_rows[lit.stop] + ROWS_AROUND) * row_height
        offset = self.scroller.offset if self._scrolled_for else top
        self.scroller.offset = min(top, max(offset, bottom - height))
        self._scrolled_for = wanted


def _printable(line: str) -> str:
    """Return a line with spaces for its tabs, and escapes for its other unprintable characters."""
    line = line.expandtabs(4)
    return line if line.isprintable() else visible(line)  # `visible` is slow over a long file


def _with_half_the_indent(line: str) -> str:
    """Return a line with half of its leading spaces removed."""
    indent = len(line) - len(line.lstrip(" "))
    return line[indent // 2 :]


def _columns_needed(lines: tuple[str, ...]) -> int:
    """Return the width in characters that holds all but the longest few of the lines."""
    lengths = sorted(map(len, lines))
    return lengths[int(len(lines) * UNFOLDED_SHARE)]
