"""The last stage for every grid, in which rows of symbols become land and water.

A *cell* is the text as it was written, such as "X" or "1.0". Its *symbol* is the standard spelling
of that text, "x" or "1". Its *digit* is what it means, LAND or WATER.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, product

from game.core.errors import BadInput, WhichIsLand, quoted, visible
from game.core.grid import LAND, MAX_SIDE, WATER, Grid, is_digits
from game.core.words import counted
from game.files.decoding import plain_text
from game.files.limits import BRACKET, check_sides

Row = Sequence[str]  # a list of cells, or a string in which each character is a cell

BLANK = ""  # an empty cell of a sheet
NOTATIONS = (("1", "0"), ("true", "false"), ("#", "."), ("x", "."), ("l", "w"))  # land, water
SYMBOLS = frozenset(chain(*NOTATIONS))
# One from each of these sets makes a pair whose meaning is plain. Alone, they are common in prose.
LOOKS_LIKE_LAND = frozenset("#x*@█▓■🟩🟢🟫🟨🌴🌳🏝")
LOOKS_LIKE_WATER = frozenset(".o~≈-_·░□🟦🔵🌊💧")

# A whole number, however a program writes it: 1, 1.0, 1.0f, 1.00e+00 or 1l.
NUMBER = re.compile(
    r"(?P<digits>-?(?:0|[1-9][0-9]{0,8}))"
    r"(?:\.0*+[fd]?"  # zeros after the point, perhaps with a letter for the type
    r"|(?:\.0*+)?e[+-]?0++"  # or an exponent of zero
    r"|l)?"  # or the letter for a long integer
)
ELLIPSIS = "..."
SHORTENED = "the print-out is shortened with ..., so cells are missing: print the whole grid"


@dataclass(frozen=True)
class Context:
    """What every stage shares while one text is read: the options, the legend and the notes."""

    land: str | None = None  # the symbol that the user has named as land
    max_side: int = MAX_SIDE  # the most rows or columns that a grid may have
    notes: list[str] = field(default_factory=list)  # what was assumed, to be told to the user
    legend: Mapping[str, str] = field(default_factory=dict)  # a digit for each symbol explained


@dataclass(frozen=True)
class FoundGrid:
    """One of a text's grids, before its symbols have been given a meaning."""

    line: int  # the number of the line on which it begins
    rows: Sequence[Row]
    title: str = ""


def cannot_tell(doubt: str, place: str = "") -> BadInput:
    """Return the error for a text that is unclear. `doubt` completes "cannot tell ...".

    Any `place`, such as "line 3", begins the message.
    """
    refusal = f"the reader cannot tell {doubt}; give the grid alone"
    return BadInput(f"{place}: {refusal}" if place else refusal)


@lru_cache(maxsize=256)
def symbol_of(cell: str) -> str:
    """Return the standard spelling of a cell: "x" for "X", and "1" for "1.0"."""
    cell = cell.lower()
    if len(cell) > 1 and (number := NUMBER.fullmatch(cell)):
        return number["digits"]
    return cell


def usual_pairs(seen: set[str]) -> list[tuple[str, str]]:
    """Return the (land, water) pairs that need no legend: the notations, and any among `seen`."""
    lands = sorted(LOOKS_LIKE_LAND & seen)
    waters = sorted(LOOKS_LIKE_WATER & seen)
    return [*NOTATIONS, *product(lands, waters)]


def is_mask(symbols: set[str]) -> bool:
    """Return whether the symbols are 0 and one other number, like a picture's 0 and 255."""
    return len(symbols) == 2 and WATER in symbols and all(map(NUMBER.fullmatch, symbols))


def cells_in_string(row: str) -> Row:
    """Return the cells of a row that is written as one string: "101", "1 0 1" or "1,0,1"."""
    row = (row if row.isascii() else plain_text(row)).strip()
    if len(row) > 2 and len(row) % 2 == 1:
        separators = row[1::2]
        if not separators.strip(" ") or not separators.strip(","):
            return row[::2]
    is_one_cell = len(row) > 1 and symbol_of(row) in SYMBOLS  # such as "true"
    return [row] if is_one_cell else row


