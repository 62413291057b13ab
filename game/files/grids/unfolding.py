r"""Giving each row a line of its own, when it shares one with code, words or other rows.

Each of these becomes the two lines "110" and "011":

    s = "110\n011";
    110/011  // the bay
    try this: 110 011 please
"""

import re
from dataclasses import replace
from itertools import groupby

from game.core.errors import quoted
from game.core.words import counted
from game.files.grids.cells import Context
from game.files.grids.legend import legend_phrases_in
from game.files.grids.lines import (
    WRAPPING,
    Line,
    bare,
    is_cell,
    is_like_row,
    may_be_row,
    numbers_in,
)

# The \n in a string, with any code that joins that string to the next: \n" + "
ESCAPED_LINE_END = re.compile(r"""(?:\\r)?\\n(?:" *+[+.]? *+(?:"|\\?$))?""")
_QUOTE = r"""["'`]"""
_NO_QUOTE = r"""[^"'`]"""
_STRING_OPENING = (
    rf"(?:{_NO_QUOTE}{{0,80}}(?:[=(:]|<-))?"  # perhaps `s =` or `puts(`,
    rf"[\s+]*+[\w@]?{_QUOTE}++\\?"  # then the quotes, perhaps after a plus or a letter
)
_STRING_CLOSING = (
    rf"{_QUOTE}++"
    r"(?:[\s,;+\\)]*+"  # followed by punctuation,
    r"""|[.)][A-Za-z_.()\\"', ]{0,40};?)"""  # or by methods, such as .stripMargin
)
# A row that may have the start of a string before it, and the end of one after it.
ROW_IN_STRING = re.compile(
    rf"(?:{_STRING_OPENING})?(?P<row>{_NO_QUOTE}{{2,}}+)(?:{_STRING_CLOSING})?"
)

_WORD_FOLLOWS = r"(?=[\w ]{0,20}?[^\W\d_]{2})"
REMARK_START = re.compile(
    r"[ \t]"
    r"(?://|/\*|\*[/)] *$|<-|←"  # these marks always begin one
    rf"|(?:#(?= |[a-z])|-- |% |\(){_WORD_FOLLOWS})"  # and these, only before a word
)
SPACED_CELL = re.compile(r"(?:^|[\s,;|])[#.](?:[\s,;|]|$)")  # a # or a dot that stands alone
# What may stand before a grid's first row.
INTRODUCTION = re.compile(
    r"[ *]*+(?P<input>(?:input|grid)[ *]*+[:=][ *]*+)++"  # "**Input:** grid = "
    r"|[^\t]{1,60}?: ++"  # or a name, such as "Sam: "
    r"| *+[/(]\*+ ",  # or the start of a comment
    re.I,
)
# "3 4 110100011000". The size needs a digit over 1, or it could be cells too.
SIZE_THEN_CELLS = re.compile(
    r"\s*(?P<size>(?=[0-9 ]{0,9}[2-9])[0-9]{1,3} [0-9]{1,3}) (?P<cells>[^2-9]{4,})"
)
# A word of a sentence that may be part of a grid.
CELL_WORD = re.compile(
    r"(?!.*:$).*[01].*"  # it has a 0 or a 1, and is not a label such as "1:"
    rf"|{_QUOTE}?[#.xlw/;,|]{{3,}}[\"'`?!]?"  # or it is in other symbols, such as "##./.##"
    r"|[/;|]",  # or it parts two rows
    re.I,
)
CLOSING_PUNCTUATION = re.compile(r"""(?<=[01"'`])[.?!,;]$""")  # of the sentence, after a grid
ROW_SEPARATORS = ("/", ";", "|", ",", "\t", None)  # None stands for any white space
LONGEST_SENTENCE = 50_000  # characters


def without_remarks_and_quotes(lines: list[Line], context: Context) -> list[Line]:
    r"""Return the lines without remarks after rows, or the code round rows that are in strings.

    A line is cut at each \n that is written in it. Empty lines become the `gap` of the next line.
    """
    kept = []
    with_remarks = []  # their line numbers
    gap = 0
    for line in lines:
        text = _without_remark(line.text)
        if text != line.text:
            with_remarks.append(line.number)
        is_framed_water = line.margin.endswith("|") and not text.strip()  # its spaces are cells
        if not text.strip(" ") and not is_framed_water:
            gap += 1
        for part in ESCAPED_LINE_END.split(text, 2 * context.max_side):
            in_string = ROW_IN_STRING.fullmatch(part)
            if in_string and may_be_row(in_string["row"]):
                part = in_string["row"]
            if part.strip(" ") or (part and is_framed_water):
                kept.append(replace(line, text=part, gap=gap))
                gap = 0
    if with_remarks:
        remarks = counted(len(with_remarks), "remark")
        context.notes.append(f"ignored {remarks} after rows, from line {with_remarks[0]}")
    return kept


