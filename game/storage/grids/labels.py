"""The numbers, letters or names that a table has above its columns and before its rows."""

import re
from dataclasses import replace

from game.core.words import counted
from game.storage.errors import BadInput
from game.storage.grids.cells import BLANK, SYMBOLS, Row, symbol
from game.storage.grids.lines import Line, is_cell, separator_of, split
from game.storage.limits import MAX_SOLVE_SIDE

NUMBERED = re.compile(r"([a-z]*[ _]?)([0-9]{1,4})[:.)]?")
MOST_COLUMNS = MAX_SOLVE_SIDE + 2
LETTERED = re.compile(r"([a-z]+ )?([a-z]{1,3})[:.)]?")


def columns_named(line: Line, row: Line) -> int:
    """How many of a row's columns a line such as ",A,B,C", "01234" or "west,east" names."""
    separator = separator_of([row.text])
    cells, below = (split(each.text, separator, MOST_COLUMNS) for each in (line, row))
    names = list(filter(None, cells))
    strays = [name for name in names if symbol(name) not in SYMBOLS]
    if (
        not names[1:]
        or (names[2:] and not strays)
        or any(name.isalpha() and name in below[1:] for name in strays)
    ):
        return int(names == ["A"])  # in a map drawn with a and b, those two letters are not labels
    indent = len(row.text) - len(row.text.lstrip(" "))
    is_indented = (
        line.text[: indent + 1].isspace() and len(cells) < len(below) and ":" not in line.text
    )
    has_corner = not cells[0] or is_indented or line.margin != row.margin
    if _counts(names) and len(below) - len(cells) in (0, 1):
        # 0,1 is a row, and 012 a damaged one, unless the rows have labels to match.
        is_matched = has_corner and (strays or line.margin != row.margin or below[0] == names[0])
        is_on_top = separator and names[2:] and line.number < row.number
        return len(names) if strays[1:] or is_matched or is_on_top else 0
    if separator and strays[1:] and not names[0].isdigit() and names[2:] and _counts(names[1:]):
        return len(names) - 1
    words = {name for name in strays if name[0].isalpha() and name.lower() not in "oi"}
    is_whole = len(words) == len(names) == len(below) - (not cells[0] or is_indented)
    is_prose = len(below) < 3 and " " in line.text  # as "My map" is
    return len(names) if separator and is_whole and not is_prose else 0


def _counts(labels: Row) -> bool:
    """Whether these run 0, 1, 2 or 1, 2, 3 or A, B, C, perhaps each after the same word.

    A blank keeps its place in the count, and a ruler of single digits starts again after 9.
    """
    filled = {at: symbol(label) for at, label in enumerate(labels) if label}
    for pattern, firsts in ((NUMBERED, ({0}, {1})), (LETTERED, ({1},))):
        found = {at: match for at, label in filled.items() if (match := pattern.fullmatch(label))}
        is_alike = len(found) == len(filled) and len({match[1] for match in found.values()}) == 1
        starts = {value_of(match[2]) - at for at, match in found.items()}
        if (
            is_alike
            and (starts if any(filled[at][1:] for at in filled) else {n % 10 for n in starts})
            in firsts
        ):
            return True
    return False


def value_of(label: str) -> int:
    """Of a number, or of a column's letters in lower case."""
    if label.isdigit():
        return int(label)
    return sum((ord(letter) - ord("a") + 1) * 26**at for at, letter in enumerate(label[::-1]))


def without_row_labels(block: list[Line], columns: int, notes: list[str]) -> list[Line]:
    """`columns` is how many the line above names, if any."""
    places = [at for at, line in enumerate(block) if any(line.cells)]
    rows = [block[at].cells for at in places]
    if not rows or isinstance(rows[0], str) or not any(row[1:] for row in rows):
        return block
    first = [row[0] for row in rows]
    # A line of separators among the rows is one of them, unless the count passes over it.
    lines = [block[at] for at in places] if _counts(first) else block[places[0] : places[-1] + 1]
    labels = [line.cells[0] for line in lines]
    is_map = set(first) & {cell for row in rows for cell in row[1:] if cell.isalpha()} - SYMBOLS
    if not is_map and _are_labels(labels, columns, len(rows[0])):
        notes.append("took the first column as row labels")
        notes += [f"row {at} has no label" for at, label in enumerate(labels, 1) if not label][:1]
        end = (
            -1
            if all(line.cells[-1] == line.cells[0] for line in lines) and len(lines) > 2
            else None
        )
        block = [replace(line, cells=line.cells[1:end]) for line in lines]  # as on a chessboard
    elif not any(first):
        return block
    if columns and any(any(line.cells[columns:]) for line in block):
        cause = "and the first column does not count up as row labels would"
        raise BadInput(f"the rows are wider than the {counted(columns, 'column label')}, {cause}")
    return [replace(line, cells=line.cells[: columns or None]) for line in block]


def _are_labels(first: list[str], columns: int, width: int) -> bool:
    filled = list(filter(None, first))
    strays = sum(symbol(cell) not in SYMBOLS for cell in filled)
    # One stray among zeros and ones is more likely a slip than the end of a count.
    is_sure = width > columns > 0 or strays > 1 + (BLANK in first)
    if not filled or 2 * len(filled) < len(first):
        return False
    if _counts(first) or (_counts(first[::-1]) and strays > 1):
        return is_sure or not (symbol(filled[0]).isdigit() or BLANK in first)
    end_in_cells = all(
        name.split()[1:] and is_cell(name.split()[-1]) for name in filled
    )  # as "[log] 1" does
    are_names = strays == len(set(filled)) == len(filled) and not end_in_cells
    return are_names and (width > columns > 0 or strays > 2 or (columns > 0 and filled[0][1:] > ""))