def grid_of(rows: Sequence[Row], context: Context, *, name_land: bool = True) -> Grid:
    """Return the grid that the rows describe, or raise BadInput naming the faulty row or cell.

    With `name_land`, a note says which symbol was taken as land, unless that is obvious.
    Blank cells are water, so a stage in which they would be a mistake must refuse them itself.
    """
    check_sides(len(rows), max(map(len, rows), default=0), context.max_side)
    if not any(rows):
        raise BadInput("the grid has no cells")
    # A shortcut for the level format's own two notations. Counting cells would slow a large pack.
    if not (context.land or context.legend) and all(isinstance(row, str) for row in rows):
        strings = list(map(str, rows))
        if not name_land and not any(row.strip("#.") for row in strings):
            strings = [row.replace("#", LAND).replace(".", WATER) for row in strings]
        if is_digits(strings):
            _check_widths(strings)
            return Grid(tuple(strings))
    tally = Counter(chain.from_iterable(rows))
    digits = _digits_of_cells(tally, context, is_rectangle=len(set(map(len, rows))) == 1)
    if len(digits) < len(tally):
        raise _unknown_cell_error(rows, tally, digits, context)
    _check_widths(rows)
    if name_land and not context.land:
        _note_which_is_land(digits, context)
    return Grid(tuple("".join(map(digits.__getitem__, row)) for row in rows))


def _note_which_is_land(digits: dict[str, str], context: Context) -> None:
    """Add a note that names the cell that was taken as land, unless it is 1 or true."""
    land = next((cell for cell, digit in digits.items() if digit == LAND), LAND)
    if symbol_of(land) not in (LAND, "true"):
        follows_legend = any(symbol_of(cell) in context.legend for cell in digits)
        reason = ", as the legend says" if follows_legend else ""
        context.notes.append(f"took {quoted(land) if land else 'blanks'} as land{reason}")


def _digits_of_cells(
    tally: Counter[str], context: Context, *, is_rectangle: bool
) -> dict[str, str]:
    """Return LAND or WATER for each cell in `tally`, leaving out any whose meaning is unknown.

    The land that the user has named comes first, then a legend, then the usual notations. If only
    land is explained, the commonest other symbol is water. When the grid `is_rectangle` and has
    three or more other short symbols, they all are, and a note says so.
    """
    land = context.land
    if land and land.swapcase() != land and set(tally) == {land, land.swapcase()}:
        return {land: LAND, land.swapcase(): WATER}  # a map drawn with X and x
    uses: Counter[str] = Counter()
    for cell, count in tally.items():
        uses[symbol_of(cell)] += count
    meanings = {symbol: digit for symbol, digit in context.legend.items() if symbol in uses}
    # An unusual symbol that is named for one level of a pack does not apply to another in digits.
    if land and (symbol_of(land) in SYMBOLS or not set(uses) <= {LAND, WATER}):
        meanings = {symbol_of(land): LAND}
    others = [symbol for symbol, _ in uses.most_common() if symbol and symbol not in meanings]
    if not meanings:
        usual_land, usual_water = _likeliest_pair(uses, context.legend)
        meanings = {usual_land: LAND, usual_water: WATER}
    elif WATER not in meanings.values():
        has_land = any(symbol in uses for symbol in meanings)
        if len(others) > 2 and is_rectangle and has_land and max(map(len, others)) < 4:
            listed = " ".join(sorted(cell for cell in tally if symbol_of(cell) in others))
            context.notes.append(f"took all of these as water: {visible(listed[:200])}")
        else:
            others = others[:1]  # only the commonest is water, and any other is a typing mistake
        meanings |= dict.fromkeys(others, WATER)
    elif LAND not in context.legend.values():
        meanings[others[0] if others else BLANK] = LAND
    meanings.setdefault(BLANK, WATER)
    return {cell: meanings[symbol_of(cell)] for cell in tally if symbol_of(cell) in meanings}


