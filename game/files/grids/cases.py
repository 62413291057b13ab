"""Reading the input for an online judge, in which each grid (a *case*) has its size above it.

2        the number of cases, which may be left out
2 3      the size of the first
110
011
1 2      the size of the second
10
0 0      an end mark, which may be left out too
"""

from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from game.core.errors import BadInput, quoted
from game.core.words import counted
from game.files.grids.cells import SYMBOLS, Context, cannot_tell, grid_of, symbol_of
from game.files.grids.lines import Line, numbers_in


class Layout(NamedTuple):
    """One way to set out the numbers in a judge's input."""

    count_lines: int  # 1 if the number of cases comes first, or else 0
    size_lines: int  # how many lines each size takes
    sides: int  # how many numbers a size has


# The first of these that fits the start of the input must hold throughout.
LAYOUTS = (
    Layout(count_lines=0, size_lines=1, sides=2),
    Layout(count_lines=1, size_lines=1, sides=2),
    Layout(count_lines=0, size_lines=2, sides=2),
    Layout(count_lines=0, size_lines=1, sides=1),
    Layout(count_lines=1, size_lines=2, sides=2),
    Layout(count_lines=1, size_lines=1, sides=1),
)


def cases_in(lines: list[Line], context: Context) -> list[list[Line]]:
    """Return the rows of each case, or [] if the lines do not begin with a size that fits.

    Raises BadInput if a later size does not fit its rows, or if the number of cases is wrong.
    """
    begins_with_one_number = lines[0].text.strip(" ").isdigit()
    layouts = LAYOUTS if begins_with_one_number else LAYOUTS[:1]
    layout = next((layout for layout in layouts if _begins_in(layout, lines)), None)
    width = len(lines[0].cells)
    if not layout or all(_is_all_cells(line) and len(line.cells) == width for line in lines):
        return []
    first_size = _size_in(lines[layout.count_lines :][: layout.size_lines])
    cases = _read_cases(lines, layout, context, has_queries=len(first_size) > 2)
    if layout.count_lines:
        _check_count(lines[0], len(cases), context.notes)
    if len(cases) > 1:
        context.notes.append("took the numbers above each grid as its size")
    else:
        rows = cases[0]
        size = f"{len(rows)} by {len(rows[0].cells)}"
        context.notes.append(f"took {_in_words(first_size)} as the size: {size}")
    return cases


def _read_cases(
    lines: list[Line], layout: Layout, context: Context, *, has_queries: bool
) -> list[list[Line]]:
    """Return the rows of each case, skipping any answers, queries and end marks between them.

    `has_queries` says that lines of several numbers may follow a grid. Each skipped line gets a
    note. Raises BadInput at a line that neither begins a case nor can be skipped.
    """
    cases = []
    at = last_size_at = layout.count_lines
    while at < len(lines):
        line = lines[at]
        rows, end = _case_at(lines, at, layout)
        is_like_size = len(numbers_in(line.text)) == layout.sides and not _is_all_cells(line)
        if rows or is_like_size:
            last_size_at = at
        if rows:
            cases.append(rows)
        elif _can_be_skipped(line, len(cases[-1][0].cells), has_queries=has_queries):
            context.notes.append(f"ignored line {line.number}, {quoted(line.text)}")
        else:
            rows_at = last_size_at + layout.size_lines
            raise wrong_size_error(lines[last_size_at:rows_at], lines[rows_at:], context)
        at = max(end, at + 1)
    return cases


def _check_count(line: Line, found: int, notes: list[str]) -> None:
    """Raise BadInput if the number on a line is not `found`, the number of cases that were read.

    If only one case was found, a wrong number just adds a note.
    """
    count = int(line.text)
    if count == found:
        return
    if found > 1:
        raise BadInput(f"line {line.number} counts {counted(count, 'case')}, but there are {found}")
    notes.append(f"read the first of {count} cases, as the others are not there")


