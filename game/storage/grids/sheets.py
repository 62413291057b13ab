"""What a spreadsheet adds to a grid: labels along two sides, and blank cells."""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest

from game.core.words import counted
from game.storage.errors import BadInput
from game.storage.grids.cells import BLANK, SYMBOLS, Row, symbol
from game.storage.grids.lines import Line

NUMBERED = re.compile(r"([a-z]*[ _]?)([0-9]{1,4})[:.)]?")
LETTERED = re.compile(r"([a-z]+ )?([a-z]{1,3})[:.)]?")
WORD = re.compile(r"(?<![#\w])(?:[a-z]{3}|[^\W\d_a-z])", re.I)  # but not a formula's #REF!


def is_blank(line: Line) -> bool:
    """A line of nothing but separators."""
    return len(line.cells) > 1 and not any(line.cells)


def is_cut_like_a_row(line: Line, row: Line, separator: str) -> bool:
    """Whether a line with no good cell left in it still has the build of a sheet's row."""
    filled = [cell for cell in line.cells if cell]
    if len(line.cells) < 2 or not filled:
        return False
    if not any(map(WORD.search, filled)):
        return len(filled) > 1 or not filled[0][0].isalpha()  # "Q1,,," is a padded title
    is_prose = f"{separator} " in line.text and f"{separator} " not in row.text
    return len(filled) >= len(row.cells) and not is_prose and not any(" " in c for c in filled)


def take_column_labels(above: list[Line], block: list[Line], notes: list[str]) -> int:
    """Remove a line such as ",A,B,C" or "0,1,2" from the top, and say how many columns it names."""
    for lines, at in ((above, -1), (block, 0)):
        body = block[1:] if lines is block else block
        if not lines or not body or isinstance(cells := lines[at].cells, str):
            continue
        filled = [cell for cell in cells if cell]
        has_corner_word = bool(filled) and not filled[0].isdigit() and not _counts_up(filled)
        names = filled[1:] if has_corner_word else filled
        is_title = len(names) == 1 and filled != ["A"]  # "Level 1" counts up too
        if lines is above and not _counts_up(names) and _are_headings(cells, body[0]):
            names = filled
        elif is_title or not _counts_up(names) or (lines is block and _may_be_cells(cells, body)):
            continue
        notes.append(f"took line {lines.pop(at).number} as column labels")
        return len(names)
    return 0


def _are_headings(cells: Row, row: Line) -> bool:
    """A different name over each column."""
    words = [cell for cell in cells if cell[:1].isalpha() and symbol(cell) not in SYMBOLS]
    if any(word.lower() in ("o", "i") for word in words):  # which look like digits
        return False
    return len(cells) == len(row.cells) > 2 and len(set(words)) == len(cells) - (not cells[0])


def _may_be_cells(cells: Row, body: list[Line]) -> bool:
    """0,1 is a row, and 1,2 a damaged one, unless the rows below have labels to match."""
    filled = [cell for cell in cells if cell]
    if _recur(filled, [line.cells for line in body]):
        return True
    if len(filled) > 2 or not all(cell.isdigit() or symbol(cell) in SYMBOLS for cell in filled):
        return False
    has_corner = not cells[0] or len(cells) < len(body[0].cells)
    first = [line.cells[0] for line in body if line.cells]
    has_labels = all(first) and _counts_up(first)
    return not (has_corner and has_labels)


def _recur(labels: Row, rows: list[Row]) -> bool:
    """In a map drawn with a and b, those two letters are not labels."""
    return all(map(str.isalpha, labels)) and set(labels) <= {cell for row in rows for cell in row}


def _counts_up(labels: Row) -> bool:
    """Whether these run 0, 1, 2 or 1, 2, 3 or A, B, C, perhaps each after the same word.

    A blank keeps its place in the count.
    """
    filled = {at: label.lower() for at, label in enumerate(labels) if label}
    for pattern, firsts in ((NUMBERED, ({0}, {1})), (LETTERED, ({1},))):
        found = {at: match for at, label in filled.items() if (match := pattern.fullmatch(label))}
        is_alike = len(found) == len(filled) and len({match[1] for match in found.values()}) == 1
        if is_alike and {_value(match[2]) - at for at, match in found.items()} in firsts:
            return True
    return False


def _value(label: str) -> int:
    if label.isdigit():
        return int(label)
    return sum((ord(letter) - ord("a") + 1) * 26**at for at, letter in enumerate(label[::-1]))


