"""Refusing a text that is far too large for a grid, from a glance at it, before it is read."""

import re
from itertools import groupby, islice, pairwise

from game.core.errors import BadInput
from game.files.grids.decoration import RULE
from game.files.grids.lines import SAMPLE, bare, is_cell, may_be_row, separator_of, split
from game.files.limits import MAX_LINES, MAX_SOLVE_SIDE, check_sides

SLACK = 8  # rows or cells, for labels and margins
FEWEST_CELLS = 9  # a shorter line may be a size or a place
LONGEST_CELL = 30  # characters, with its separator
MOST_PIECES = 4 * MAX_SOLVE_SIDE  # to glance at
CLOSERS = ("]", "}")
ROW_ENDS = ("\n", "\n\n", "\\n", "</tr>", "/", ";", "|", ",", " ")
SHAPE_WORDS = ("][", "reshape", "byrow")  # a flat list with a shape may be broken anywhere
NO_CELLS = re.compile(r'[-=_|,;"\s]*+|\*++|~++|#++')  # an underline, or a sheet's empty line


def check_lines(text: str, max_side: int) -> None:
    """Raise BadInput if a text that is not a level has too many lines, or a vast one."""
    limit = f"a grid's limit is {max_side} by {max_side}"
    if len(lines := text.rstrip("\n").split("\n", MAX_LINES + 1)) > MAX_LINES + 1:
        raise BadInput(f"it has more than {MAX_LINES:,} lines; {limit}")
    line = max(lines, key=len)
    is_vast_prose = len(line) > MAX_SOLVE_SIDE**2 and not may_be_row(_start(line[len(line) // 2 :]))
    if is_vast_prose or len(line) > LONGEST_CELL * max_side**2:
        raise BadInput(f"it has a line of {len(line):,} characters; {limit}")


def check_sides_at_a_glance(text: str, max_side: int) -> None:
    """Raise BadInput if more rows follow one another than a grid may have, or longer ones."""
    may_be_flat = any(word in text for word in SHAPE_WORDS if word[0] in text)
    for end in CLOSERS if may_be_flat else ROW_ENDS + CLOSERS:
        if end != "\n" and end[0] not in text:
            continue
        pieces = text.split(end, MOST_PIECES)[:MOST_PIECES]
        pieces = [f"{piece}{end}" if end in CLOSERS else piece for piece in pieces]
        without_rules = (piece for piece in pieces if not RULE.fullmatch(piece[:SAMPLE]))
        for are_rows, run in groupby(without_rules, _is_row):
            if are_rows:
                _check_rows(list(islice(run, max_side + SLACK + 1)), max_side)


def _is_row(piece: str) -> bool:
    """Return whether a piece of the text is one whole row, on one line."""
    piece = piece.strip(",\n ")
    if len(piece) < FEWEST_CELLS or "\n" in piece or NO_CELLS.fullmatch(piece):
        return False
    opened, closed = (sum(piece.count(it) for it in pair if it in piece) for pair in ("[{", "]}"))
    start = _start(piece)
    is_long = len(piece) > SAMPLE or len(bare(start)) >= FEWEST_CELLS
    return (
        opened == closed < 2 and is_long and may_be_row(start) and _count_cells(start, SAMPLE) > 0
    )


def _start(row: str) -> str:
    """Return enough of a row to judge it by, with spaces for any HTML tags."""
    return re.sub(r"<[^<>]*+>?", " ", row[: 4 * SAMPLE])


def _check_rows(rows: list[str], max_side: int) -> None:
    """Refuse too many rows, two that are too long, or one that is too long to be a whole grid."""
    check_sides(len(rows) - SLACK, 0, max_side)
    most = max_side + SLACK
    for upper, lower in pairwise(rows[:SLACK]):
        if _count_cells(upper, most) >= most <= _count_cells(lower, most):
            check_sides(0, most, max_side)
    if len(rows[0]) > most**2 <= _count_cells(rows[0], most**2):
        raise BadInput(f"a line has more cells than a grid of {max_side} by {max_side}, the limit")


def _count_cells(row: str, most: int) -> int:
    """Return how many cells a row has, up to about `most`, or 0 if they are not a grid's cells."""
    row = row.strip(",;\t\n []{}")
    cells = split(row, separator_of([row]), most)
    symbols = set(cells[len(cells) // 2 : -1]) - {""}  # the first may be a label, and the last cut
    return len(cells) if len(symbols) < 3 and all(map(is_cell, symbols)) else 0