def _likeliest_pair(uses: Counter[str], legend: Mapping[str, str]) -> tuple[str, str]:
    """Return the symbols for land and water in the notation that explains the most cells.

    `uses` counts the cells that have each symbol. The two are swapped if the `legend` gives either
    of them the opposite meaning.
    """
    seen = set(uses) - {BLANK}
    pairs = list(NOTATIONS) if BLANK in uses else usual_pairs(seen)
    pairs += [(symbol, WATER) for symbol in sorted(seen) if is_mask({symbol, WATER} & seen)]
    only = min(seen) if len(seen) == 1 else ""
    if len(only) == 1 and not only.isdigit():  # the map is drawn with a single character
        if only in LOOKS_LIKE_LAND or BLANK in uses:
            pairs.append((only, BLANK))
        elif only in LOOKS_LIKE_WATER:
            pairs.append((LAND, only))
    land, water = max(pairs, key=lambda pair: sum(uses[symbol] for symbol in pair if symbol))
    is_reversed = legend.get(water) == LAND or legend.get(land) == WATER
    return (water, land) if is_reversed else (land, water)


def _unknown_cell_error(
    rows: Sequence[Row], tally: Counter[str], digits: dict[str, str], context: Context
) -> BadInput:
    """Return the error for rows that hold a cell which is neither land nor water.

    If the map seems to have symbols of its own, it is a WhichIsLand, so that the user can be asked.
    `tally` counts each cell's uses, and `digits` holds the cells whose meaning is known.
    """
    spellings = list({symbol_of(cell): cell for cell in tally}.values())  # one for each symbol
    is_code = any(map(BRACKET.search, tally))
    may_ask = not (context.land or is_code) and all(len(cell.strip()) == 1 for cell in tally)
    has_lone_unknown = any(tally[cell] == 1 for cell in tally if cell not in digits)
    is_typing_mistake = has_lone_unknown and (LAND in tally or WATER in tally)
    if may_ask and len(spellings) == 2 and not is_typing_mistake:
        _check_widths(rows)
        pair = " and ".join(map(quoted, spellings))
        return WhichIsLand(f"the grid is drawn with {pair}, and either could be land", spellings)

    spellings.sort(key=tally.__getitem__, reverse=True)
    known: Collection[str] = digits
    if not digits and may_ask and not "".join(tally).isdigit():
        known = spellings[:2]  # the two commonest are presumably the land and the water
    r, c, cell = next(_cells_to_blame(rows, set(tally), known))
    place = f"row {r}, column {c}"
    if ELLIPSIS in (cell, rows[r - 1][c - 1 : c + 2]):
        return BadInput(f"{place}: {SHORTENED}")
    holds = f"{place} holds {_in_words(cell)}"
    if is_code:
        return cannot_tell("how its brackets make an array of rows", holds)
    widths = Counter(map(len, rows))
    has_many_spaces = cell == " " and tally[cell] > len(rows)
    uneven_rows = len(rows) - max(widths.values())
    if has_many_spaces or uneven_rows > 1:  # one typing mistake would not explain it
        return cannot_tell("which lines are rows, as they are not written alike", holds)
    if may_ask and len(spellings) > 3 and len(widths) == 1:
        many = f"the grid has {len(spellings)} symbols, of which any one could be land"
        return WhichIsLand(f"{holds}; {many}", spellings)
    return BadInput(f"{holds}, which is neither land nor water")


def _cells_to_blame(
    rows: Sequence[Row], used: set[str], known: Collection[str]
) -> Iterator[tuple[int, int, str]]:
    """Yield the row, column and text of each cell that an error could name, counting from 1.

    Those are the "..." cells if there are any, or else the cells not `known`, or else all cells.
    """
    unknown = used - set(known)
    faulty = {ELLIPSIS} if ELLIPSIS in used else (unknown or used)
    for r, row in enumerate(rows, 1):
        for c, cell in enumerate(row, 1):
            if cell in faulty:
                yield r, c, cell


def _in_words(cell: str) -> str:
    """Return how a message names a cell: "a space", "the letter O", or its text in quotes."""
    if cell == " ":
        return "a space"
    return f"the letter {cell}" if len(cell) == 1 and cell.isalpha() else quoted(cell)


def _check_widths(rows: Sequence[Row]) -> None:
    """Raise BadInput at the first row whose width is not the commonest one."""
    widths = [len(row) for row in rows]
    usual, agreeing = Counter(widths).most_common(1)[0]
    for number, width in enumerate(widths, 1):
        if width != usual:
            is_only_one = agreeing == len(rows) - 1 and agreeing > 1
            others = "the others have" if is_only_one else f"row {widths.index(usual) + 1} has"
            raise BadInput(f"row {number} has {counted(width, 'cell')} where {others} {usual}")
