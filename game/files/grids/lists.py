"""Reading one *inner list* of some code: a pair of brackets that has no others inside it.

Most often it is one row, like `[1, 0, 1]`. It may also be a whole grid, like `["101", "010"]`,
MATLAB's `[1 0 1; 0 1 0]`, or a flat list whose shape the code gives.
"""

import re
from itertools import islice

from game.core.errors import BadInput
from game.files.grids.cells import SYMBOLS, Context, Row, cells_in_string, is_mask, symbol_of

InnerList = re.Match[str]  # a match of INNER_LIST

INNER_LIST = re.compile(r"[\[{(](?P<inside>[^][(){}]*+)[]})]")
ITEM = re.compile(
    r"""(["'`])(?P<string>[^"'`\n]*?)(?:\\n)?\1"""  # a string, less any \n at its end
    r"|[^\s,;]+"  # or a number or a word
    r"|,(?=\s*+,)"  # or the comma before an item that is missing
)
# In MATLAB, a row ends at a semicolon, or at a line break that follows no comma.
MATRIX_ROW_END = re.compile(r";\s*+|(?<![,\s]) *+\n\s*+")
SAMPLE_LENGTH = 200  # a list is judged by this many of its first characters

# The `[3][4] =` of `int g[3][4] = {...}`. The height may be left out.
SHAPE_BEFORE = re.compile(r"\[ *([0-9]{0,4}) *\]\[ *([0-9]{1,4}) *\]\s*=?\s*$")
_NUMPY_RESHAPE = r"[^][(){}]{0,40}\)\.reshape\([(\[]?"
_R_BY_ROW = r"(?=[^()]*byrow *= *T)[^()]*?(?=n(?:row|col))"
_SIDE = r"(-1|[0-9]{0,4})"
# NumPy's `).reshape(3, 4)`, or R's `, nrow = 3, byrow = TRUE`.
SHAPE_AFTER = re.compile(
    rf"(?:{_NUMPY_RESHAPE}|{_R_BY_ROW})"
    rf"(?:nrow *= *)?{_SIDE},?\s*"
    rf"(?:ncol *= *)?{_SIDE}"
    r"(?:[)\]]|,?\s*byrow)"
)


def items_in(text: str, most: int) -> list[str]:
    """Return up to `most` items from the inside of a list, with strings out of their quotes.

    An empty item is a mistake, not water, so it is returned as its quotes or comma, to be refused.
    """
    return [item["string"] or item[0] for item in islice(ITEM.finditer(text), most)]


def first_items(inner: InnerList) -> list[str]:
    """Return enough of a list's first items to judge it by, without any quotes."""
    items = items_in(inner["inside"][:SAMPLE_LENGTH], SAMPLE_LENGTH)
    return [item.strip("\"'`") for item in items]


def opener_of(inner: InnerList) -> str:
    """Return the bracket with which a list opens."""
    return inner[0][0]


def is_quoted(inner: InnerList) -> bool:
    """Return whether a list begins with a string."""
    return bool(re.match(r"\s*+[\"'`]", inner["inside"]))


def has_matrix_rows(inner: InnerList) -> bool:
    """Return whether a list is divided into rows as in MATLAB, by semicolons or line breaks."""
    return bool(MATRIX_ROW_END.search(inner["inside"].strip()))


def row_in(inner: InnerList, context: Context) -> Row:
    """Return the cells of a list that is one row, such as `[1, 0, 1]` or `["101"]`."""
    return _as_cells(items_in(inner["inside"], context.max_side + 1))


def _as_cells(items: list[str]) -> Row:
    """Return a row's items as its cells. A single item is a string that holds them all."""
    return cells_in_string(items[0]) if len(items) == 1 else items


def has_row(lists: list[InnerList], context: Context) -> bool:
    """Return whether any of the lists looks like a row. One is enough, as others may be damaged."""
    samples = [_as_cells(first_items(inner)) for inner in lists[: context.max_side]]
    rows = [list(map(symbol_of, sample)) for sample in samples]
    used = {symbol for row in rows for symbol in row}
    are_letters = all(len(symbol) == 1 and not symbol.isdigit() for symbol in used)
    is_map = are_letters and len(used) > 1 and len(lists) > 1 and is_quoted(lists[0])
    return is_mask(used) or is_map or any(_share_of_cells(row, context) >= 0.5 for row in rows)


def holds_row_strings(inner: InnerList, context: Context) -> bool:
    """Return whether a list is a whole grid with a string for each row, like `["101", "010"]`."""
    if not is_quoted(inner):
        return False
    rows = first_items(inner)
    has_several = len(rows) > 1
    is_one_string = not has_several or re.search(r"\\n|\+", inner["inside"])  # perhaps in pieces
    if opener_of(inner) == "(" and is_one_string:  # it is the argument of a call
        return False
    if has_several and all(len(cells_in_string(row)) < 2 for row in rows):  # it is one row
        return False
    cells = [cell for row in rows for cell in cells_in_string(row)]
    is_even = has_several and len(rows[0]) == len(rows[1]) > 2
    is_map = len(set(cells)) == 2 or context.land in cells or "".join(cells).isupper()
    return (is_even and is_map) or _share_of_cells(cells, context) > 0.5


def shape_of(flat: InnerList, code: str) -> re.Match[str] | None:
    """Return a match of the height and width that the code gives for a flat list, or None."""
    shape = SHAPE_BEFORE.search(code, max(0, flat.start() - 30), flat.start())
    shape = shape or SHAPE_AFTER.match(code, flat.end(), flat.end() + 200)
    return shape if shape and len(first_items(flat)) > 1 and any(shape.groups()) else None


def rows_in(inner: InnerList, code: str, context: Context) -> list[Row]:
    """Return the rows of a list that is a whole grid: strings, a matrix, or a flat list.

    A flat list is cut to the shape that the `code` round it gives. Raises BadInput if it does not
    fit.
    """
    most = context.max_side + 1
    inside = inner["inside"]
    shape = shape_of(inner, code)
    if holds_row_strings(inner, context) or (is_quoted(inner) and not shape and ";" not in inside):
        return [cells_in_string(row) for row in items_in(inside, most)]
    if shape:
        return _cut_to_shape(items_in(inside, most * most), shape, context.notes)
    return [items_in(row, most) for row in MATRIX_ROW_END.split(inside.strip(), most) if row]


def _cut_to_shape(cells: list[str], shape: re.Match[str], notes: list[str]) -> list[Row]:
    """Return a flat list of cells as rows, or raise BadInput if they do not fill the shape."""
    # A side that is left out, or is -1, is as long as it needs to be.
    height, width = (max(0, int(side or 0)) for side in shape.groups())
    if not width:
        width = max(1, len(cells) // max(1, height))
    if not height:
        height = len(cells) // width
    if height * width != len(cells):
        raise BadInput(f"the code says {height} by {width}, but it lists {len(cells):,} cells")
    notes.append(f"cut the list into {height} rows of {width}, as the code says")
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def _share_of_cells(cells: list[str], context: Context) -> float:
    """Return the fraction of the cells that are known symbols for land or water."""
    symbols = SYMBOLS | {symbol_of(context.land or "1"), *context.legend}
    return sum(symbol_of(cell) in symbols for cell in cells) / (len(cells) or 1)