def wrong_size_error(header: list[Line], below: list[Line], context: Context) -> BadInput:
    """Return the error for a size, given on the `header` lines, that does not fit the rows below.

    If the last of those lines has only one number, it may be no size at all, so the error says that
    the reader "cannot tell" what it means. If the rows differ in width, a damaged row is the
    likelier cause, so that error is raised and nothing is returned.
    """
    size = _size_in(header)
    rows = [line.cells for line in takewhile(lambda line: line.is_row, below)]
    promised_rows = rows[: max(size)]
    if len({len(row) for row in promised_rows}) > 1:
        grid_of(promised_rows, context)
    found = f"the grid is {len(rows)} by {len(rows[0])}" if rows else "no rows follow"
    place = f"line {header[-1].number}"
    if len(numbers_in(header[-1].text)) == 1:
        return cannot_tell(f"what {_in_words(size)} means here: it is no size, as {found}", place)
    return BadInput(f"{place}: the header says {_in_words(size)}, but {found}")


def _in_words(size: list[int]) -> str:
    """Return a size as a message gives it: "3 and 4", or "3"."""
    return " and ".join(map(str, size[:2]))


def _size_in(header: list[Line]) -> list[int]:
    """Return the numbers of a size: all those on its one line, or one from each of its lines."""
    per_line = [numbers_in(line.text) for line in header]
    if len(header) == 1:
        return per_line[0]
    return [numbers[0] for numbers in per_line if len(numbers) == 1]


def _begins_in(layout: Layout, lines: list[Line]) -> bool:
    """Return whether the lines begin with a believable size and its rows, in this layout."""
    at = layout.count_lines
    rows, _ = _case_at(lines, at, layout)
    if not rows:
        return False
    size = _size_in(lines[at : at + layout.size_lines])
    if len(size) > 2:  # "3 4 2" is a size and a number of queries, but "3 1 0" is a damaged row
        return min(size[:2]) > 1 or not lines[at].is_row
    return max(size) > 1 or layout.size_lines < layout.sides  # a column of ones is no size


def _case_at(lines: list[Line], at: int, layout: Layout) -> tuple[list[Line], int]:
    """Return the rows under a size at `lines[at]`, and the index after them, or else ([], at)."""
    start = at + layout.size_lines
    if start >= len(lines) or not lines[start].is_row:
        return [], at
    size = _size_in(lines[at:start])[:2]
    if len(size) != layout.sides or min(size) < 1:
        return [], at
    first = lines[start]
    width = len(first.cells)
    if layout.sides == 1:
        rows = _rows_of_width(width, lines[start:])
        return (rows, start + len(rows)) if _fits_one_side(size[0], rows) else ([], at)
    if width in size:  # the size may give the rows or the columns first
        height = sum(size) - width
        rows = _rows_of_width(width, lines[start : start + height])
        if len(rows) == height:
            return rows, start + height
    if width == size[0] * size[1]:  # all the cells are on one line
        cuts = range(0, width, size[1])
        rows = [replace(first, cells=first.cells[cut : cut + size[1]], gap=0) for cut in cuts]
        return rows, start + 1
    return [], at


def _rows_of_width(width: int, lines: list[Line]) -> list[Line]:
    """Return the lines that come before the first one of another width."""
    return list(takewhile(lambda line: len(line.cells) == width, lines))


def _fits_one_side(side: int, rows: list[Line]) -> bool:
    """Return whether a single number above some rows is their height, their width or both."""
    height, width = len(rows), len(rows[0].cells)
    if side == height == width:
        return True
    may_be_cells = not str(side).strip("01")  # 10 or 11 may be what is left of a row
    may_be_count = height == 1 and numbers_in(rows[0].text)  # and the "row" a size
    return side in (height, width) and not may_be_cells and not may_be_count


def _is_all_cells(line: Line) -> bool:
    """Return whether each of a line's cells is blank or a usual symbol for land or water."""
    return all(not cell or symbol_of(cell) in SYMBOLS for cell in set(line.cells))


def _can_be_skipped(line: Line, width: int, *, has_queries: bool) -> bool:
    """Return whether a line after a case of this width is blank, or numbers that are no row.

    Such numbers may be an answer or an end mark. If the input `has_queries`, they may be any that
    could not be one more row of the grid.
    """
    numbers = numbers_in(line.text)
    if not numbers:
        return not any(line.cells)
    if numbers == [0, 0] or not line.is_row:
        return True
    fits_grid = _is_all_cells(line) and len(line.cells) == width > 1
    is_answer = len(numbers) == 1 and numbers[0] < 100
    return (is_answer or has_queries) and not fits_grid
