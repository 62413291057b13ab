"""The last stage of every grid: rows of symbols become land and water."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, product

from game.core.errors import BadInput, WhichIsLand, quoted, visible
from game.core.grid import LAND, MAX_SIDE, WATER, Grid, is_digits
from game.core.words import counted
from game.files.decoding import plain
from game.files.limits import BRACKET, check_sides

Row = Sequence[str]  # a list of cells, or a string with a character a cell

BLANK = ""
NOTATIONS = (("1", "0"), ("true", "false"), ("#", "."), ("x", "."), ("l", "w"))  # land, water
SYMBOLS = frozenset(chain(*NOTATIONS))
# Any one of each makes a pair whose meaning is plain. Alone, they are too common in prose.
LOOKS_LIKE_LAND = frozenset("#x*@█▓■🟩🟢🟫🟨🌴🌳🏝")
LOOKS_LIKE_WATER = frozenset(".o~≈-_·░□🟦🔵🌊💧")
NUMBER = re.compile(r"(-?(?:0|[1-9][0-9]{0,8}))(?:\.0*+[fd]?|(?:\.0*+)?e[+-]?0++|l)?")
SHORTENED = "the print-out is shortened with ..., so cells are missing: print the whole grid"


@dataclass(frozen=True)
class Context:
    """What the caller asked for, what the text says of itself, and what the stages have to tell."""

    land: str | None = None
    max_side: int = MAX_SIDE
    notes: list[str] = field(default_factory=list)
    legend: Mapping[str, str] = field(default_factory=dict)  # a digit for each symbol named


@dataclass(frozen=True)
class Found:
    """One of a text's grids, before its symbols have a meaning."""

    line: int
    rows: Sequence[Row]
    title: str = ""


def cannot_tell(doubt: str, place: str = "") -> BadInput:
    """Return the refusal for a text whose fault the reader does not know."""
    refusal = f"the reader cannot tell {doubt}; give the grid alone"
    return BadInput(f"{place}: {refusal}" if place else refusal)


@lru_cache(maxsize=256)
def symbol(cell: str) -> str:
    """One spelling for each symbol: "X" is "x", and "1.0" is "1"."""
    cell = cell.lower()
    return number[1] if len(cell) > 1 and (number := NUMBER.fullmatch(cell)) else cell


def usual_pairs(seen: set[str]) -> list[tuple[str, str]]:
    """Each land and water whose meaning is plain."""
    return [*NOTATIONS, *product(sorted(LOOKS_LIKE_LAND & seen), sorted(LOOKS_LIKE_WATER & seen))]


def is_mask(symbols: set[str]) -> bool:
    """Whether these are 0 and one other number, as in a picture's 0 and 255."""
    return len(symbols) == 2 and WATER in symbols and all(map(NUMBER.fullmatch, symbols))


def cells_in_string(row: str) -> Row:
    """A row written as one string: "101", "1 0 1" or "1,0,1"."""
    row = (row if row.isascii() else plain(row)).strip()
    if len(row) > 2 and len(row) % 2 and any(not row[1::2].strip(gap) for gap in " ,"):
        return row[::2]
    return [row] if symbol(row) in SYMBOLS and len(row) > 1 else row


def grid_of(rows: Sequence[Row], context: Context, *, name_land: bool = True) -> Grid:
    """Blank cells are water; a stage that does not mean that must refuse them itself."""
    check_sides(len(rows), max(map(len, rows), default=0), context.max_side)
    if not any(rows):
        raise BadInput("the grid has no cells")
    # The format's own two notations need no tally, and a large pack would feel one.
    if not (context.land or context.legend) and all(isinstance(row, str) for row in rows):
        strings = list(map(str, rows))
        if not name_land and not any(row.strip("#.") for row in strings):
            strings = [row.replace("#", LAND).replace(".", WATER) for row in strings]
        if is_digits(strings):
            _check_widths(strings)
            return Grid(tuple(strings))
    tally = Counter(chain.from_iterable(rows))
    digits = _digits(tally, context, len(set(map(len, rows))) == 1)
    if len(digits) < len(tally):
        raise _complaint(rows, tally, digits, context)
    _check_widths(rows)
    land = next((cell for cell, digit in digits.items() if digit == LAND), LAND)
    if name_land and not context.land and symbol(land) not in (LAND, "true"):
        reason = ", as the legend says" * bool(context.legend.keys() & set(map(symbol, tally)))
        context.notes.append(f"took {quoted(land) if land else 'blanks'} as land{reason}")
    return Grid(tuple("".join(map(digits.__getitem__, row)) for row in rows))


