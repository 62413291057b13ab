"""The learner's own file, with one line lit."""

import re
from itertools import product

from game.core.errors import visible
from game.drawing.code_page import LEADING, columns_in, draw_page, folded
from game.judge.source.text import Source
from game.widgets.box import Box
from game.widgets.frame import Frame
from game.widgets.scroller import Scroller
from game.widgets.theme import Style

STYLES = [Style("mono", half / 2) for half in range(29, 23, -1)]
LONG_REMARK = re.compile(r"""("{3}|'{3}).*?\1|/\*.*?\*/""", re.S)
LONGEST_LINE = 400
ROWS_AROUND = 3  # the lit line


class SourceView:
    def __init__(self, source: Source) -> None:
        self.source = source
        self.scroller = Scroller("code")
        lines = tuple(visible(line[:LONGEST_LINE].expandtabs(4)) for line in source.lines)
        # Where room is short, indents are halved before any line is folded.
        halved = tuple(line[(len(line) - len(line.lstrip(" "))) // 2 :] for line in lines)
        self._forms = [(each, _usual_length(each)) for each in (lines, halved)]
        self._remarks = _remarks(source)
        self._followed: object = None

    def draw(self, frame: Frame, box: Box, line: int | None, *, is_at_fault: bool = False) -> None:
        frame.panel(box)
        view = box.inset(6, 8)
        for style, (lines, length) in product(STYLES, self._forms):
            gutter = frame.width_of(str(len(lines)), style) + 12
            if (columns := columns_in(frame, view.w - gutter, style)) >= length:
                break
        page, stride = folded(lines, max(20, columns)), style.size * LEADING
        lit = range(line - 1, line) if line and line <= len(lines) else range(0)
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


def _usual_length(lines: tuple[str, ...]) -> int:
    """A few long lines are folded, sooner than have all be small."""
    return sorted(map(len, lines))[int(len(lines) * 0.94)]


def _remarks(source: Source) -> frozenset[int]:
    """The lines that hold nothing but a docstring or a block comment."""
    marked = LONG_REMARK.sub(lambda it: re.sub(r"[^\n]", "\0", it[0]), source.text).split("\n")
    return frozenset(at for at, line in enumerate(marked) if set(line.strip()) == {"\0"})
