"""One line of code in its syntax colours."""

from game.storage.listings import spans
from game.ui.box import Box
from game.ui.canvas import Canvas
from game.ui.theme import Style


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