def _without_remark(text: str) -> str:
    """Return the row from a line such as "101 // top", and any other line as it is."""
    mark = REMARK_START.search(text)
    if not mark or len(legend_phrases_in(text)) > 1:
        return text
    row, remark = text[: mark.start()], text[mark.end() :]
    mark_may_be_cell = "#" in mark[0] and SPACED_CELL.search(row)  # as in "# . # top"
    after_label = row.rpartition(":")[2]
    if may_be_row(after_label) and not is_like_row(remark) and not mark_may_be_cell:
        return row.rstrip(" ")
    return text


def unfolded(lines: list[Line], symbols: frozenset[str], context: Context) -> list[Line]:
    """Return the lines, with a grid that stands on one, such as "110/011", cut into its rows.

    Words that share a line with a whole grid or with its first row are dropped, with a note.
    """
    rows = {at for at, line in enumerate(lines) if is_like_row(line.text, symbols)}
    result = []
    for at, line in enumerate(lines):
        text = line.text
        row_below = lines[at + 1].text if at + 1 in rows else ""
        is_under_size = len(rows) == 2 and len(numbers_in(lines[at - 1].text)) == 2
        may_begin_grid = at - 1 not in rows or is_under_size
        if may_begin_grid:
            text = _without_introduction(text, row_below, symbols, context.notes)
        has_rows_elsewhere = not rows <= {at}
        parts = [] if has_rows_elsewhere else _rows_in_sentence(text, symbols, context.max_side)
        if parts:
            context.notes.append(f"ignored the words around the grid on line {line.number}")
        elif may_begin_grid and not row_below:
            parts = _rows_on_line(text, symbols, context.max_side)
        else:
            parts = [text]
        result.append(replace(line, text=parts[0]))
        result += [replace(line, text=part, gap=0) for part in parts[1:]]
    return result


def _without_introduction(
    text: str, row_below: str, symbols: frozenset[str], notes: list[str]
) -> str:
    """Return a line without a leading "Input:", or a name like "Sam:" if a row follows that.

    After a name, the row must be drawn in `symbols` and be as wide as `row_below`. Whatever is
    dropped gets a note.
    """
    introduction = INTRODUCTION.match(text)
    if not introduction or introduction.end() == len(text):
        return text
    rest = text[introduction.end() :]
    is_as_wide = len(bare(rest)) == len(bare(row_below)) > 1
    may_be_number = re.fullmatch("[01]{2}", rest)  # as in "Size: 10"
    if introduction["input"] or (is_as_wide and not may_be_number and is_like_row(rest, symbols)):
        notes.append(f"ignored {quoted(introduction[0].strip())} before the first row")
        return rest
    return text


def _rows_on_line(text: str, symbols: frozenset[str], max_side: int) -> list[str]:
    """Return the rows of a grid that is written on one line, after any size, or else [text]."""
    sized = SIZE_THEN_CELLS.fullmatch(text)
    if sized and is_like_row(sized["cells"], symbols):
        return [sized["size"], *_rows_on_line(sized["cells"], symbols, max_side)]
    readings = []
    for separator in ROW_SEPARATORS:
        parts = list(filter(bare, text.strip(WRAPPING).split(separator, max_side + 1)))
        if len(parts) < 2:
            continue
        if separator == "/":  # a slash never separates cells, so the symbols may be unusual ones
            is_map = len(set(bare(text))) == 2 and len(set(map(len, parts))) == 1
        elif all(is_cell(part.strip(WRAPPING + ",;|")) for part in parts):
            continue  # the parts are the cells of one row
        else:
            is_map = False
        if is_map or all(is_like_row(part, symbols) for part in parts):
            readings.append(parts)
    even_readings = [rows for rows in readings if len({len(bare(row)) for row in rows}) == 1]
    return next(iter(even_readings or readings), [text])


def _rows_in_sentence(text: str, symbols: frozenset[str], max_side: int) -> list[str]:
    """Return the rows of a grid that stands among words, or [] unless there is exactly one."""
    words = text[:LONGEST_SENTENCE].split()
    groups = groupby(words, lambda word: bool(CELL_WORD.fullmatch(word[-200:])))
    stretches = [" ".join(group) for are_cells, group in groups if are_cells]
    # A shorter stretch is a number, as in "level 10".
    stretches = [stretch for stretch in stretches if len(stretch.strip(".?!,")) > 2]
    if len(stretches) != 1:
        return []
    is_among_words = re.search(r"[^\W\d_]{2}|=", text.replace(stretches[0], ""))
    if not is_among_words:
        return []
    grid = CLOSING_PUNCTUATION.sub("", stretches[0])
    rows = _rows_on_line(grid, symbols | set("#.xlw"), max_side)
    return rows if len(rows) > 1 else []
