"""The numbers, letters or names that a table has above its columns and before its rows."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from game.core.errors import BadInput
from game.core.words import counted
from game.files.grids.cells import BLANK, SYMBOLS, Row, symbol
from game.files.grids.lines import Line, is_cell, named, numbered, separator_of, split
from game.files.limits import MAX_SOLVE_SIDE

NUMBERED = re.compile(r"([a-z]*[ _]?)([0-9]{1,4})[:.)]?")
MOST_COLUMNS = MAX_SOLVE_SIDE + 2
LETTERED = re.compile(r"([a-z]+ )?([a-z]{1,3})[:.)]?")
_RANGE = r"\W*+col(?:umn)?s?[ (]*+\d++ ?(?:through|thru|to|and|[-–:]) ?\d++(?: of \d++)?\W*+"
_LATER_COLUMNS = r"[ #>]*+\[,(?!1\])\d++\].*"  # as R numbers them
_GOES_ON_BELOW = r"[\w .]*\w  \\\s*+"  # as pandas marks it
SIGN_OF_BLOCKS = re.compile(f"{_RANGE}|{_LATER_COLUMNS}|{_GOES_ON_BELOW}", re.I)
WIDEST_PRINT = 500  # characters
LONGEST_HEADING = 40
LETTER = re.compile(r"[^\W\d_]")
WORD = re.compile(r"\w[\w.]*+")
IN_BLOCKS = (
    "the matrix is printed in blocks of columns, which are not read: "
    "give the grid alone, with each row on one line"
)


def check_not_in_column_blocks(text: str) -> None:
    """Refuse a wide matrix that is printed in blocks, which would be read as several grids.

    A block may be headed with its range of columns. If it is not, it repeats the labels of the rows
    under the names of other columns.
    """
    lines = [line for line in numbered(text) if WORD.search(line.text)]
    for line in lines:
        if SIGN_OF_BLOCKS.fullmatch(line.text):
            raise BadInput(f"{named(line)}: {IN_BLOCKS}")
    if heading := _range_of_columns_in_any_language(lines):
        raise BadInput(f"{named(heading)}: {IN_BLOCKS}")
    runs = [list(run) for _, run in groupby(lines, lambda line: len(_words_in(line)))]
    tables = [(above[-1], rows) for above, rows in pairwise(runs) if _heads(above[-1], rows[0])]
    for (heading, rows), (next_heading, next_rows) in pairwise(tables):
        labels, next_labels = ([_words_in(row)[0] for row in each] for each in (rows, next_rows))
        are_labels = len(set(labels)) == len(labels) > 1 or labels in (["0"], ["1"])
        has_new_columns = set(_words_in(heading)).isdisjoint(_words_in(next_heading))
        if are_labels and labels == next_labels[: len(labels)] and has_new_columns:
            raise BadInput(f"{named(next_heading)}: {IN_BLOCKS}")


def _range_of_columns_in_any_language(lines: list[Line]) -> Line | None:
    """Return a heading such as "Spalten 1 bis 8" over 8 cells, if a later one goes on from 9."""
    awaited: dict[str, Line] = {}
    for line, below in pairwise(lines):
        if len(line.text) < LONGEST_HEADING and LETTER.search(line.text):
            first, *others = re.findall(r"[0-9]+", line.text) or [""]
            if first in awaited:
                return awaited[first]
            if first.isdecimal() and int(first) > 1:
                awaited.clear()  # the headings number something else, as in "Board 2 of 8"
            cells = _words_in(below)
            is_over_cells = len(cells) > 2 and all(map(is_cell, cells))
            if is_over_cells and (first, others) == ("1", [str(len(cells))]):
                awaited[str(len(cells) + 1)] = line
    return None


def _words_in(line: Line) -> list[str]:
    """Return the words and numbers of a line that is no wider than a terminal's."""
    return WORD.findall(line.text) if len(line.text) < WIDEST_PRINT else [line.text]


def _heads(heading: Line, row: Line) -> bool:
    """Return whether a line has a name over each of a row's cells, and none over its label."""
    names, (label, *cells) = _words_in(heading), _words_in(row)
    is_indented = heading.text.index(names[0]) > row.text.index(label) + len(label)
    return is_indented and len(names) == len(cells) and all(map(is_cell, cells))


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
