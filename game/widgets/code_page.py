"""Draws code in its syntax colours: a few lines, or a whole program in a scrolling view."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import pygame

from game.widgets.box import Box
from game.widgets.canvas import Canvas
from game.widgets.frame import Frame
from game.widgets.scroller import SCROLL_BAR_WIDTH, Scroller
from game.widgets.syntax import ColouredCode, Role, Span, spans_of_snippet
from game.widgets.theme import Colour, Style, Theme, mix

CODE_LINE_HEIGHT = 16  # the height of each line that `draw_code` draws, in design units
SNIPPET_STYLES = [Style("mono", half_points / 2) for half_points in range(27, 10, -1)]

CODE_LEADING = 1.36  # the height of a page's row, as a multiple of the type size
LONGEST_LINE = 400  # characters; a page leaves out the rest of a longer line
# This starts the later rows of a folded line. It is deeper than a block's indent, and of odd
# width, so that it lines up with no block.
CONTINUATION_MARK = "     ↳ "
COMMENT_MARK = re.compile(r"(#|//) ")


def draw_code_line(canvas: Canvas, row: Box, spans: Iterable[Span], style: Style) -> None:
    """Draw the spans of one line from left to right, each in the theme's colour for its role."""
    theme = canvas.theme
    colours: dict[Role, Colour] = {
        "plain": theme.text,
        "keyword": theme.keyword,
        "number": theme.literal,
        "string": theme.literal,
        "comment": theme.muted,
        "function": theme.function,
    }
    rest = row.inset()
    for text, role in spans:
        drawn = canvas.text(text, rest, style, colours[role])
        rest.take_left(drawn.w)


@lru_cache(maxsize=128)
def drawn_line(spans: tuple[Span, ...], style: Style, theme: Theme, unit: float) -> Canvas:
    """Return a see-through canvas with one row of code on it, which is quicker to paste than draw.

    `unit` is the pixels to a design unit.
    """
    measure = Canvas(pygame.Surface((0, 0)), theme, unit)
    row = Box(0, 0, _width_of(measure, spans, style) + 1, style.size * CODE_LEADING)
    canvas = Canvas(pygame.Surface(measure.rect(row).size, pygame.SRCALPHA), theme, unit)
    draw_code_line(canvas, row, spans, style)
    return canvas


def draw_code(canvas: Canvas, box: Box, lines: Sequence[str], lit: str = "") -> None:
    """Draw a few lines of Python on a panel, in type that is small enough to show them whole.

    Any line that contains the text `lit` is highlighted.
    """
    canvas.panel(box, canvas.theme.well, 10)
    inside = box.inset(10, 4).middle(box.w, len(lines) * CODE_LINE_HEIGHT)
    snippet = spans_of_snippet(tuple(lines), "python")
    # Text grows by whole pixels, and not in proportion, so each size is tried.
    for style in SNIPPET_STYLES:
        if all(_width_of(canvas, spans, style) <= inside.w for spans in snippet):
            break
    for row, line, spans in zip(inside.rows(len(lines)), lines, snippet, strict=True):
        if lit and lit in line:
            canvas.panel(row.inset(-4, 0), canvas.theme.marker, 4)
        draw_code_line(canvas, row, spans, style)


def _width_of(canvas: Canvas, spans: Iterable[Span], style: Style) -> float:
    """Return the width of some spans of code set side by side, in design units."""
    return sum(canvas.width_of(span.text, style) for span in spans)


class Row(NamedTuple):
    """One row of a folded line: a prefix, and then the line's characters `start` to `end`."""

    prefix: str  # "" on the line's first row
    start: int
    end: int


def fold(line: str, columns: int) -> list[Row]:
    """Return the rows that the first `LONGEST_LINE` characters of a line take on a page."""
    return fold_whole(line[:LONGEST_LINE], columns)


