"""Code in its syntax colours: a few lines, or a whole program in a scrolling view."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from game.drawing.stage.state.listings import spans
from game.widgets.box import Box
from game.widgets.canvas import Canvas
from game.widgets.frame import Frame
from game.widgets.scroller import BAR, Scroller
from game.widgets.theme import Colour, Style, mix

CODE_LINE = 16

LEADING = 1.36
CARRIED_ON = "     ↳ "  # deeper than a block, and of odd width, so that it lines up with none


def draw_code_line(canvas: Canvas, row: Box, line: str, language: str, style: Style) -> None:
    theme, rest = canvas.theme, row.inset()
    colours = {
        "keyword": theme.keyword,
        "number": theme.literal,
        "string": theme.literal,
        "comment": theme.muted,
        "name": theme.function,
    }
    for text, kind in spans(line, language):
        rest.take_left(canvas.text(text, rest, style, colours.get(kind)).w)


def draw_code(canvas: Canvas, box: Box, lines: Sequence[str], lit: str = "") -> None:
    """A few lines of Python, small enough to show whole. Any that holds `lit` is highlighted."""
    canvas.panel(box, canvas.theme.well, 10)
    inside = box.inset(10, 4).middle(box.w, len(lines) * CODE_LINE)
    # Text grows by whole pixels, and not in proportion, so each size is tried.
    styles = (Style("mono", half / 2) for half in range(27, 10, -1))
    for style in styles:
        if all(_width_of(canvas, line, style) <= inside.w for line in lines):
            break
    for row, line in zip(inside.rows(len(lines)), lines, strict=True):
        if lit and lit in line:
            canvas.panel(row.inset(-4, 0), canvas.theme.marker, 4)
        draw_code_line(canvas, row, line, "python", style)


def _width_of(canvas: Canvas, line: str, style: Style) -> float:
    return sum(canvas.width_of(text, style) for text, _ in spans(line, "python"))


class Folded(NamedTuple):
    rows: list[tuple[int, str]]  # each with the place of the line that it is part of
    starts: list[int]  # each line's first row, and then the number of rows


def columns_in(frame: Frame, width: float, style: Style) -> int:
    return int((width - BAR - 14) / frame.width_of("0" * 50, style) * 50)


@lru_cache(maxsize=4)
def folded(lines: tuple[str, ...], columns: int) -> Folded:
    parts = [fold(line, columns) for line in lines]
    rows = [(number, row) for number, line in enumerate(parts) for row in line]
    return Folded(rows, [0, *accumulate(map(len, parts))])


def fold(line: str, columns: int) -> list[str]:
    """A line as rows. The first keeps its indent, and no other can pass for a line of its own."""
    code = line.lstrip()
    margin = line.removesuffix(code)
    comment = re.match(r"(#|//) ", code)
    hanging = margin[: columns // 2] + (comment[0] if comment else CARRIED_ON)
    rows, start = [margin], margin
    # A row ends after a space or an opening bracket, or inside a word that would fill most of one.
    for piece in re.findall(rf"[^ (]{{0,{max(1, columns - len(hanging) - 1)}}}[ (]*", code):
        if len((rows[-1] + piece).rstrip()) > columns and rows[-1] != start:
            rows.append(start := hanging)
        rows[-1] += piece
    return [row.rstrip() for row in rows]


def draw_page(
    frame: Frame,
    view: Box,
    scroller: Scroller,
    page: Folded,
    language: str,
    style: Style,
    lit: range,
    *,
    alarm: Colour | None = None,
    gutter: float = 0,
    remarks: frozenset[int] = frozenset(),
) -> None:
    """A `gutter` holds line numbers. `remarks` are the lines inside long comments."""
    theme, stride = frame.theme, style.size * LEADING
    with scroller.area(frame, view, len(page.rows) * stride) as content:
        if lit:
            top, end = page.starts[lit.start], page.starts[lit.stop]
            band = Box(content.x, content.y + top * stride, content.w, (end - top) * stride)
            frame.panel(band, mix(theme.panel, alarm, 0.2) if alarm else theme.marker, 6)
            frame.fill(band.inset(0, 3).take_left(3), alarm or theme.gold)
        first = int(scroller.offset / stride)
        for at, (line, text) in enumerate(
            page.rows[first : first + int(view.h / stride) + 2], first
        ):
            row = Box(content.x + 8, content.y + at * stride, content.w, stride)
            if row.centre not in view:
                continue
            number = row.take_left(gutter).take_left(gutter - 10) if gutter else None
            if number and page.starts[line] == at:
                frame.text(str(line + 1), number, style, theme.muted, "right")
            if line in remarks:
                frame.text(text, row, style, theme.muted)
            else:
                draw_code_line(frame, row, text, language, style)
