"""Where each character of a program lies in the code editor, once its long lines are folded."""

import unicodedata
from bisect import bisect_right
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from game.widgets.code_buffer import INDENT
from game.widgets.code_page import Row, fold_whole
from game.widgets.syntax import ChangingCode, Span
from game.widgets.text_control import nearest_edge


class PlacedRow(NamedTuple):
    """One row of the editor, which is a whole line or a part of a folded one."""

    line: int  # counted from 0
    prefix: str  # what is drawn before it, which is "" on a line's first row
    start: int  # the index in the program of its first character
    text: str
    is_last: bool  # whether it ends its line


@lru_cache(maxsize=2048)
def _rows_of(line: str, columns: int) -> list[Row]:
    """Return the rows of a line. Between them they hold every character, even spaces at its end."""
    wide_letters = sum(unicodedata.east_asian_width(character) in "WF" for character in line)
    extra_width = wide_letters + line.count("\t") * (len(INDENT) - 1)
    rows = fold_whole(line, max(columns // 2, columns - extra_width))
    ends = [*(row.start for row in rows[1:]), len(line)]
    return [row._replace(end=end) for row, end in zip(rows, ends, strict=True)]


class CodeLayout:
    """A program in rows of at most `columns` characters. Lines and rows count from 0."""

    def __init__(self, text: str, language: str, columns: int) -> None:
        """Lay out a program in "python", "java" or "cpp"."""
        self._code = ChangingCode(text, language)
        self._columns = columns
        self.lines = self._code.lines
        self._line_starts = [0, *accumulate(len(line) + 1 for line in self.lines)]
        # The first row of each line, and lastly the number of rows.
        self.first_rows = [0, *accumulate(len(_rows_of(line, columns)) for line in self.lines)]
        self.row_count = self.first_rows[-1]

    def row(self, number: int) -> PlacedRow:
        """Return the row that has this number."""
        line = bisect_right(self.first_rows, number) - 1
        text = self.lines[line]
        prefix, start, end = _rows_of(text, self._columns)[number - self.first_rows[line]]
        place = self._line_starts[line] + start
        return PlacedRow(line, prefix, place, text[start:end], is_last=end == len(text))

    def row_of(self, place: int) -> int:
        """Return the number of the row on which the caret stands when it is at an index."""
        line = bisect_right(self._line_starts, place) - 1
        starts = [row.start for row in _rows_of(self.lines[line], self._columns)]
        return self.first_rows[line] + bisect_right(starts, place - self._line_starts[line]) - 1

    def place_at(self, number: int, x: float, width_of: Callable[[str], float]) -> int:
        """Return the index nearest to `x` along a row, or an end of the text if it has no such row.

        `width_of` measures a text in the same units as `x`.
        """
        if not 0 <= number < self.row_count:
            return 0 if number < 0 else self._line_starts[-1] - 1
        row = self.row(number)
        text = row.text if row.is_last else row.text[:-1]  # the index after it is on the next row
        return row.start + nearest_edge(text, x - width_of(row.prefix), width_of)

    def spans(self, row: PlacedRow) -> tuple[Span, ...]:
        """Return the coloured text of a row, after its prefix, and with its tabs as spaces."""
        start = row.start - self._line_starts[row.line]
        spans = self._code.spans(row.line, start, start + len(row.text))
        if row.prefix:
            spans = (Span(row.prefix, "comment"), *spans)
        return tuple(Span(text.replace("\t", INDENT), role) for text, role in spans)


@lru_cache(maxsize=4)
def laid_out(text: str, language: str, columns: int) -> CodeLayout:
    """Return the layout of a program, which is shared by all the frames that show it."""
    return CodeLayout(text, language, columns)
