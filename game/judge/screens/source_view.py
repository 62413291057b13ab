"""The learner's own file, with one line lit."""

import re

from game.storage.code.source import Source
from game.storage.errors import visible
from game.ui.box import Box
from game.ui.frame import Frame
from game.ui.scroller import Scroller
from game.ui.theme import Style
from game.views.code_page import LEADING, columns_in, draw_page, folded

STYLES = [Style("mono", half / 2) for half in range(29, 23, -1)]
LONG_REMARK = re.compile(r"""("{3}|'{3}).*?\1|/\*.*?\*/""", re.S)
LONGEST_LINE = 400
ROWS_AROUND = 3  # the lit line


class SourceView:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.scroller = Scroller("code")
        self._lines = tuple(visible(line[:LONGEST_LINE].expandtabs(4)) for line in source.lines)
        self._remarks = _remarks(source)
        self._followed: object = None
        # A few long lines are folded, sooner than have all be small.
        self._usual_length = sorted(map(len, self._lines))[int(len(self._lines) * 0.9)]

    def draw(self, frame: Frame, box: Box, line: int | None, *, is_at_fault: bool = False) -> None:
        frame.panel(box)
        view = box.inset(6, 8)
        for style in STYLES:
            gutter = frame.width_of(str(len(self._lines)), style) + 12
            if (columns := columns_in(frame, view.w - gutter, style)) >= self._usual_length:
                break
        page, stride = folded(self._lines, max(20, columns)), style.size * LEADING
        lit = range(line - 1, line) if line and line <= len(self._lines) else range(0)
        if lit and self._followed != (wanted := (lit, columns, view.h)):
            top = (page.starts[lit.start] - ROWS_AROUND) * stride
            end = (page.starts[lit.stop] + ROWS_AROUND) * stride
            offset = self.scroller.offset if self._followed else top
            self.scroller.offset, self._followed = min(top, max(offset, end - view.h)), wanted
        draw_page(
            *(frame, view, self.scroller, page, self.source.language, style, lit),
            alarm=frame.theme.bad if is_at_fault else None,
            gutter=gutter,
            remarks=self._remarks,
        )


def _remarks(source: Source) -> frozenset[int]:
    """The lines that hold nothing but a docstring or a block comment."""
    marked = LONG_REMARK.sub(lambda it: re.sub(r"[^\n]", "\0", it[0]), source.text).split("\n")
    return frozenset(at for at, line in enumerate(marked) if set(line.strip()) == {"\0"})
