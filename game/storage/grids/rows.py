"""Which lines of a page are the grid, and which are its title, its size or prose."""

import re
from itertools import pairwise, takewhile

from game.core.level import MAX_NAME
from game.core.words import counted
from game.storage.errors import BadInput, quoted
from game.storage.grids import sheets
from game.storage.grids.cells import SYMBOLS, Context, Row, symbol
from game.storage.grids.lines import NOTHING, PUNCTUATION, SLACK, SPACES, Line, Page
from game.storage.limits import check_sides

SIZE = re.compile(r"""[\s"]*+([0-9]{1,3}|1000)(?:[\s,;"x×]++([0-9]{1,3}|1000))?[\s,;"]*+""", re.I)
FENCE = re.compile(r"""\s*+(?:```|~~~|'''|\"\"\")\w*+\s*+""")
UNDERLINE = re.compile(r"[-=_*~]++")
NO_GRID = "there is no grid: give rows of 1 and 0 or of # and ., an array, a level or a share code"


def find(page: Page, context: Context) -> tuple[str, list[Row]]:
    """The title, if there is one, and the rows."""
    above, block, below = _partition(page.lines)
    check_sides(sum(line.is_row for line in block) - SLACK, 0, context.max_side)
    is_sized = _take_size_header(above, block, context.notes)
    labels = sheets.take_column_labels(above, block, context.notes)
    _take_damaged_rows(above, block, below, page.separator)
    _check_unbroken(block)
    unlabelled = sheets.without_row_labels(block, labels, context.notes)
    is_counted = is_sized or unlabelled[0].cells != block[0].cells
    block = sheets.with_blanks_settled(unlabelled, page.separator, context.notes)
    if not is_counted:
        sheets.check_no_empty_line_may_be_water(block)
    if page.separator == SPACES:
        _check_spaces_are_not_water(block)
    _check_gaps(block, context.notes)
    rows = [line.cells for line in block]
    if len(rows) == 1 and len(rows[0]) > 3:  # long enough to be rows run together
        context.notes.append(f"read it as one row of {counted(len(rows[0]), 'cell')}")
    return _title_among(above, below, context.notes), rows


def _partition(lines: list[Line]) -> tuple[list[Line], list[Line], list[Line]]:
    """The lines before the first row, from there to the last row, and after it."""
    places = [at for at, line in enumerate(lines) if line.is_row]
    places = places or [at for at, line in enumerate(lines) if sheets.is_blank(line)]
    if not places:
        raise BadInput(NO_GRID)
    start, end = places[0], places[-1] + 1
    while start and sheets.is_blank(lines[start - 1]):
        start -= 1
    while end < len(lines) and sheets.is_blank(lines[end]):
        end += 1
    return lines[:start], lines[start:end], lines[end:]


def _take_size_header(above: list[Line], block: list[Line], notes: list[str]) -> bool:
    """A judge's input begins with the size, on one line or two, perhaps after a case count."""
    outside = len(list(takewhile(lambda line: SIZE.fullmatch(line.text), above[:-4:-1])))
    lines = above[len(above) - outside :] + block
    complaint = ""
    for length in range(max(1, outside), min(4, len(lines))):
        head, body = lines[:length], lines[length:]
        if not SIZE.fullmatch(head[-1].text):
            break
        if _is_all_cells(head[-1].cells) and len(head[-1].cells) == len(body[0].cells):
            break
        size = [int(n) for line in head for n in re.findall("[0-9]+", line.text)][-2:]
        if rows := _fitted(size, body, notes):
            del above[len(above) - outside :]
            block[:] = rows
            return True
        if length == outside or (len(size) == 2 and not _is_all_cells(head[-1].cells)):
            said = " and ".join(map(str, size))
            found = f"{len(body)} by {len(body[0].cells)}"
            complaint = f"line {head[-1].number}: the header says {said}, but the grid is {found}"
    if complaint:
        raise BadInput(complaint)
    return False


def _fitted(size: list[int], body: list[Line], notes: list[str]) -> list[Line] | None:
    """The rows, if these numbers are their size."""
    first, height, width = body[0], len(body), len(body[0].cells)
    if len(size) == 2 and height == 1 and size[0] * size[1] == width and min(size) > 1:
        notes.append(f"cut the line into {size[0]} rows of {size[1]}, as the header says")
        rows = (first.cells[at : at + size[1]] for at in range(0, width, size[1]))
        return [Line(first.number, "", row, 0, is_row=True) for row in rows]
    # A lone 10 or 11 may be what is left of a row, so it has to fit both ways.
    lone = len(size) == 1 and (height == width or str(size[0]).strip("01"))
    if sorted(size) == sorted((height, width)) or (lone and size[0] in (height, width)):
        notes.append(f"took {' and '.join(map(str, size))} as the size: {height} by {width}")
        return body
    return None


