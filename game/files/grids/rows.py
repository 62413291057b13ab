"""Finding the grids that are written with one row on each line.

Prose cuts the text into *sections*, which hold only rows and lines of numbers. A section is then
cut into *blocks* of rows, each of which may be a grid.
"""

import re
from dataclasses import replace
from itertools import dropwhile, groupby, pairwise, takewhile

from game.core.errors import BadInput
from game.files.grids.blanks import with_blanks_settled, with_spaces_as_water
from game.files.grids.cases import cases_in, wrong_size_error
from game.files.grids.cells import Context, FoundGrid, cannot_tell
from game.files.grids.labels import count_column_labels, without_row_labels
from game.files.grids.lines import (
    NOTHING,
    SPACES,
    Line,
    bare,
    cited,
    is_blank_row,
    numbers_in,
    separator_of,
    split_cells,
)
from game.files.grids.marking import expected_symbols, with_rows_marked
from game.files.grids.prose import Block, blocks_that_are_grids, titled_grids
from game.files.grids.size import ROOM_FOR_LABELS
from game.files.grids.unfolding import unfolded, without_remarks_and_quotes

# "3" or "3 4". Such a line may be a size, so it is no guide to how the rows are written.
MAY_BE_SIZE = re.compile(r"\s*+(?:[0-9]{1,2}|[0-9]++ ++[0-9]++)\s*+")
# Three spaces or more, with two spaced cells on each side: "1 0     0 1".
WIDE_GAP = re.compile(r"(?<!\S)\S \S {3,}+(?=\S \S(?!\S))")
ROWS_TO_SAMPLE = 60  # how many rows vote for the separator
SHADED_BLOCKS = frozenset("█▓▒░ ")


def grids_in(lines: list[Line], context: Context) -> list[FoundGrid]:
    """Return the grids that have a row on each line. The lines must have lost their decoration."""
    notes = context.notes
    lines = without_remarks_and_quotes(lines, context)
    lines = unfolded(lines, expected_symbols(lines, context), context)
    lines = with_rows_marked(lines, context)
    drawn = "".join(bare(line.text) for line in lines if line.is_row and not numbers_in(line.text))
    has_one_symbol = len(set(drawn)) < 2
    blocks: list[Block] = []
    prose: list[Line] = []
    for _, run in groupby(lines, _belongs_in_section):
        section = list(run)
        if not any(line.is_row for line in section):
            prose += [line for line in section if not is_blank_row(line.text)]
            continue
        _check_not_below_line_numbers(section)
        section, columns = _take_column_labels(section, prose, notes)
        section = _with_cells(section, context, has_one_symbol=has_one_symbol)
        blocks += _blocks_in(section, columns, prose, context)
    with_margins = [line.number for block in blocks for line in block if line.margin.strip("|")]
    if with_margins:
        notes.append(f"ignored the labels or marks beside the rows, from line {with_margins[0]}")
    return titled_grids(blocks_that_are_grids(blocks, lines, notes), prose, notes)


def _belongs_in_section(line: Line) -> bool:
    """Return whether a line is a row, a row of blanks or a few numbers, rather than prose."""
    return line.is_row or is_blank_row(line.text) or bool(numbers_in(line.text))


def _check_not_below_line_numbers(section: list[Line]) -> None:
    """Raise BadInput if a section opens with three numbers that count up, one on each line.

    That is how the line numbers beside a listing come out when a web page is copied.
    """
    numbers = [numbers_in(line.text) for line in section[:3]]
    if not numbers[0]:
        return
    first = numbers[0][0]
    are_counting = numbers == [[first], [first + 1], [first + 2]]
    cells = sum(len(bare(line.text)) for line in section[3:])
    is_one_case_of_two_by_three = first == 1 and cells == 6
    if are_counting and not is_one_case_of_two_by_three:
        raise cannot_tell("whether the numbers from here on are line numbers", cited(section[0]))


def _take_column_labels(
    section: list[Line], prose: list[Line], notes: list[str]
) -> tuple[list[Line], int]:
    """Return a section without any labels above its columns, and how many there were, or 0.

    The labels are usually the last line of `prose`, and are then removed from it.
    """
    top = next(at for at, line in enumerate(section) if line.is_row)
    first_row = section[top]
    if top and count_column_labels(section[top - 1], first_row):  # they looked like a size
        prose += section[:top]
        section = section[top:]
    has_size = not section[0].is_row and numbers_in(section[0].text)
    columns = count_column_labels(prose[-1], first_row) if prose and not has_size else 0
    if columns:
        labels = prose.pop()
        notes.append(f"took line {labels.number} as column labels")
    return section, columns


