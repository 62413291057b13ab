"""A scrolling view of the learner's own file, with a line or two highlighted."""

from itertools import product

from game.core.errors import visible
from game.judge.source.notebooks import CELL_HEADING_LINE, is_notebook
from game.judge.source.text import Source
from game.widgets.box import Box
from game.widgets.code_page import CODE_LEADING, FoldedCode, columns_in, draw_page, folded
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.syntax import coloured
from game.widgets.theme import SMALL, Style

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
        lines = tuple(printable(line) for line in source.lines)
        # Where room is short, indents are halved before any line is folded.
        halved = tuple(_with_half_the_indent(line) for line in lines)
        self._versions = [
            (coloured(version, source.language), _columns_needed(version))
            for version in (lines, halved)
        ]
        self._numbers = _line_numbers(source)
        self._scrolled_for: object = None  # the line and the layout that were last scrolled to

    def draw(
        self, frame: Frame, box: Box, lit: int | None, faulty: int | None = None, title: str = ""
    ) -> None:
        """Draw the code under any `title`, with one line `lit` and a `faulty` one marked in red.

        Lines are counted from 1.
        """
        frame.panel(box)
        view = box.inset(6, 8)
        if title:
            frame.text(title, view.take_top(22, 6).inset(10, 0), SMALL, frame.theme.muted)
        page, style, gutter = self._fit(frame, view.w)
        lit_lines, faulty_lines = self._range_of(lit), self._range_of(faulty)
        if shown := lit_lines or faulty_lines:
            self._scroll_to(shown, page, style, view.h)
        draw_page(
            frame,
            view,
            self.scroller,
            page,
            style,
            lit_lines,
            faulty=faulty_lines,
            gutter=gutter,
            numbers=self._numbers,
        )

    def _range_of(self, line: int | None) -> range:
        """Return a range with just this line, counted from 0, or an empty one if there is none."""
        return range(line - 1, line) if line and 0 < line <= len(self._numbers) else range(0)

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


def printable(line: str) -> str:
    """Return a line with spaces for its tabs, and escapes for its other unprintable characters."""
    line = line.expandtabs(4)
    return line if line.isprintable() else visible(line)  # `visible` is slow over a long file


def _line_numbers(source: Source) -> list[str]:
    """Return the number beside each line. A notebook's are counted within their cells."""
    has_cells = is_notebook(source.name)
    numbers, number = [], 0
    for line in source.lines:
        number = 0 if has_cells and CELL_HEADING_LINE.fullmatch(line) else number + 1
        numbers.append(str(number or ""))
    return numbers


def _with_half_the_indent(line: str) -> str:
    """Return a line with half of its leading spaces removed."""
    indent = len(line) - len(line.lstrip(" "))
    return line[indent // 2 :]


def _columns_needed(lines: tuple[str, ...]) -> int:
    """Return the width in characters that holds all but the longest few of the lines."""
    lengths = sorted(map(len, lines))
    return lengths[int(len(lines) * UNFOLDED_SHARE)]
