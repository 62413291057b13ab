"""One list in code: a pair of brackets with no others inside. It is a row, or a whole grid."""

import re
from itertools import islice

from game.core.errors import BadInput
from game.files.grids.cells import SYMBOLS, Context, Row, cells_in_string, is_mask, symbol

List = re.Match[str]

LIST = re.compile(r"[\[{(]([^][(){}]*+)[]})]")
ITEM = re.compile(r"""(["'`])([^"'`\n]*?)(?:\\n)?\1|([^\s,;]+)|,(?=\s*+,)""")
MATRIX_ROW_END = re.compile(r";\s*+|(?<![,\s]) *+\n\s*+")
SHAPE_BEFORE = re.compile(r"\[ *([0-9]{0,4}) *\]\[ *([0-9]{1,4}) *\]\s*=?\s*$")
SHAPE_AFTER = re.compile(
    r"(?:[^][(){}]{0,40}\)\.reshape\([(\[]?|(?=[^()]*byrow *= *T)[^()]*?(?=n(?:row|col)))"
    r"(?:nrow *= *)?(-1|[0-9]{0,4}),?\s*(?:ncol *= *)?(-1|[0-9]{0,4})(?:[)\]]|,?\s*byrow)"
)


def items_in(text: str, most: int) -> list[str]:
    # An empty item is a slip here, not water, so it keeps a spelling to be refused by.
    return [item[2] or item[0] for item in islice(ITEM.finditer(text), most)]


def sample(found: List) -> list[str]:
    return [item.strip("\"'`") for item in items_in(found[1][:200], 200)]


def row_in(found: List, context: Context) -> Row:
    items = items_in(found[1], context.max_side + 1)
    return cells_in_string(items[0]) if len(items) == 1 else items


def has_row(lists: list[List], context: Context) -> bool:
    """Whether any begins with mostly cells, so that a damaged array still counts."""
    samples = map(sample, lists[: context.max_side])
    rows = [list(map(symbol, cells_in_string(it[0]) if len(it) == 1 else it)) for it in samples]
    used = {cell for row in rows for cell in row}
    are_letters = all(len(cell) == 1 and not cell.isdigit() for cell in used)
    is_map = are_letters and len(used) > 1 < len(lists) and is_quoted(lists[0])
    return is_mask(used) or is_map or any(_share_of_cells(row, context) >= 0.5 for row in rows)


def holds_strings(found: List, context: Context) -> bool:
    """Whether it has a string for each row."""
    rows = sample(found)
    is_call_or_joined = found[0][0] == "(" and (not rows[1:] or re.search(r"\\n|\+", found[1]))
    if (
        not is_quoted(found)
        or is_call_or_joined
        or (rows[1:] and all(len(cells_in_string(row)) < 2 for row in rows))
    ):
        return False
    cells = [cell for row in rows for cell in cells_in_string(row)]
    is_even = len(rows) > 1 and len(rows[0]) == len(rows[1]) > 2
    is_map = len(set(cells)) == 2 or context.land in cells or "".join(cells).isupper()
    return (is_even and is_map) or _share_of_cells(cells, context) > 0.5


def shape_of(flat: List, code: str) -> re.Match[str] | None:
    """The height and width that are declared before a list, or given after it."""
    shape = SHAPE_BEFORE.search(code, max(0, flat.start() - 30), flat.start())
    shape = shape or SHAPE_AFTER.match(code, flat.end(), flat.end() + 200)
    return shape if shape and sample(flat)[1:] and any(shape.groups()) else None


def grid_in(found: List, code: str, context: Context) -> list[Row]:
    """The rows of a list of strings, of a flat list with a shape, or of MATLAB's [1 0; 0 1]."""
    most = context.max_side + 1
    shape = shape_of(found, code)
    if holds_strings(found, context) or (is_quoted(found) and not shape and ";" not in found[1]):
        return list(map(cells_in_string, items_in(found[1], most)))
    if not shape:
        return [items_in(row, most) for row in MATRIX_ROW_END.split(found[1].strip(), most) if row]
    cells = items_in(found[1], most * most)
    # A side left out, or -1, is as long as it takes.
    height, width = (max(0, int(side or 0)) for side in shape.groups())
    width = width or len(cells) // (height or 1) or 1
    if (height := height or len(cells) // width) * width != len(cells):
        raise BadInput(f"the code says {height} by {width}, but it lists {len(cells):,} cells")
    context.notes.append(f"cut the list into {height} rows of {width}, as the code says")
    return [cells[at : at + width] for at in range(0, len(cells), width)]


def is_quoted(found: List) -> bool:
    return bool(re.match(r"\s*+[\"'`]", found[1]))


def _share_of_cells(cells: list[str], context: Context) -> float:
    symbols = SYMBOLS | {symbol(context.land or "1"), *context.legend}
    return sum(symbol(cell) in symbols for cell in cells) / (len(cells) or 1)