def _with_cells(section: list[Line], context: Context, *, has_one_symbol: bool) -> list[Line]:
    """Return the lines of a section with their `cells` filled in.

    `has_one_symbol` says that the text's rows use only one symbol, so spaces may be the water.
    """
    rows = [line for line in section if line.is_row or is_blank_row(line.text)]
    sure_rows = [line for line in rows if not MAY_BE_SIZE.fullmatch(line.text)] or rows
    separator = separator_of(line.text for line in sure_rows[:ROWS_TO_SAMPLE])
    if separator == SPACES:
        _check_not_side_by_side(sure_rows)
    is_sheet = separator not in (SPACES, NOTHING)
    drawing = []
    if has_one_symbol and not is_sheet:
        drawing = with_spaces_as_water(sure_rows, context.notes)
    lines: list[Line] = []
    gap = 0
    for line in section:
        if drawing and line.number >= drawing[0].number:
            return lines + drawing
        if is_blank_row(line.text) and not (is_sheet and separator in line.text):
            gap += line.gap + 1  # it is only an empty line
            continue
        # Under a size, one line may hold the whole grid.
        is_under_size = lines and numbers_in(lines[-1].text)
        most_cells = context.max_side**2 if is_under_size else context.max_side
        cells = split_cells(line.text, separator, most_cells + ROOM_FOR_LABELS)
        is_row = line.is_row or not any(cells)
        lines.append(replace(line, cells=cells, gap=line.gap + gap, is_row=is_row))
        gap = 0
    return lines


def _check_not_side_by_side(rows: list[Line]) -> None:
    """Raise BadInput if a wide gap runs down all the rows, as it would between two grids."""
    gaps = [WIDE_GAP.search(line.text) for line in rows]
    if not all(gaps):
        return
    are_aligned = len({gap.end() for gap in gaps if gap}) == 1
    symbols = {symbol for line in rows for symbol in bare(line.text)}
    if are_aligned and len(symbols) > 1:  # with one symbol, the gap would be water
        cause = "a wide gap runs down its rows: if they are two grids, put one above the other"
        raise BadInput(f"line {rows[0].number}: {cause}")


def _blocks_in(
    section: list[Line], columns: int, prose: list[Line], context: Context
) -> list[Block]:
    """Return the blocks of rows in a section, and add its other lines of numbers to `prose`.

    `columns` is how many columns have labels, or 0. Raises BadInput if numbers at the top of the
    section are neither a size nor the number of grids.
    """
    notes = context.notes
    from_first_cell = list(dropwhile(lambda line: not any(line.cells), section))
    if from_first_cell and not columns and (cases := cases_in(from_first_cell, context)):
        tables = (without_row_labels(case, 0, notes) for case in cases)
        return [with_blanks_settled(table, notes, is_counted=True) for table in tables]

    header = list(takewhile(_is_only_numbers, from_first_cell))
    count = numbers_in(header[-1].text) if header else []
    is_all_water = not any(line.is_row and any(line.cells) for line in section)
    blocks = []
    for are_rows, run in groupby(section, lambda line: line.is_row):
        table = list(run)
        if not are_rows:
            prose += [line for line in table if line not in header]
        elif is_all_water or any(any(line.cells) for line in table):
            rows = without_row_labels(table, columns, notes)
            had_labels = rows[0].cells != table[0].cells
            rows = with_blanks_settled(rows, notes, is_counted=had_labels)
            rows = _with_square_cells(rows, notes)
            blocks += _split_at_gaps(rows, count, notes)
    below_header = from_first_cell[len(header) :]
    if header and below_header and count != [len(blocks)]:
        raise wrong_size_error(header[-1:], below_header, context)
    return blocks


def _is_only_numbers(line: Line) -> bool:
    """Return whether a line is a few numbers that are not a row."""
    return not line.is_row and bool(numbers_in(line.text))


def _with_square_cells(rows: Block, notes: list[str]) -> Block:
    """Return the rows with one cell for each "██", if all their blocks come in such pairs.

    A terminal's characters are tall, so it takes two to draw a square.
    """
    for line in rows:
        if not set(line.text) <= SHADED_BLOCKS or line.cells[::2] != line.cells[1::2]:
            return rows
    notes.append("took each pair of blocks as one cell")
    return [replace(line, cells=line.cells[::2]) for line in rows]


def _split_at_gaps(rows: Block, count: list[int], notes: list[str]) -> list[Block]:
    """Return the rows as several blocks if empty lines part different grids, or else as one.

    They are different if their widths or margins differ, or if `count`, the numbers above them,
    is just the number of parts.
    """
    spacing = min((line.gap for line in rows[1:]), default=0)
    starts = [at for at, line in enumerate(rows) if at and line.gap > spacing]
    parts = [rows[start:end] for start, end in pairwise([0, *starts, len(rows)])]
    look_different = len({(len(part[0].cells), part[0].margin) for part in parts}) > 1
    has_lone_row = any(len(part) == 1 and len(part[0].cells) != 1 for part in parts)
    if count == [len(parts)] or (look_different and not has_lone_row):
        return parts
    if gaps := sum(line.gap > 0 for line in rows[1:]):
        notes.append(f"read {gaps + 1} blocks with empty lines between them as one grid")
    return [rows]