def _is_all_cells(cells: Row) -> bool:
    return all(not cell or symbol(cell) in SYMBOLS for cell in set(cells))


def _take_damaged_rows(
    above: list[Line], block: list[Line], below: list[Line], separator: str
) -> None:
    """A line touches the grid if it is as close to it as the rows are to each other."""
    spacing = min((line.gap for line in block[1:]), default=0)
    while above and block[0].gap <= spacing and _is_damaged_row(above[-1], block[0], separator):
        block.insert(0, above.pop())
    while below and below[0].gap <= spacing and _is_damaged_row(below[0], block[-1], separator):
        block.append(below.pop(0))


def _is_damaged_row(line: Line, neighbour: Line, separator: str) -> bool:
    """Whether a line that touches the grid is too like a row to be dropped as prose."""
    width, bare = len(neighbour.cells), line.text.translate(PUNCTUATION)
    if FENCE.fullmatch(line.text) or (UNDERLINE.fullmatch(bare) and len({*neighbour.cells}) > 1):
        return False
    if len(line.cells) == width and all(len(cell) <= 1 for cell in line.cells):
        letters = set(filter(str.isalpha, bare.lower())) - set("".join(neighbour.cells).lower())
        if len(letters) <= 1 or letters <= set("oil"):  # which look like digits
            return True
    if separator == NOTHING:
        # A whole row with words beside it.
        symbols = re.escape("".join({*neighbour.cells, "0", "1"}))
        return bool(re.search(f"[{symbols}]{{{max(3, width)}}}", line.text[: width + 200]))
    are_symbols = [symbol(cell) in SYMBOLS for cell in line.cells[: width + 200]]
    pieces = re.findall(r"[^\s,;|]+", line.text[: 20 * width])
    if len(pieces) >= max(3, width) and not sheets.WORD.search(line.text):
        return True
    if separator == SPACES:  # where the 1 in "Level 1" is no sign of a row
        is_as_wide = len(are_symbols) == width and are_symbols[0]
        return is_as_wide or b"\1" * max(3, width) in bytes(are_symbols)
    if len(line.cells) >= min(2, width) and any(are_symbols):
        return True
    return sheets.is_cut_like_a_row(line, neighbour, separator)


def _check_unbroken(block: list[Line]) -> None:
    for before, line in pairwise(block[:-1]):
        fits = len(line.cells) == len(before.cells) and not FENCE.fullmatch(line.text)
        if not (line.is_row or sheets.is_blank(line) or (fits and not line.gap)):
            raise BadInput(
                f"line {line.number}, {quoted(line.text.strip())}, stands between rows: "
                "it is a damaged row, or the text holds two grids"
            )


def _check_spaces_are_not_water(block: list[Line]) -> None:
    """In "#   #" over "# #", the spaces are part of the picture, and cannot be counted on."""
    if len({cell for line in block for cell in line.cells}) == 1:
        for line in block:
            if line.text.strip() != block[0].text.strip() or "  #" in line.text.strip():
                raise BadInput(
                    f"line {line.number}: the rows are spaced unevenly; "
                    "if spaces stand for water, write it as . or 0"
                )


def _check_gaps(block: list[Line], notes: list[str]) -> None:
    starts = [0, *(at for at, line in enumerate(block) if at and line.gap)]
    parts = [block[start:end] for start, end in zip(starts, [*starts[1:], len(block)], strict=True)]
    if len(parts) == 1:
        return
    widths = [{len(line.cells) for line in part} for part in parts]
    if all(len(part) > 1 for part in parts) and all(len(each) == 1 for each in widths):
        for part, width in zip(parts, widths, strict=True):
            if width != widths[0]:
                raise BadInput(
                    f"it holds two grids: one {min(widths[0])} cells wide, and from line "
                    f"{part[0].number} one {min(width)} wide; give one at a time"
                )
    notes.append(f"read {len(parts)} blocks with empty lines between them as one grid")


def _title_among(above: list[Line], below: list[Line], notes: list[str]) -> str:
    prose = [line for line in above + below if not FENCE.fullmatch(line.text)]
    prose = [line for line in prose if not sheets.is_blank(line)]
    title = ""
    if prose and above and prose[0].number <= above[-1].number:
        first = prose[0].text.strip(" \t,;\"'#*")
        if 0 < len(first) <= MAX_NAME and first.isprintable() and not re.search("=|:$", first):
            title = first
            notes.append(f"took line {prose.pop(0).number}, {quoted(title)}, as the title")
    if prose:
        more = f", and {counted(len(prose) - 1, 'more line')}" if prose[1:] else ""
        notes.append(f"ignored line {prose[0].number}, {quoted(prose[0].text.strip())}{more}")
    return title