def fold_whole(line: str, columns: int) -> list[Row]:
    """Return the rows that a line takes on a page that is `columns` characters wide.

    The first row keeps the line's indent. The others start with an arrow or a comment's mark, so
    that none can pass for a statement of its own.
    """
    line = line.rstrip()
    if len(line) <= columns:
        return [Row("", 0, len(line))]
    indent = len(line) - len(line.lstrip())
    comment = COMMENT_MARK.match(line, indent)
    mark = comment[0] if comment else CONTINUATION_MARK
    prefix = line[: min(indent, columns // 2)] + mark
    # A row ends after a space or an opening bracket, or inside a word that would fill most of one.
    longest_word = max(1, columns - len(prefix) - 1)
    word = re.compile(rf"[^ (]{{1,{longest_word}}}[ (]*|[ (]+")
    rows = [Row("", 0, indent)]
    for found in word.finditer(line, indent):
        row = rows[-1]
        end = found.start() + len(found[0].rstrip())
        is_too_long = len(row.prefix) + end - row.start > columns
        if is_too_long and found.start() > indent:
            rows.append(Row(prefix, found.start(), end))
        else:
            rows[-1] = Row(row.prefix, row.start, end)
    return rows


class FoldedCode(NamedTuple):
    """A program laid out in rows of at most `columns` characters. Lines and rows count from 0."""

    code: ColouredCode
    columns: int
    first_rows: list[int]  # the first row of each line, and lastly the number of rows

    @property
    def row_count(self) -> int:
        """How many rows the whole program takes, once its long lines are folded."""
        return self.first_rows[-1]

    def line_at(self, row: int) -> int:
        """Return the line that a row is part of."""
        return bisect_right(self.first_rows, row) - 1

    def spans_at(self, row: int) -> list[Span]:
        """Return the coloured text of a row, with the prefix of a continued line."""
        line = self.line_at(row)
        rows = fold(self.code.lines[line], self.columns)
        prefix, start, end = rows[row - self.first_rows[line]]
        spans = self.code.spans(line, start, end)
        if not prefix:
            return spans
        is_in_comment = all(span.role == "comment" for span in spans)
        return [Span(prefix, "comment" if is_in_comment else "plain"), *spans]


@lru_cache(maxsize=4)
def folded(code: ColouredCode, columns: int) -> FoldedCode:
    """Return a program laid out for a page that is `columns` characters wide."""
    heights = (len(fold(line, columns)) if len(line) > columns else 1 for line in code.lines)
    return FoldedCode(code, columns, [0, *accumulate(heights)])


def columns_in(frame: Frame, width: float, style: Style) -> int:
    """Return how many monospaced characters fit across a page, beside its margins and its bar."""
    sample = "0" * 50  # one character's width would be rounded to a whole pixel
    return int((width - SCROLL_BAR_WIDTH - 14) / frame.width_of(sample, style) * len(sample))


def draw_band(canvas: Canvas, band: Box, *, is_faulty: bool) -> None:
    """Draw the band that lies behind lit lines of code, or the red one behind faulty lines."""
    theme = canvas.theme
    canvas.panel(band, mix(theme.panel, theme.bad, 0.2) if is_faulty else theme.marker, 6)
    canvas.fill(band.inset(0, 3).take_left(3), theme.bad if is_faulty else theme.gold)


def draw_page(
    frame: Frame,
    view: Box,
    scroller: Scroller,
    page: FoldedCode,
    style: Style,
    lit: range,
    *,
    faulty: range = range(0),
    gutter: float = 0,
    numbers: Sequence[str] = (),
) -> None:
    """Draw the part of a program that is scrolled into view, with the lines in `lit` highlighted.

    Those in `faulty` are marked in red, unless they are lit. `gutter` is the width of a column that
    shows each line's entry in `numbers`, or 0 for none.
    """
    theme = frame.theme
    row_height = style.size * CODE_LEADING
    with scroller.area(frame, view, page.row_count * row_height) as content:
        for lines, is_faulty in ((faulty, True), (lit, False)):
            if lines:
                top, end = (page.first_rows[it] * row_height for it in (lines.start, lines.stop))
                band = Box(content.x, content.y + top, content.w, end - top)
                draw_band(frame, band, is_faulty=is_faulty)
        first = int(scroller.offset / row_height)
        stop = min(page.row_count, first + int(view.h / row_height) + 2)
        # Far down a long file, the text is plain for some frames, until its colours catch up.
        for _ in frame.while_there_is_time(page.code.read_through(page.line_at(stop - 1))):
            pass
        for row in range(first, stop):
            box = Box(content.x + 8, content.y + row * row_height, content.w, row_height)
            if box.centre not in view:
                continue
            line = page.line_at(row)
            margin = box.take_left(gutter)
            if gutter and row == page.first_rows[line]:
                frame.text(
                    numbers[line], margin.take_left(gutter - 10), style, theme.muted, "right"
                )
            draw_code_line(frame, box, page.spans_at(row), style)