def _digits(tally: Counter[str], context: Context, is_even: bool) -> dict[str, str]:
    """For each spelling that has one. `--land` comes first, then a legend, then custom."""
    land = context.land
    if land and land.swapcase() != land and set(tally) == {land, land.swapcase()}:
        return {land: LAND, land.swapcase(): WATER}
    uses: Counter[str] = Counter()
    for cell, count in tally.items():
        uses[symbol(cell)] += count
    told = {each: digit for each, digit in context.legend.items() if each in uses}
    # A pack's level in digits is not drawn with the symbol that another level needed naming.
    if land and (symbol(land) in SYMBOLS or not set(uses) <= {LAND, WATER}):
        told = {symbol(land): LAND}
    others = [each for each, _ in uses.most_common() if each and each not in told]
    if not told:
        told = dict(zip(_usual_pair(uses, context.legend), (LAND, WATER), strict=True))
    elif WATER not in told.values():
        if len(others) > 2 and is_even and told.keys() & uses and max(map(len, others)) < 4:
            listed = " ".join(sorted(cell for cell in tally if symbol(cell) in others))
            context.notes.append(f"took all of these as water: {visible(listed[:200])}")
        else:
            del others[1:]  # a second is a slip, to be refused
        told |= dict.fromkeys(others, WATER)
    elif LAND not in context.legend.values():
        told[others[0] if others else BLANK] = LAND
    told = {BLANK: WATER} | told
    return {cell: told[symbol(cell)] for cell in tally if symbol(cell) in told}


def _usual_pair(uses: Counter[str], legend: Mapping[str, str]) -> tuple[str, str]:
    """The land and the water of the notation that explains most cells."""
    seen = set(uses) - {BLANK}
    pairs = list(NOTATIONS) if BLANK in uses else usual_pairs(seen)
    pairs += [(each, WATER) for each in sorted(seen) if is_mask({each, WATER} & seen)]
    if len(seen) == 1 and len(only := min(seen)) == 1 and not only.isdigit():
        is_land = only in LOOKS_LIKE_LAND or BLANK in uses
        pairs += [(only, BLANK)] if is_land else [(LAND, only)] * (only in LOOKS_LIKE_WATER)
    land, water = max(pairs, key=lambda pair: sum(uses[each] for each in pair if each))
    is_reversed = legend.get(water) == LAND or legend.get(land) == WATER
    return (water, land) if is_reversed else (land, water)


def _complaint(
    rows: Sequence[Row], tally: Counter[str], digits: dict[str, str], context: Context
) -> BadInput:
    """Why some cell is neither land nor water: a slip, or a map in symbols of its own."""
    spellings = [*{symbol(cell): cell for cell in tally}.values()]
    is_code = any(map(BRACKET.search, tally))
    may_ask = not (context.land or is_code) and all(len(cell.strip()) == 1 for cell in tally)
    is_slip = {LAND, WATER} & set(tally) and any(tally[c] == 1 for c in tally if c not in digits)
    if may_ask and len(spellings) == 2 and not is_slip:
        _check_widths(rows)
        pair = " and ".join(map(quoted, spellings))
        return WhichIsLand(f"the grid is drawn with {pair}, and either could be land", spellings)
    spellings.sort(key=tally.__getitem__, reverse=True)
    known = digits or (spellings[:2] if may_ask and not "".join(tally).isdigit() else ())
    r, c, cell = next(
        (r, c, cell)
        for r, row in enumerate(rows, 1)
        for c, cell in enumerate(row, 1)
        if (cell == "..." if "..." in tally else cell not in known or len(known) == len(tally))
    )
    place = f"row {r}, column {c}"
    if "..." in (cell, rows[r - 1][c - 1 : c + 2]):
        return BadInput(f"{place}: {SHORTENED}")
    name = f"the letter {cell}" if len(cell) == 1 and cell.isalpha() else quoted(cell)
    holds = f"{place} holds {'a space' if cell == ' ' else name}"
    if is_code:
        return cannot_tell("how its brackets make an array of rows", holds)
    widths = Counter(map(len, rows))
    is_spaced = cell == " " and tally[cell] > len(rows)
    if is_spaced or len(rows) - max(widths.values()) > 1:  # one slip would not explain it
        return cannot_tell("which lines are rows, as they are not written alike", holds)
    if may_ask and len(spellings) > 3 and len(widths) == 1:
        many = f"the grid has {len(spellings)} symbols, of which any one could be land"
        return WhichIsLand(f"{holds}; {many}", spellings)
    return BadInput(f"{holds}, which is neither land nor water")


def _check_widths(rows: Sequence[Row]) -> None:
    usual, agreeing = Counter(map(len, rows)).most_common(1)[0]
    for number, row in enumerate(rows, 1):
        if len(row) != usual:
            others = "the others have" if agreeing == len(rows) - 1 > 1 else None
            others = others or f"row {[*map(len, rows)].index(usual) + 1} has"
            raise BadInput(f"row {number} has {counted(len(row), 'cell')} where {others} {usual}")