def without_row_labels(block: list[Line], columns: int, notes: list[str]) -> list[Line]:
    """`columns` is how many the column labels name, or 0 if there were none."""
    rows = [line.cells for line in block if not is_blank(line)]
    if not rows or any(isinstance(row, str) or not row for row in rows):
        return block
    first = [row[0] for row in rows]
    is_extra = max(map(len, rows)) > columns > 0
    places = [at for at, line in enumerate(block) if not is_blank(line)]
    # A line of separators among the rows is one of them, unless the count passes over it.
    inside = block[places[0] : places[-1] + 1]
    labelled = [block[at] for at in places] if _counts_up(first) else inside
    labels = [line.cells[0] for line in labelled]
    are_cells = max(map(len, rows)) == 1 or _recur(first, [row[1:] for row in rows])
    if not are_cells and _are_row_labels(labels, is_extra=is_extra):
        notes.append("took the first column as row labels")
        if BLANK in labels:
            notes.append(f"row {labels.index(BLANK) + 1} has no label")
        block = [replace(line, cells=line.cells[1:]) for line in labelled]
    if not columns or not any(first):
        return block
    for number, line in enumerate(block, 1):
        if any(line.cells[columns:]):
            cause = f"row {number} is wider than the {counted(columns, 'column label')}"
            if all(len(line.cells) == columns + 1 for line in block):
                cause += ", and the first column does not count up as row labels would"
            raise BadInput(cause)
    return [replace(line, cells=line.cells[:columns]) for line in block]


def _are_row_labels(first: Row, *, is_extra: bool) -> bool:
    """`is_extra` says that the rows are wider than their column labels."""
    filled = [cell for cell in first if cell]
    strays = sum(symbol(cell) not in SYMBOLS for cell in filled)
    if 2 * len(filled) < len(first) or not filled:
        return False
    if len(filled) < len(first) and not is_extra and strays < 3:
        return False
    # One stray among zeros and ones is more likely a slip than the end of a count.
    are_numbers = _counts_up(first) and (is_extra or strays > 1 or not filled[0].isdigit())
    are_names = strays == len(set(filled)) == len(filled) and (is_extra or strays > 2)
    return are_numbers or are_names


def with_blanks_settled(block: list[Line], separator: str, notes: list[str]) -> list[Line]:
    """Blanks are water, except the empty margin of a grid that has its own symbol for water."""
    spellings = {cell for line in block for cell in line.cells}
    if BLANK not in spellings:
        return block
    if len({symbol(cell) for cell in spellings - {BLANK}}) < 2 and not spellings & {"0", "."}:
        notes.append("took blank cells as water")
        return _padded(block, separator, notes)
    width, block = len(block[0].cells), _without_margins(block)
    if (margin := width - len(block[0].cells)) > 0:
        notes.append(f"left out {counted(margin, 'empty column')} beside the grid")
    filled = [line for line in block if any(line.cells)]
    for number, line in enumerate(block, 1):
        if BLANK in line.cells and any(line.cells):
            column = line.cells.index(BLANK) + 1
            notes.append(f"took blank cells as water, the first at row {number}, column {column}")
            return block
    # Here a line of separators is only the sheet's way to write an empty line.
    gaps = {after.number for line, after in pairwise(block) if not any(line.cells)}
    return [replace(line, gap=1) if line.number in gaps else line for line in filled]


def check_no_empty_line_may_be_water(block: list[Line]) -> None:
    """With no symbol for water, an empty line may be a row of it, or may be only a gap."""
    spellings = {symbol(cell) for cell in {cell for line in block for cell in line.cells}}
    is_column = all(len(line.cells) == 1 for line in block)
    if len(spellings - {BLANK}) > 1 or spellings & {"0", ".", "w", "false"}:
        return
    for number, line in enumerate(block[1:], 2):
        if line.gap and (is_column or BLANK in spellings):
            raise BadInput(
                f"row {number} is an empty line, which may be water or only a gap: "
                "delete it, or write out its cells"
            )


def _without_margins(block: list[Line]) -> list[Line]:
    rows = [at for at, line in enumerate(block) if any(line.cells)]
    cells = zip_longest(*(line.cells for line in block), fillvalue=BLANK)
    columns = [at for at, column in enumerate(cells) if any(column)]
    kept = block[rows[0] : rows[-1] + 1]
    return [replace(line, cells=line.cells[columns[0] : columns[-1] + 1]) for line in kept]


def _padded(block: list[Line], separator: str, notes: list[str]) -> list[Line]:
    """Editors trim the tabs that end a line, so an all-water row can become an empty line."""
    width = max(len(line.cells) for line in block)
    if all(len(line.cells) == width for line in block):
        return block
    notes.append("filled out the short rows with water")
    trimmed = separator == "\t" and not any(line.text.endswith("\t") for line in block)
    padded: list[Line] = []
    for line in block:
        if trimmed and padded and line.gap:
            notes.append(f"took the empty space above line {line.number} as water")
            padded += [replace(line, cells=[BLANK] * width, gap=0)] * line.gap
            line = replace(line, gap=0)
        padded.append(replace(line, cells=[*line.cells, *[BLANK] * (width - len(line.cells))]))
    return padded
