"""Recognising the numbers, letters or names above a table's columns and before its rows."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from game.core.errors import BadInput
from game.core.words import counted
from game.files.grids.cells import BLANK, SYMBOLS, Row, symbol_of
from game.files.grids.lines import Line, cited, is_cell, numbered_lines, separator_of, split_cells
from game.files.limits import MAX_SOLVE_SIDE

MOST_COLUMNS = MAX_SOLVE_SIDE + 2  # with a label on each side
NUMBERED_LABEL = re.compile(r"(?P<word>[a-z]*[ _]?)(?P<count>[0-9]{1,4})[:.)]?")  # "3", "row 3:"
LETTERED_LABEL = re.compile(r"(?P<word>[a-z]+ )?(?P<count>[a-z]{1,3})[:.)]?")  # "c", "column c"

_RANGE = r"\d++ ?(?:through|thru|to|and|[-–:]) ?\d++(?: of \d++)?"
# A line which shows that a wide matrix has been printed in blocks of columns.
SIGN_OF_BLOCKS = re.compile(
    rf"\W*+col(?:umn)?s?[ (]*+{_RANGE}\W*+"  # MATLAB's "Columns 1 through 8"
    r"|[ #>]*+\[,(?!1\])\d++\].*"  # R's labels, if they begin after [,1]
    r"|[\w .]*\w  \\\s*+",  # the labels of pandas, if they end in a backslash
    re.I,
)
WIDEST_TERMINAL = 500  # characters
LONGEST_BLOCK_HEADING = 40  # characters
LETTER = re.compile(r"[^\W\d_]")
WORD_OR_NUMBER = re.compile(r"\w[\w.]*+")
IN_BLOCKS = (
    "the matrix is printed in blocks of columns, which are not read: "
    "give the grid alone, with each row on one line"
)


def count_column_labels(line: Line, row: Line) -> int:
    """Return how many of a row's columns the line labels, or 0 if it is not a line of labels.

    Labels may look like ",A,B,C", "01234" or "west,east".
    """
    separator = separator_of([row.text])
    cells = split_cells(line.text, separator, MOST_COLUMNS)
    row_cells = split_cells(row.text, separator, MOST_COLUMNS)
    names = list(filter(None, cells))
    strays = [name for name in names if symbol_of(name) not in SYMBOLS]  # these cannot be cells
    is_row = len(names) > 2 and not strays
    is_row_of_letters = any(name.isalpha() and name in row_cells[1:] for name in strays)
    if len(names) < 2 or is_row or is_row_of_letters:
        return 1 if names == ["A"] else 0

    row_indent = len(row.text) - len(row.text.lstrip(" "))
    starts_further_in = line.text[: row_indent + 1].isspace()
    is_indented = starts_further_in and len(cells) < len(row_cells) and ":" not in line.text
    has_corner = not cells[0] or is_indented  # an empty place above the labels of the rows
    if _are_counting(names) and len(row_cells) - len(cells) in (0, 1):
        # "0,1" is a row, and "012" is a damaged one, unless the rows have labels to match.
        rows_have_labels = line.margin != row.margin or (
            has_corner and (strays or row_cells[0] == names[0])
        )
        is_on_top = separator and len(names) > 2 and line.number < row.number
        return len(names) if len(strays) > 1 or rows_have_labels or is_on_top else 0
    if not separator:
        return 0

    has_word_in_corner = len(names) > 2 and not names[0].isdigit() and _are_counting(names[1:])
    if has_word_in_corner and len(strays) > 1:  # "row,c1,c2"
        return len(names) - 1
    # O and I are more likely to be mistyped digits.
    words = {name for name in strays if name[0].isalpha() and name.lower() not in "oi"}
    columns = len(row_cells) - 1 if has_corner else len(row_cells)
    has_word_for_each = len(words) == len(names) == columns
    is_title = len(row_cells) < 3 and " " in line.text  # such as "My map"
    return len(names) if has_word_for_each and not is_title else 0


def _are_counting(labels: Row) -> bool:
    """Return whether labels run 0, 1, 2 or 1, 2, 3 or A, B, C, perhaps each after the same word.

    A blank keeps its place in the count, and a ruler of single digits starts again after 9.
    """
    filled = {at: symbol_of(label) for at, label in enumerate(labels) if label}
    are_single = all(len(label) == 1 for label in filled.values())
    for pattern, allowed_starts in ((NUMBERED_LABEL, {0, 1}), (LETTERED_LABEL, {1})):
        matches = {at: match for at, label in filled.items() if (match := pattern.fullmatch(label))}
        words = {match["word"] for match in matches.values()}
        if len(matches) < len(filled) or len(words) != 1:
            continue
        # Each label implies a number for the first place, and they must all agree.
        starts = {number_of_label(match["count"]) - at for at, match in matches.items()}
        if are_single:
            starts = {start % 10 for start in starts}
        if len(starts) == 1 and starts <= allowed_starts:
            return True
    return False


def number_of_label(label: str) -> int:
    """Return the number that a label in lower case stands for: 12 for "12", and 27 for "aa"."""
    if label.isdigit():
        return int(label)
    number = 0
    for letter in label:
        number = 26 * number + ord(letter) - ord("a") + 1
    return number


def without_row_labels(table: list[Line], columns: int, notes: list[str]) -> list[Line]:
    """Return a table's rows without their first cells, if those are labels.

    `columns` is how many columns have labels, or 0. Raises BadInput if a row is wider than that.
    """
    filled_at = [at for at, line in enumerate(table) if any(line.cells)]
    rows = [table[at].cells for at in filled_at]
    if not rows or isinstance(rows[0], str) or all(len(row) == 1 for row in rows):
        return table
    first_cells = [row[0] for row in rows]
    # A row of blanks is one of the rows, unless the labels count on past it.
    if _are_counting(first_cells):
        lines = [table[at] for at in filled_at]
    else:
        lines = table[filled_at[0] : filled_at[-1] + 1]
    labels = [line.cells[0] for line in lines]
    map_letters = {cell for row in rows for cell in row[1:] if cell.isalpha()} - SYMBOLS
    if map_letters.isdisjoint(first_cells) and _are_row_labels(labels, columns, len(rows[0])):
        notes.append("took the first column as row labels")
        if BLANK in labels:
            notes.append(f"row {labels.index(BLANK) + 1} has no label")
        # A chessboard has its labels on both sides.
        is_repeated = len(lines) > 2 and all(line.cells[-1] == line.cells[0] for line in lines)
        end = -1 if is_repeated else None
        table = [replace(line, cells=line.cells[1:end]) for line in lines]
    elif not any(first_cells):
        return table
    if columns and any(any(line.cells[columns:]) for line in table):
        cause = "and the first column does not count up as row labels would"
        raise BadInput(f"the rows are wider than the {counted(columns, 'column label')}, {cause}")
    return [replace(line, cells=line.cells[: columns or None]) for line in table]


def _are_row_labels(first_cells: list[str], columns: int, width: int) -> bool:
    """Return whether the first cells of some rows are labels: a count, or names that all differ.

    The rows have `width` cells, and `columns` is how many columns have labels, or 0.
    """
    filled = list(filter(None, first_cells))
    if not filled or 2 * len(filled) < len(first_cells):
        return False
    has_blank = BLANK in first_cells
    has_spare_column = width > columns > 0
    strays = sum(symbol_of(cell) not in SYMBOLS for cell in filled)  # these cannot be cells
    if _are_counting(first_cells) or (strays > 1 and _are_counting(first_cells[::-1])):
        # A single stray, as in 0, 1, 2, is more likely a typing mistake than the end of a count.
        has_enough_strays = strays > (2 if has_blank else 1)
        are_plainly_labels = not has_blank and not symbol_of(filled[0]).isdigit()
        return has_spare_column or has_enough_strays or are_plainly_labels
    are_names = strays == len(set(filled)) == len(filled)
    # In "[log] 1,0,1", the first cell has run together with a margin.
    end_in_cells = all(len(words) > 1 and is_cell(words[-1]) for words in map(str.split, filled))
    is_word_under_heading = columns > 0 and len(filled[0]) > 1
    is_believable = has_spare_column or strays > 2 or is_word_under_heading
    return are_names and is_believable and not end_in_cells


def check_not_in_column_blocks(text: str) -> None:
    """Raise BadInput if a wide matrix is printed in blocks, which would be read as several grids.

    A block may be headed with its range of columns. If it is not, it repeats the labels of the rows
    under the names of other columns.
    """
    lines = [line for line in numbered_lines(text) if WORD_OR_NUMBER.search(line.text)]
    heading = (
        next((line for line in lines if SIGN_OF_BLOCKS.fullmatch(line.text)), None)
        or _range_of_columns_in_any_language(lines)
        or _heading_over_repeated_labels(lines)
    )
    if heading:
        raise BadInput(f"{cited(heading)}: {IN_BLOCKS}")


def _range_of_columns_in_any_language(lines: list[Line]) -> Line | None:
    """Return a heading such as "Spalten 1 bis 8" over 8 cells, if a later one goes on from 9.

    Return None if there is no such heading.
    """
    headings: dict[str, Line] = {}  # by the number with which the next block would begin
    for line, below in pairwise(lines):
        if len(line.text) >= LONGEST_BLOCK_HEADING or not LETTER.search(line.text):
            continue
        numbers = re.findall(r"[0-9]+", line.text)
        if not numbers:
            continue
        if numbers[0] in headings:
            return headings[numbers[0]]
        if int(numbers[0]) > 1:
            headings.clear()  # they number something else, as in "Board 2 of 8"
        cells = _words_in(below)
        is_over_cells = len(cells) > 2 and all(map(is_cell, cells))
        if is_over_cells and numbers == ["1", str(len(cells))]:
            headings[str(len(cells) + 1)] = line
    return None


def _heading_over_repeated_labels(lines: list[Line]) -> Line | None:
    """Return the heading of a table that has the previous one's rows but other columns, or None."""
    runs = [list(run) for _, run in groupby(lines, lambda line: len(_words_in(line)))]
    tables = [(above[-1], rows) for above, rows in pairwise(runs) if _heads(above[-1], rows[0])]
    for (heading, rows), (next_heading, next_rows) in pairwise(tables):
        labels = [_words_in(row)[0] for row in rows]
        next_labels = [_words_in(row)[0] for row in next_rows]
        are_labels = len(set(labels)) == len(labels) > 1 or labels in (["0"], ["1"])
        has_new_columns = set(_words_in(heading)).isdisjoint(_words_in(next_heading))
        if are_labels and labels == next_labels[: len(labels)] and has_new_columns:
            return next_heading
    return None


def _words_in(line: Line) -> list[str]:
    """Return a line's words and numbers. One that is too wide for a terminal counts as one word."""
    return WORD_OR_NUMBER.findall(line.text) if len(line.text) < WIDEST_TERMINAL else [line.text]


def _heads(heading: Line, row: Line) -> bool:
    """Return whether a line has a name over each of a row's cells, and none over its label."""
    names = _words_in(heading)
    label, *cells = _words_in(row)
    is_indented = heading.text.index(names[0]) > row.text.index(label) + len(label)
    return is_indented and len(names) == len(cells) and all(map(is_cell, cells))
