"""Refusing at a glance a text that is far too large for a grid, since reading it takes seconds.

The text is cut at each thing that might end a row, such as a line break or a `]`. If too many
pieces in succession look like rows, or they are too long, it is refused. With a limit of 200:

    300 lines like "1,1,0,1,0,0,0,1,1,0"      refused: too many rows
    two lines of 300 cells each               refused: too many columns
    250 grids of 10 by 10, each with a title  passed: no run of rows is too long
    205 rows                                  passed: some may be labels

Passing proves nothing. A later stage checks the exact size of each grid.
"""

import re
from itertools import groupby, islice, pairwise

from game.core.errors import BadInput
from game.files.grids.decoration import TABLE_RULE
from game.files.grids.lines import (
    SAMPLE_LENGTH,
    bare,
    is_cell,
    may_be_row,
    separator_of,
    split_cells,
)
from game.files.limits import MAX_LINES, MAX_SOLVE_SIDE, check_sides

ROOM_FOR_LABELS = 8  # rows or columns over the limit, which may turn out to be labels or margins
FEWEST_CELLS_IN_ROW = 9  # a shorter line may be a size or a pair of coordinates
LONGEST_CELL = 30  # characters, with its separator
MOST_PIECES = 4 * MAX_SOLVE_SIDE  # how many pieces of the text are looked at

CLOSING_BRACKETS = ("]", "}")
ROW_ENDS = ("\n", "\n\n", "\\n", "</tr>", "/", ";", "|", ",", " ", *CLOSING_BRACKETS)
SIGNS_OF_FLAT_LIST = ("][", "reshape", "byrow")  # as in `int g[3][4] = {1, 1, 0, ...}`
NO_CELLS = re.compile(
    r'[-=_|,;"\s]*+'  # an underline, or a sheet's empty line
    r"|\*++|~++|#++"  # or a line drawn with one other character
)
HTML_TAG = re.compile(r"<[^<>]*+>?")  # which may have been cut short


def check_lines(text: str, max_side: int) -> None:
    """Raise BadInput if a text that is not a level has too many lines, or one that is too long."""
    limit = f"a grid's limit is {max_side} by {max_side}"
    lines = text.rstrip("\n").split("\n", MAX_LINES + 1)
    if len(lines) > MAX_LINES + 1:
        raise BadInput(f"it has more than {MAX_LINES:,} lines; {limit}")
    longest = max(lines, key=len)
    length = len(longest)
    is_too_long_for_grid = length > LONGEST_CELL * max_side**2
    is_vast_prose = length > MAX_SOLVE_SIDE**2 and not may_be_row(_sample(longest[length // 2 :]))
    if is_too_long_for_grid or is_vast_prose:
        raise BadInput(f"it has a line of {length:,} characters; {limit}")


def check_sides_at_a_glance(text: str, max_side: int) -> None:
    """Raise BadInput if a text plainly has more rows or columns than a grid may have."""
    # A flat list's lines may be broken anywhere, so they say nothing about its rows.
    may_be_flat = any(_holds(text, sign) for sign in SIGNS_OF_FLAT_LIST)
    for row_end in CLOSING_BRACKETS if may_be_flat else ROW_ENDS:
        # A text with no line break is still tried as one row.
        if row_end == "\n" or row_end[0] in text:
            for are_rows, pieces in groupby(_pieces(text, row_end), _is_row):
                if are_rows:
                    _check_rows(list(islice(pieces, max_side + ROOM_FOR_LABELS + 1)), max_side)


def _holds(text: str, word: str) -> bool:
    """Return `word in text`, after a much quicker search for the word's first character."""
    return word[0] in text and word in text


def _pieces(text: str, row_end: str) -> list[str]:
    """Return the first pieces of a text that is cut at `row_end`, without the rules of tables."""
    pieces = text.split(row_end, MOST_PIECES)[:MOST_PIECES]
    if row_end in CLOSING_BRACKETS:
        pieces = [piece + row_end for piece in pieces]
    return [piece for piece in pieces if not TABLE_RULE.fullmatch(piece[:SAMPLE_LENGTH])]


def _is_row(piece: str) -> bool:
    """Return whether a piece of the text is one whole row, on one line."""
    piece = piece.strip(",\n ")
    if len(piece) < FEWEST_CELLS_IN_ROW or "\n" in piece or NO_CELLS.fullmatch(piece):
        return False
    opened = _count_any(piece, "[{")
    if opened > 1 or opened != _count_any(piece, "]}"):  # it is several rows, or part of one
        return False
    sample = _sample(piece)
    is_long_enough = len(piece) > SAMPLE_LENGTH or len(bare(sample)) >= FEWEST_CELLS_IN_ROW
    return is_long_enough and may_be_row(sample) and _count_cells(sample, SAMPLE_LENGTH) > 0


def _count_any(text: str, characters: str) -> int:
    """Return how often any of the characters occurs in a text."""
    # Searching is much quicker than counting, and most texts have none.
    return sum(text.count(character) for character in characters if character in text)


def _sample(row: str) -> str:
    """Return enough of a row's start to judge it by, with spaces in place of any HTML tags."""
    return HTML_TAG.sub(" ", row[: 4 * SAMPLE_LENGTH])


def _check_rows(rows: list[str], max_side: int) -> None:
    """Raise BadInput if a run of rows is too tall or too wide, even allowing for labels."""
    check_sides(len(rows) - ROOM_FOR_LABELS, 0, max_side)
    # One long line may be a whole grid, so it takes two together to show that rows are too wide.
    too_wide = max_side + ROOM_FOR_LABELS
    for pair in pairwise(rows[:ROOM_FOR_LABELS]):
        if all(_count_cells(row, too_wide) >= too_wide for row in pair):
            check_sides(0, too_wide, max_side)
    too_many = too_wide**2
    if len(rows[0]) > too_many and _count_cells(rows[0], too_many) >= too_many:
        raise BadInput(f"a line has more cells than a grid of {max_side} by {max_side}, the limit")


def _count_cells(row: str, most: int) -> int:
    """Return how many cells a row has, up to about `most`, or 0 if they are not a grid's cells."""
    row = row.strip(",;\t\n []{}")
    cells = split_cells(row, separator_of([row]), most)
    # The first cells may be labels, and the last may be the uncut rest of the row.
    symbols = set(cells[len(cells) // 2 : -1]) - {""}
    return len(cells) if len(symbols) < 3 and all(map(is_cell, symbols)) else 0
