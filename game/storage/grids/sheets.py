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


def is_blank(line: Line) -> bool:
    """A line of nothing but separators."""
    return len(line.cells) > 1 and not any(line.cells)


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
        if is_title or not _counts_up(names) or (lines is block and _may_be_cells(cells, body)):
            continue
        notes.append(f"took line {lines.pop(at).number} as column labels")
        return len(names)
    return 0


def _may_be_cells(cells: Row, body: list[Line]) -> bool:
    """0,1 is a row, and 1,2 a damaged one, unless the rows below have labels to match."""
    filled = [cell for cell in cells if cell]
    if len(filled) > 2 or not all(cell.isdigit() or symbol(cell) in SYMBOLS for cell in filled):
        return False
    has_corner = not cells[0] or len(cells) < len(body[0].cells)
    has_labels = _counts_up([line.cells[0] for line in body if line.cells])
    return not (has_corner and has_labels)


def _counts_up(labels: Row) -> bool:
    """Whether these run 0, 1, 2 or 1, 2, 3 or A, B, C, perhaps each after the same word."""
    labels = [label.lower() for label in labels]
    for pattern, firsts in ((NUMBERED, (0, 1)), (LETTERED, (1,))):
        found = [match for label in labels if (match := pattern.fullmatch(label))]
        if len(found) == len(labels) and len({match[1] for match in found}) == 1:
            values = [_value(match[2]) for match in found]
            if values[0] in firsts and values == [*range(values[0], values[0] + len(values))]:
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
    strays = sum(bool(cell) and symbol(cell) not in SYMBOLS for cell in first)
    is_extra = max(map(len, rows)) > columns > 0
    # One stray among zeros and ones is more likely a slip than the end of a count.
    are_numbers = _counts_up(first) and (is_extra or strays > 1 or not first[0].isdigit())
    are_names = strays == len(set(first)) == len(first) and (is_extra or strays > 2)
    if (are_numbers or are_names) and max(map(len, rows)) > 1:
        notes.append("took the first column as row labels")
        block = [replace(line, cells=line.cells[1:]) for line in block if not is_blank(line)]
    if not columns or not any(first):
        return block
    for number, line in enumerate(block, 1):
        if any(line.cells[columns:]):
            raise BadInput(f"row {number} is wider than the {counted(columns, 'column label')}")
    return [replace(line, cells=line.cells[:columns]) for line in block]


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
