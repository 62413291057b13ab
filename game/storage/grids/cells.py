"""The last stage of every grid: rows of symbols become land and water."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import chain, product

from game.core.grid import LAND, MAX_SIDE, WATER, Grid, is_digits
from game.core.words import counted
from game.storage.errors import BadInput, WhichIsLand, quoted
from game.storage.limits import BRACKET, check_sides

Row = Sequence[str]  # a list of cells, or a string with a character a cell

BLANK = ""
NOTATIONS = (("1", "0"), ("true", "false"), ("#", "."), ("x", "."), ("l", "w"))  # land, water
SYMBOLS = frozenset(chain(*NOTATIONS))
# Any one of each makes a pair whose meaning is plain. Alone, they are too common in prose.
LOOKS_LIKE_LAND = frozenset("#x*@█▓■🟩🟢🟫🟨🌴🌳🏝")
LOOKS_LIKE_WATER = frozenset(".o~≈-_·░□🟦🔵🌊💧")
DECIMAL = re.compile(r"[01](\.0*+[fd]?|(\.0*+)?e[+-]?0++)")
SHORTENED = "the print-out is shortened with ..., so cells are missing: print the whole grid"


@dataclass(frozen=True)
class Context:
    """What the caller asked for, and what the stages have to tell them."""

    land: str | None = None
    max_side: int = MAX_SIDE
    notes: list[str] = field(default_factory=list)


def symbol(cell: str) -> str:
    """One spelling for each symbol: "X" is "x", and "1.0" is "1"."""
    cell = cell.lower()
    return cell[0] if len(cell) > 1 and DECIMAL.fullmatch(cell) else cell


def cells_in_string(row: str) -> Row:
    """A row written as one string: "101", "1 0 1" or "1,0,1"."""
    row = row.strip()
    if len(row) > 2 and len(row) % 2 and any(not row[1::2].strip(gap) for gap in " ,"):
        return row[::2]
    return [row] if symbol(row) in SYMBOLS and len(row) > 1 else row


def grid_of(rows: Sequence[Row], context: Context, *, name_land: bool = True) -> Grid:
    """Blank cells are water; a stage that does not mean that must refuse them itself."""
    check_sides(len(rows), max(map(len, rows), default=0), context.max_side)
    if not any(rows):
        raise BadInput("the grid has no cells")
    # The format's own two notations need no tally, and a large pack would feel one.
    if context.land is None and all(isinstance(row, str) for row in rows):
        strings = list(map(str, rows))
        if not name_land and not any(row.strip("#.") for row in strings):
            strings = [row.replace("#", LAND).replace(".", WATER) for row in strings]
        if is_digits(strings):
            _check_widths(strings)
            return Grid(tuple(strings))
    tally = Counter(chain.from_iterable(rows))
    digits = _digits(tally, context.land)
    if len(digits) < len(tally) and context.land is None and (pair := _other_pair(tally)):
        _check_widths(rows)
        raise WhichIsLand(*pair)
    if len(digits) < len(tally):
        raise _stray(rows, digits)
    _check_widths(rows)
    land = next((cell for cell, digit in digits.items() if digit == LAND), LAND)
    if name_land and context.land is None and symbol(land) not in NOTATIONS[0] + NOTATIONS[1]:
        context.notes.append(f"took {quoted(land)} as land")
    return Grid(tuple("".join(map(digits.__getitem__, row)) for row in rows))


def _digits(tally: Counter[str], land: str | None) -> dict[str, str]:
    """The digit for each spelling that belongs to the notation which explains most cells."""
    if land and land.swapcase() != land and set(tally) == {land, land.swapcase()}:
        return {land: LAND, land.swapcase(): WATER}
    symbols = {cell: symbol(cell) for cell in tally}
    uses: Counter[str] = Counter()
    for cell, count in tally.items():
        uses[symbols[cell]] += count
    # A pack's level in digits is not drawn with the symbol that another level needed naming.
    if land is None or (symbol(land) not in SYMBOLS and set(uses) <= {LAND, WATER}):
        plain = product(sorted(LOOKS_LIKE_LAND & {*uses}), sorted(LOOKS_LIKE_WATER & {*uses}))
        pairs = NOTATIONS if BLANK in uses else (*NOTATIONS, *plain)
        land, water = max(pairs, key=lambda pair: uses[pair[0]] + uses[pair[1]])
    else:
        land = symbol(land)
        others = (other for other in uses if other not in (land, BLANK))
        water = max(others, key=uses.__getitem__, default=BLANK)
    meaning = {BLANK: WATER, water: WATER, land: LAND}
    return {cell: meaning[each] for cell, each in symbols.items() if each in meaning}


def _other_pair(tally: Counter[str]) -> tuple[str, str] | None:
    """The two symbols of a grid that has no third, unless one is a lone slip among digits."""
    spellings = {symbol(cell): cell for cell in tally}
    if len(spellings) != 2 or any(len(cell) != 1 or cell.isspace() for cell in tally):
        return None
    if {LAND, WATER} & set(tally) and any(tally[cell] == 1 for cell in set(tally) - {LAND, WATER}):
        return None
    first, second = spellings.values()
    return first, second


def _stray(rows: Sequence[Row], digits: dict[str, str]) -> BadInput:
    r, c, cell = next(
        (r, c, cell)
        for r, row in enumerate(rows, 1)
        for c, cell in enumerate(row, 1)
        if cell not in digits
    )
    if cell == "..." or (isinstance(rows[r - 1], str) and rows[r - 1][c - 1 : c + 2] == "..."):
        return BadInput(f"row {r}, column {c}: {SHORTENED}")
    cause = "which is neither land nor water"
    if BRACKET.search(cell):
        cause = "but the brackets make no array of rows: one may be missing"
    return BadInput(f"row {r}, column {c} holds {_described(cell)}, {cause}")


def _described(cell: str) -> str:
    if cell == " ":
        return "a space"
    return f"the letter {cell}" if len(cell) == 1 and cell.isalpha() else quoted(cell)


def _check_widths(rows: Sequence[Row]) -> None:
    usual, agreeing = Counter(map(len, rows)).most_common(1)[0]
    for number, row in enumerate(rows, 1):
        if len(row) != usual:
            others = "the others have" if agreeing == len(rows) - 1 > 1 else None
            others = others or f"row {[*map(len, rows)].index(usual) + 1} has"
            raise BadInput(f"row {number} has {counted(len(row), 'cell')} where {others} {usual}")
