"""When nothing stands for water: a sheet's blank cells, and the spaces in a map of one symbol."""

import re
from dataclasses import replace
from itertools import pairwise, zip_longest

from game.core.errors import BadInput
from game.core.words import counted
from game.files.grids.cells import BLANK, LOOKS_LIKE_WATER, symbol
from game.files.grids.lines import Line

SEAS = frozenset(("0", ".", "w", "false"))
CODE_INDENT = 4  # as much as this, on every row, is a margin


def with_spaces_as_water(rows: list[Line], notes: list[str]) -> list[Line]:
    """The rows with their cells, if they are a map of one symbol. Otherwise none."""
    texts = [line.text.expandtabs(CODE_INDENT) for line in rows]
    marks = set("".join(texts).lower()) - {" "}
    if len(marks) != 1 or marks & {*SEAS, *LOOKS_LIKE_WATER} - {"o"}:
        return []
    indent = min(indents := {len(text) - len(text.lstrip()) for text in texts})
    has_gaps = any(re.search(r"\S \S", text) for text in texts)
    is_spaced = has_gaps and not any(text[indent + 1 :: 2].strip() for text in texts)
    is_even = len(indents) == 1 and not any("  " in text.strip() for text in texts)
    if is_even and (is_spaced or (marks == {"1"} and not has_gaps)):
        return []  # any spaces only part the cells
    if is_spaced or marks == {"1"}:
        cause = "if spaces stand for water, write it as . or 0"
        raise BadInput(f"line {rows[0].number}: the rows from here are spaced unevenly; {cause}")
    if "|" not in rows[0].margin:
        is_solid = is_even and not has_gaps and len({text.strip() for text in texts}) == 1
        is_padded = len(set(map(len, texts))) == 1 and not is_solid
        margin = indent if is_solid or indent >= CODE_INDENT else 0
        texts = [(text if is_padded else text.rstrip())[margin:] for text in texts]
    cells = [[cell.strip() for cell in text] for text in texts]
    rows = [replace(line, cells=row, is_row=True) for line, row in zip(rows, cells, strict=True)]
    rows = _padded(rows, gaps_are_water=True)
    notes += ["took spaces as water"] * any(BLANK in line.cells for line in rows)
    return rows


def with_blanks_settled(block: list[Line], notes: list[str], *, is_counted: bool) -> list[Line]:
    """Blanks are water, except the empty margin of a grid that has its own symbol for water."""
    symbols = set(map(symbol, {cell for line in block for cell in line.cells}))
    if len(symbols - {BLANK}) > 1 or symbols & SEAS:
        return _without_margins(block, notes) if BLANK in symbols else block
    if BLANK in symbols:
        notes.append("took blank cells as water")
    if BLANK in symbols and len({len(line.cells) for line in block}) > 1:
        # Editors trim the tabs that end a line, so an all-water row can become an empty line.
        tabs = "".join(line.text + "\n" for line in block)
        is_trimmed = "\t" in tabs and "\t\n" not in tabs
        notes.append("filled out the short rows with water")
        gaps = (line.number for line in block[1:] if line.gap and is_trimmed)
        notes += [f"took the empty space above line {number} as water" for number in gaps]
        block = _padded(block, gaps_are_water=is_trimmed)
    gap = next((number for number, line in enumerate(block[1:], 2) if line.gap), None)
    if gap and not is_counted and (BLANK in symbols or len(block[0].cells) == 1):
        cause = "which may be water or only a gap: delete it, or write out its cells"
        raise BadInput(f"row {gap} is an empty line, {cause}")
    return block


def _padded(block: list[Line], *, gaps_are_water: bool) -> list[Line]:
    water = [BLANK] * max(len(line.cells) for line in block)
    padded: list[Line] = []
    for line in block:
        if gaps_are_water and padded:
            padded += [replace(line, cells=water, gap=0)] * line.gap
            line = replace(line, gap=0)
        padded.append(replace(line, cells=[*line.cells, *water[len(line.cells) :]]))
    return padded


def _without_margins(block: list[Line], notes: list[str]) -> list[Line]:
    rows = [at for at, line in enumerate(block) if any(line.cells)]
    block = block[rows[0] : rows[-1] + 1]
    every = list(zip_longest(*(line.cells for line in block), fillvalue=BLANK))
    columns = [at for at, column in enumerate(every) if any(column)]
    block = [replace(line, cells=line.cells[columns[0] : columns[-1] + 1]) for line in block]
    if margin := columns[0] + len(every) - columns[-1] - 1:
        notes.append(f"left out {counted(margin, 'empty column')} beside the grid")
    for number, line in enumerate(block, 1):
        if BLANK in line.cells and any(line.cells):
            column = line.cells.index(BLANK) + 1
            notes.append(f"took blank cells as water, the first at row {number}, column {column}")
            return block
    # Here a line of separators is only the sheet's way to write an empty line.
    gaps = {after.number for line, after in pairwise(block) if not any(line.cells)}
    return [replace(it, gap=1) if it.number in gaps else it for it in block if any(it.cells)]
