"""Code in its syntax colours."""

from collections.abc import Sequence

from game.drawing.stage.state.listings import spans
from game.widgets.box import Box
from game.widgets.canvas import Canvas
from game.widgets.theme import Style

CODE_LINE = 16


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
