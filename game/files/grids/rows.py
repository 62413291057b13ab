"""The grids that are written a row a line."""

import re
from dataclasses import replace
from itertools import dropwhile, groupby, pairwise, takewhile

from game.core.errors import BadInput
from game.files.grids.blanks import with_blanks_settled, with_spaces_as_water
from game.files.grids.cases import cases_in, misfit
from game.files.grids.cells import Context, Found, cannot_tell
from game.files.grids.labels import columns_named, without_row_labels
from game.files.grids.lines import Line, bare, is_blank, named, numbers_in, separator_of, split
from game.files.grids.marking import symbols_of, with_rows_marked
from game.files.grids.prose import titled, without_strays
from game.files.grids.size import SLACK
from game.files.grids.unfolding import unfolded, without_asides

SIZE = re.compile(r"\s*+(?:[0-9]{1,2}|[0-9]++ ++[0-9]++)\s*+")
WIDE_GAP = re.compile(r"(?<!\S)\S \S {3,}+(?=\S \S(?!\S))")
Block = list[Line]


def grids_in(lines: list[Line], context: Context) -> list[Found]:
    lines = without_asides(lines, context)
    lines = with_rows_marked(unfolded(lines, symbols_of(lines, context), context), context)
    drawn = "".join(bare(line.text) for line in lines if line.is_row and not numbers_in(line.text))
    may_be_picture = len(set(drawn)) < 2
    blocks, prose, notes = list[Block](), list[Line](), context.notes
    for section in (list(run) for _, run in groupby(lines, _is_among_rows)):
        if not (first := next((line for line in section if line.is_row), None)):
            prose += [line for line in section if not is_blank(line.text)]
            continue
        _check_not_below_line_numbers(section)
        if (top := section.index(first)) and columns_named(section[top - 1], first):
            prose, section = prose + section[:top], section[top:]  # a ruler that is like a size
        is_sized = not section[0].is_row and numbers_in(section[0].text)
        if columns := columns_named(prose[-1], first) if prose and not is_sized else 0:
            notes.append(f"took line {prose.pop().number} as column labels")
        section = _with_cells(section, context, may_be_picture=may_be_picture)
        blocks += _blocks_in(section, columns, prose, context)
    if marked := [line.number for block in blocks for line in block if line.margin.strip("|")]:
        notes.append(f"ignored the labels or marks beside the rows, from line {marked[0]}")
    return titled(without_strays(blocks, lines, notes), prose, notes)


def _is_among_rows(line: Line) -> bool:
    return line.is_row or is_blank(line.text) or bool(numbers_in(line.text))


def _with_cells(section: Block, context: Context, *, may_be_picture: bool) -> Block:
    rows = [line for line in section if line.is_row or is_blank(line.text)]
    drawn = [line for line in rows if not SIZE.fullmatch(line.text)] or rows
    separator = separator_of(line.text for line in drawn[:60])
    if separator == " ":
        _check_not_side_by_side(drawn)
    may_be_picture = may_be_picture and not separator.strip(" ")
    picture = with_spaces_as_water(drawn, context.notes) if may_be_picture else []
    lines, gap = list[Line](), 0
    for line in section:
        if picture and line.number >= picture[0].number:
            return lines + picture
        if is_blank(line.text) and (not separator.strip(" ") or separator not in line.text):
            gap += line.gap + 1
            continue
        height = context.max_side if lines and numbers_in(lines[-1].text) else 1  # all on one line
        cells = split(line.text, separator, SLACK + height * context.max_side)
        is_row = line.is_row or not any(cells)
        lines.append(replace(line, cells=cells, gap=line.gap + gap, is_row=is_row))
        gap = 0
    return lines


def _check_not_below_line_numbers(section: Block) -> None:
    """Refuse rows under a count, which is how a page's column of line numbers is copied."""
    numbers = [numbers_in(line.text) for line in section[:3]]
    count = [[first + step] for first in numbers[0][:1] for step in range(3)]
    cells = sum(len(bare(line.text)) for line in section[3:])
    if numbers == count and (numbers[0], cells) != ([1], 6):  # or it is one case, of 2 by 3
        doubt = "whether the numbers from here on are line numbers"
        raise cannot_tell(doubt, named(section[0]))


def _check_not_side_by_side(rows: Block) -> None:
    gaps = {gap.end() if (gap := WIDE_GAP.search(line.text)) else 0 for line in rows}
    if len(gaps) == 1 and min(gaps) and len({it for line in rows for it in bare(line.text)}) > 1:
        cause = "a wide gap runs down its rows: if they are two grids, put one above the other"
        raise BadInput(f"line {rows[0].number}: {cause}")


def _blocks_in(lines: Block, columns: int, prose: Block, context: Context) -> list[Block]:
    """Each grid's rows. Numbers that turn out to be no part of them join the prose."""
    notes, filled = context.notes, list(dropwhile(lambda line: not any(line.cells), lines))
    if filled and not columns and (cases := cases_in(filled, context)):
        tables = (without_row_labels(each, 0, notes) for each in cases)
        return [with_blanks_settled(each, notes, is_counted=True) for each in tables]
    head = list(takewhile(lambda line: not line.is_row and numbers_in(line.text), filled))
    count, blocks = numbers_in(head[-1].text) if head else [], list[Block]()
    is_all_water = not any(line.is_row and any(line.cells) for line in lines)
    for is_rows, run in groupby(lines, lambda line: line.is_row):
        table = list(run)
        if not is_rows:
            prose += [line for line in table if line not in head]
        elif is_all_water or any(any(line.cells) for line in table):
            rows = without_row_labels(table, columns, notes)
            rows = with_blanks_settled(rows, notes, is_counted=rows[0].cells != table[0].cells)
            blocks += _parted(_with_square_cells(rows, notes), count, notes)
    if head and count != [len(blocks)] and filled[len(head) :]:
        raise misfit(head[-1:], filled[len(head) :], context)
    return blocks


def _with_square_cells(rows: Block, notes: list[str]) -> Block:
    """A terminal's characters are tall, so its blocks are drawn in pairs."""
    if any(set(it.text) - set("█▓▒░ ") or it.cells[::2] != it.cells[1::2] for it in rows):
        return rows
    notes.append("took each pair of blocks as one cell")
    return [replace(line, cells=line.cells[::2]) for line in rows]


def _parted(table: Block, count: list[int], notes: list[str]) -> list[Block]:
    """Parts with empty lines between them are one grid, unless something tells them apart."""
    spacing = min((line.gap for line in table[1:]), default=0)
    starts = [at for at, line in enumerate(table) if at and line.gap > spacing]
    parts = [table[start:end] for start, end in pairwise([0, *starts, len(table)])]
    looks = {(len(part[0].cells), part[0].margin) for part in parts}
    are_whole = all(part[1:] or len(part[0].cells) == 1 for part in parts)
    if count == [len(parts)] or (len(looks) > 1 and are_whole):
        return parts
    if gaps := sum(line.gap > 0 for line in table[1:]):
        notes.append(f"read {gaps + 1} blocks with empty lines between them as one grid")
    return [table]
