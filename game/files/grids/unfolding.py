"""Rows that share their line: with the code of a string, a name, a remark, or one another."""

import re
from dataclasses import replace
from itertools import groupby

from game.core.errors import quoted
from game.core.words import counted
from game.files.grids.cells import Context
from game.files.grids.legend import phrases_in
from game.files.grids.lines import (
    WRAPPING,
    Line,
    bare,
    is_cell,
    is_like_row,
    may_be_row,
    numbers_in,
)

LINE_END = re.compile(r"""(?:\\r)?\\n(?:" *+[+.]? *+(?:"|\\?$))?""")
IN_STRING = re.compile(
    r"""(?:(?:[^"'`]{0,80}(?:[=(:]|<-))?[\s+]*+[\w@]?["'`]++\\?)?(?P<row>[^"'`]{2,}+)"""
    r"""(?:["'`]++(?:[\s,;+\\)]*+|[.)][A-Za-z_.()\\"', ]{0,40};?))?"""
)
# A # or a bracket begins a remark only if a word follows.
REMARK = re.compile(
    r"[ \t](?://|/\*|\*[/)] *$|<-|←|(?:#(?= |[a-z])|-- |% |\()(?=[\w ]{0,20}?[^\W\d_]{2}))"
)
SPACED_MAP = re.compile(r"(?:^|[\s,;|])[#.](?:[\s,;|]|$)")
INTRODUCTION = re.compile(
    r"[ *]*+(?P<input>(?:input|grid)[ *]*+[:=][ *]*+)++|[^\t]{1,60}?: ++| *+[/(]\*+ ", re.I
)
SIZE_THEN_CELLS = re.compile(r"\s*((?=[0-9 ]{0,9}[2-9])[0-9]{1,3} [0-9]{1,3}) ([^2-9]{4,})")
CELL_WORD = re.compile(r"""(?!.*:$).*[01].*|["'`]?[#.xlw/;,|]{3,}["'`?!]?|[/;|]""", re.I)
LONGEST_SENTENCE = 50_000


def without_asides(lines: list[Line], context: Context) -> list[Line]:
    """Less empty lines, remarks after rows, and the code around strings, where \\n ends a line."""
    found, remarked, gap = [], [], 0
    for line in lines:
        text = line.text
        if (mark := REMARK.search(text)) and not phrases_in(text)[1:]:
            row, remark = text[: mark.start()], text[mark.end() :]
            may_be_cell = "#" in mark[0] and SPACED_MAP.search(row)  # as in "# . # top"
            if may_be_row(row.rpartition(":")[2]) and not is_like_row(remark) and not may_be_cell:
                text = row.rstrip(" ")
                remarked.append(line.number)
        is_framed = line.margin.endswith("|") and not text.strip()  # so its spaces are cells
        gap += not (text.strip(" ") or is_framed)
        for part in LINE_END.split(text, 2 * context.max_side):
            if (inside := IN_STRING.fullmatch(part)) and may_be_row(inside["row"]):
                part = inside["row"]
            if part.strip(" ") or (part and is_framed):
                found.append(replace(line, text=part, gap=gap))
                gap = 0
    if remarked:
        remarks = counted(len(remarked), "remark")
        context.notes.append(f"ignored {remarks} after rows, from line {remarked[0]}")
    return found


def unfolded(lines: list[Line], symbols: frozenset[str], context: Context) -> list[Line]:
    """A grid that stands on one line, such as "110/011" or "1 1 0; 0 1 1", gets a line a row."""
    rows = {at for at, it in enumerate(lines) if is_like_row(it.text, symbols)}
    found: list[Line] = []
    for at, line in enumerate(lines):
        text, below = line.text, lines[at + 1].text if at + 1 in rows else ""
        is_sized = len(rows) == 2 and len(numbers_in(lines[at - 1].text)) == 2
        is_first = at - 1 not in rows or is_sized
        if is_first and (lead := INTRODUCTION.match(text)) and (rest := text[lead.end() :]):
            is_alike = len(bare(rest)) == len(bare(below)) > 1 and not re.fullmatch("[01]{2}", rest)
            if lead["input"] or (is_alike and is_like_row(rest, symbols)):
                context.notes.append(f"ignored {quoted(lead[0].strip())} before the first row")
                text = rest
        if parts := _in_sentence(text, symbols | set("#.xlw"), context) if rows <= {at} else []:
            context.notes.append(f"ignored the words around the grid on line {line.number}")
        else:
            parts = _folds(text, symbols, context.max_side) if is_first and not below else [text]
        found += [replace(line, text=it, gap=0 if n else line.gap) for n, it in enumerate(parts)]
    return found


def _folds(text: str, symbols: frozenset[str], max_side: int) -> list[str]:
    if (sized := SIZE_THEN_CELLS.fullmatch(text)) and is_like_row(sized[2], symbols):
        return [sized[1], *_folds(sized[2], symbols, max_side)]
    ways = []
    for mark in ("/", ";", "|", ",", "\t", None):
        parts = [part for part in text.strip(WRAPPING).split(mark, max_side + 1) if bare(part)]
        has_rows = mark == "/" or not all(is_cell(part.strip(WRAPPING + ",;|")) for part in parts)
        is_map = mark == "/" and len(set(bare(text))) == 2 and len(set(map(len, parts))) == 1
        if parts[1:] and has_rows and (is_map or all(is_like_row(it, symbols) for it in parts)):
            ways.append(parts)
    return min(ways, key=lambda way: len({len(bare(it)) for it in way}) > 1, default=[text])


def _in_sentence(text: str, symbols: frozenset[str], context: Context) -> list[str]:
    """The rows of the one stretch of a sentence that is like cells, and too long to be a count."""
    words = text[:LONGEST_SENTENCE].split()
    stretches = groupby(words, lambda word: bool(CELL_WORD.fullmatch(word[-200:])))
    runs = [" ".join(run) for is_cells, run in stretches if is_cells]
    runs = [run for run in runs if len(run.strip(".?!,")) > 2]
    if len(runs) != 1 or not re.search(r"[^\W\d_]{2}|=", text.replace(runs[0], "")):
        return []
    rows = _folds(re.sub(r"""(?<=[01"'`])[.?!,;]$""", "", runs[0]), symbols, context.max_side)
    return rows if rows[1:] else []
