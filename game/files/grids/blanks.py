"""Water that has no symbol: a sheet's blank cells, and the spaces in a map of one symbol."""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest

from game.core.errors import BadInput
from game.core.words import counted
from game.files.grids.cells import BLANK, LOOKS_LIKE_WATER, NOTATIONS, symbol_of
from game.files.grids.lines import Line

WATER_SYMBOLS = frozenset(water for _, water in NOTATIONS)
NEVER_LAND = (WATER_SYMBOLS | LOOKS_LIKE_WATER) - {"o"}  # on its own, an o may draw land
CODE_INDENT = 4  # an indent of this many spaces on every row is a margin, not water


def with_spaces_as_water(rows: list[Line], notes: list[str]) -> list[Line]:
    """Return the rows with their cells if they draw a map with one symbol and spaces, or else [].

    Raises BadInput if the spaces could be either water or separators.
    """
    texts = [line.text.expandtabs(CODE_INDENT) for line in rows]
    symbols = set("".join(texts).lower()) - {" "}
    if len(symbols) != 1 or symbols & NEVER_LAND:
        return []
    indents = {len(text) - len(text.lstrip()) for text in texts}
    indent = min(indents)
    has_single_spaces = any(re.search(r"\S \S", text) for text in texts)
    # As in "# # #", every second column is empty.
    is_spaced = has_single_spaces and not any(text[indent + 1 :: 2].strip() for text in texts)
    is_even = len(indents) == 1 and not any("  " in text.strip() for text in texts)
    if is_even and (is_spaced or (symbols == {"1"} and not has_single_spaces)):
        return []  # any spaces only separate the cells
    if is_spaced or symbols == {"1"}:
        advice = "if spaces stand for water, write it as . or 0"
        raise BadInput(f"line {rows[0].number}: the rows from here are spaced unevenly; {advice}")

    if "|" not in rows[0].margin:  # with no frame, the outermost spaces may not be cells
        are_alike = len({text.strip() for text in texts}) == 1
        is_solid = is_even and are_alike and not has_single_spaces
        is_padded = len(set(map(len, texts))) == 1 and not is_solid
        if not is_padded:
            texts = [text.rstrip() for text in texts]
        if is_solid or indent >= CODE_INDENT:
            texts = [text[indent:] for text in texts]
    rows = [
        replace(line, cells=[character.strip() for character in text], is_row=True)
        for line, text in zip(rows, texts, strict=True)
    ]
    rows = _padded(rows, gaps_are_water=True)
    if any(BLANK in line.cells for line in rows):
        notes.append("took spaces as water")
    return rows


def with_blanks_settled(rows: list[Line], notes: list[str], *, is_counted: bool) -> list[Line]:
    """Return a table's rows, with each blank cell either kept as water or dropped as a margin.

    Raises BadInput for an empty line that could be a row of water, unless `is_counted` says that
    labels or a size have settled the number of rows.
    """
    cells = {cell for line in rows for cell in line.cells}
    symbols = set(map(symbol_of, cells))
    has_blanks = BLANK in symbols
    has_symbol_for_water = len(symbols - {BLANK}) > 1 or symbols & WATER_SYMBOLS
    if has_symbol_for_water:
        return _without_margins(rows, notes) if has_blanks else rows
    if has_blanks:
        notes.append("took blank cells as water")
        if len({len(line.cells) for line in rows}) > 1:
            rows = _with_short_rows_filled(rows, notes)
    if not is_counted and (has_blanks or len(rows[0].cells) == 1):
        for number, line in enumerate(rows[1:], 2):
            if line.gap:
                doubt = "which may be water or only a gap: delete it, or write out its cells"
                raise BadInput(f"row {number} is an empty line, {doubt}")
    return rows


def _with_short_rows_filled(rows: list[Line], notes: list[str]) -> list[Line]:
    """Return a sheet's rows filled out with water to one width, and add notes that say so."""
    notes.append("filled out the short rows with water")
    # Editors trim the tabs that end a line, so a row of water can become an empty line.
    has_tabs = any("\t" in line.text for line in rows)
    is_trimmed = has_tabs and not any(line.text.endswith("\t") for line in rows)
    for line in rows[1:]:
        if line.gap and is_trimmed:
            notes.append(f"took the empty space above line {line.number} as water")
    return _padded(rows, gaps_are_water=is_trimmed)


def _padded(rows: list[Line], *, gaps_are_water: bool) -> list[Line]:
    """Return the rows padded with blanks to one width.

    If `gaps_are_water`, each empty line between two rows becomes a row of blanks.
    """
    water = [BLANK] * max(len(line.cells) for line in rows)
    padded: list[Line] = []
    for line in rows:
        if gaps_are_water and padded:
            padded += [replace(line, cells=water, gap=0)] * line.gap
            line = replace(line, gap=0)
        padded.append(replace(line, cells=[*line.cells, *water[len(line.cells) :]]))
    return padded


def _without_margins(rows: list[Line], notes: list[str]) -> list[Line]:
    """Return a table without the blank rows and columns round it, noting any dropped columns.

    Blanks among a row's cells stay as water, with a note. If there are none, each wholly blank row
    inside the table becomes a gap.
    """
    filled_rows = [at for at, line in enumerate(rows) if any(line.cells)]
    rows = rows[filled_rows[0] : filled_rows[-1] + 1]
    columns = list(zip_longest(*(line.cells for line in rows), fillvalue=BLANK))
    filled_columns = [at for at, column in enumerate(columns) if any(column)]
    start, end = filled_columns[0], filled_columns[-1] + 1
    rows = [replace(line, cells=line.cells[start:end]) for line in rows]
    if dropped := len(columns) - (end - start):
        notes.append(f"left out {counted(dropped, 'empty column')} beside the grid")
    for number, line in enumerate(rows, 1):
        if BLANK in line.cells and any(line.cells):
            column = line.cells.index(BLANK) + 1
            notes.append(f"took blank cells as water, the first at row {number}, column {column}")
            return rows
    # No row has a blank among its cells, so a row of blanks is just the sheet's empty line.
    below_gaps = {below.number for line, below in pairwise(rows) if not any(line.cells)}
    filled = [line for line in rows if any(line.cells)]
    return [replace(line, gap=1) if line.number in below_gaps else line for line in filled]
