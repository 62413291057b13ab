"""Taking off what rows share but is no cell: markup, margins, line numbers, frames and rules.

    12: // | 1 | 0 |                   1 | 0
    13: // +---+---+      becomes
    14: // | 0 | 1 |                   0 | 1

A *margin* is a mark that stands beside each of a run of lines. Margins come off one layer at a
time, from the outside in. A *rule* is a horizontal line in a table.
"""

import html
import re
from dataclasses import replace
from itertools import groupby, pairwise

from game.core.errors import BadInput
from game.files.decoding import plain_text
from game.files.grids.labels import number_of_label
from game.files.grids.lines import (
    BREAK,
    SPACES,
    Line,
    bare,
    is_blank_row,
    is_cell,
    may_be_row,
    numbered_lines,
    separator_of,
)

# Markup

_BLOCK_TAGS = "p|pre|div|li|ul|ol|h[1-6]|blockquote"
_INLINE_TAGS = "br|strong|b|em|i|u|code|span|font|sup|img"
# <br> or </p>, unless the line ends there anyway.
HTML_LINE_BREAK = re.compile(rf"(?:<br ?/?>|</(?:{_BLOCK_TAGS})>)(?! *+$)", re.M)
HTML_TAG = re.compile(rf"</?(?:{_BLOCK_TAGS}|{_INLINE_TAGS})(?: \w++=[^<>]*+| ?/)?>")
HTML_ENTITY = re.compile(r"&#?\w{2,8};")
# The backslashes in Markdown's \[\[1,0\]\].
BRACKET_ESCAPE = re.compile(r"\\(?=\[(?:\\\[|[\w\"']))|(?<=\S)\\(?=\])")

# Each of these two tables pairs a pattern with its replacement. They apply in order.
MARKUP = (
    # The upright lines of a drawn box become bars.
    ("[│┃║]", "|"),
    # Markdown's **bold** loses its stars.
    (r"\*\*(\w+)\*\*", r"\1"),
    # R's labels [,1] and [1,] become plain numbers.
    (r"(?<!\S)\[(?:,([0-9]+)|([0-9]+),)\]", r" \1\2 "),
    # A sheet's label that runs over two lines, inside its quotes, is joined up.
    (r'(?<![^\n,;\t])("[^\W\d_]{2}[^"\n]*+)\n([^"\n]*+"[,;\t])', r"\1 \2"),
    # A line that is all one /* comment */ becomes a // comment.
    (r"^ *+/\*(.*)\*/ *+$", r"//\1"),
    # The \\ that ends a row in LaTeX is dropped, and so are the marks of an HTML comment.
    (r"(?<=[ 01])\\\\(?: *+\\hline)? *+$|<!--| -->", ""),
    # Julia's heading "3×4 Matrix{Int64}:" keeps only its size.
    (r"(?<=[0-9]) \w*Matrix\S*:", ""),
)
HTML_TABLE_MARKUP = (
    (r"</t[dh]>\s*+(?=<t[dh])", "\t"),  # between two cells
    ("</tr>", "\n"),
    ("</table>", f"\n{BREAK}"),
    ("<[^<>]*+>", ""),  # any other tag
    ("\n *+(?=\n)", ""),  # the empty lines that the tags leave
)

# Rules

_BOX_DRAWING = "─-╿"  # a range of characters
# "+---+---+", "|:-:|:-:|", "--- ---", or LaTeX's \hline.
TABLE_RULE = re.compile(
    rf"(?=.*?[-={_BOX_DRAWING}])"  # it has a horizontal stroke,
    rf"(?=.*?(?:[|+:{_BOX_DRAWING}]|- +--))"  # and a joint or a gap between columns,
    rf"[-=+|: \t{_BOX_DRAWING}]++"  # and nothing else
    r"|\s*+\\\w*?(?:hline|rule)"
)
SIGN_OF_TABLE = re.compile(rf"[|&{_BOX_DRAWING}]|- +--")
UNBROKEN_RULE = re.compile(r"\s*+(?:-{3,}+|={3,}+)\s*+")

# Margins

_COMMENT_OR_BULLET = r"//+!?|--|[;%]+(?!\w\[)|'(?= )|[-+*#|!•]"  # but not the % of Ruby's %w[
_LINE_NUMBER = (
    r"(?:[a-z][\w./-]*+:|row ?)?"  # perhaps "bay.txt:" or "Row ",
    r"[0-9]{1,6}(?:[:)] ?|\. | ++[|] ?|\s)"  # then "12:", "12)", "12. ", "12 |" or "12 "
    r"|(?<=    )[1-9][0-9]?$"  # or the number of an empty line, alone after its indent
)
_NAME = (
    r"[^\s\"'][^\t={(]{0,60}?: "  # "Sam: "
    r"|(?:[a-z](?: ++[|])?|[^\s\"',;|]{2,30}+)"  # or a letter or a word, such as "[10:01]",
    r"(?: <\w++>)? (?!=)"  # perhaps with a chat's "<sam>", unless it is being assigned to
)
# Each finds a `mark` beside the `rest` of a line. The first that fits a run of lines is taken off.
MARGINS = [
    re.compile(rf"[ \t]*+{pattern}", re.I)
    for pattern in (
        r"(?P<mark>\|)(?P<rest>.*)(?P<frame>\|)\s*+",  # |101|
        r"(?P<mark>[#*])(?P<rest> .* |[01]++)(?P=mark)\s*+",  # * 1 0 1 *
        rf"(?:/(?=\*))?(?P<mark>{_COMMENT_OR_BULLET})(?P<rest>.*)",  # // 101
        rf"(?P<mark>{_LINE_NUMBER})(?P<rest>.*)",  # 12: 101
        rf"(?P<mark>{_NAME})(?P<rest>.*)",  # Sam: 101
        r"(?P<rest>.*)(?P<mark>\|)\s*+",  # 101|
    )
]
# A mark that is only a number or a letter, and the bar or space that sets it off.
COUNTING_MARK = re.compile(r"(?:[0-9]++|[A-Za-z])(?: *+(?P<bar>\|) ?|(?P<space>\s?))")
# A size such as "3 4", whose first number is not a line number.
SIZE_LINE = re.compile(r" *+[0-9]++ [0-9]?[2-9][0-9]? *+")
MOST_LAYERS = 5  # enough for a numbered listing of a comment that holds a table
LONGEST_LINE_WITH_MARGIN = 20_000  # characters


def without_inline_markup(text: str) -> str:
    """Return the text of a web page or of Markdown as it would be shown, but for its tables."""
    if "</td>" not in text:
        text = HTML_LINE_BREAK.sub("\n", text)
    text = HTML_TAG.sub("", text)
    text = HTML_ENTITY.sub(lambda entity: plain_text(html.unescape(entity[0])), text)
    return BRACKET_ESCAPE.sub("", text) if "\\" in text else text


def undecorated_lines(text: str) -> list[Line]:
    """Return a text's lines, even the empty ones, without markup, margins or the rules of tables.

    Raises BadInput if the numbers beside some rows skip one.
    """
    markup = (*MARKUP, *HTML_TABLE_MARKUP) if "</td>" in text else MARKUP
    for pattern, replacement in markup:
        text = re.sub(pattern, replacement, text, flags=re.M)
    lines = numbered_lines(text)
    for _ in range(MOST_LAYERS):
        lines = _without_rules(lines)
        for margin in MARGINS:
            peeled = _without_margin(lines, margin)
            if peeled != lines:
                lines = peeled
                break
        else:
            break  # no margin is left
    return lines


def _without_rules(lines: list[Line]) -> list[Line]:
    """Return the lines without the rules of tables, and with a BREAK between two frames."""
    texts = ["", "", *(line.text for line in lines), "", ""]
    is_table = any(map(SIGN_OF_TABLE.search, texts))
    with_dashes = (text for text in texts if "-" in text and not TABLE_RULE.fullmatch(text))
    dash_is_cell = any(len(set(bare(text))) == 2 for text in with_dashes)
    kept: list[Line] = []
    for at, line in enumerate(lines, 2):
        two_above, above, text, _, two_below = texts[at - 2 : at + 3]
        is_between_rows = UNBROKEN_RULE.fullmatch(text) and text in (two_above, two_below)
        is_rule = is_between_rows or (is_table and TABLE_RULE.fullmatch(text))
        is_dashes = not text.strip("|-: ")  # as Markdown's rules are
        if not is_rule or (is_dashes and dash_is_cell):
            kept.append(line)
        elif TABLE_RULE.fullmatch(two_above):
            if not above.strip():  # one frame has ended, and another begins
                kept.append(replace(line, text=BREAK))
        elif is_dashes and "|" in above and is_blank_row(above):
            kept[-1] = replace(kept[-1], text=BREAK)  # the empty heading that Markdown demands
    return kept


def _without_margin(lines: list[Line], margin: re.Pattern[str]) -> list[Line]:
    """Return the lines with one of MARGINS taken off each run of rows that has it."""
    texts = {
        line.number: line.text
        for line in lines
        if 0 < len(line.text.strip()) < LONGEST_LINE_WITH_MARGIN
    }
    matches = {
        number: match
        for number, text in texts.items()
        if (match := margin.fullmatch(text)) and not SIZE_LINE.fullmatch(text)
    }
    kinds = {number: _kind_of_mark(match["mark"]) for number, match in matches.items()}
    rests: dict[int, str] = {}
    for kind, numbers in groupby(texts, kinds.get):
        if kind:
            run = {number: matches[number] for number in numbers}
            rests |= _rests_of_run(run, kind, texts)
    return [
        Line(line.number, rests[line.number], line.margin + kinds[line.number])
        if line.number in rests
        else line
        for line in lines
    ]


def _kind_of_mark(mark: str) -> str:
    """Return a mark with 0 for each number or lone letter, so "Row 1:" and "Row 2:" are alike."""
    return re.sub(r"[0-9]+|\b\w\b", "0", mark.strip())


def _rests_of_run(
    run: dict[int, re.Match[str]], kind: str, texts: dict[int, str]
) -> dict[int, str]:
    """Return the text after the mark for each line of a run, or {} if the marks are no margin.

    The lines of `run` all have a mark of this kind. It and `texts` are keyed by line number.
    """
    padding = f" {kind}" if kind in "#*" else " "  # the top of a box of stars holds nothing
    filled = [match for match in run.values() if match["rest"].strip(padding)]
    rows = [match["rest"] for match in filled if may_be_row(match["rest"])]
    are_all_rows = len(rows) == len(run)
    if len(rows) < 2 and "0" in kind and len(run) > 2:  # line numbers, before another margin
        rows = [match["rest"] for match in filled]
    if not rows:
        return {}
    marks = [match["mark"] for match in filled]
    is_frame = "frame" in filled[0].re.groupindex
    if not (is_frame or _are_not_cells(marks, rows)):
        return {}
    neighbours = [texts.get(min(run) - 1, ""), texts.get(max(run) + 1, "")]
    if _has_row_like(neighbours, rows):  # a margin would be on that row too
        return {}
    every_mark = {number: match["mark"] for number, match in run.items()}
    # Among prose, the numbers may count something else. A number on its own may be a row.
    if are_all_rows or any(mark.isdigit() for mark in every_mark.values()):
        _check_numbering(every_mark)
    is_followed_by_space = marks[0][-1] not in "| \t" and all(row[0] == " " for row in rows)
    space = " " if is_followed_by_space else ""
    return {number: match["rest"].removeprefix(space) for number, match in run.items()}


def _are_not_cells(marks: list[str], rows: list[str]) -> bool:
    """Return whether the marks before some rows are decoration, rather than their first cells.

    The # in "# 101" is decoration, since it is set out differently. The # in "# . #" is a cell.
    """
    mark = marks[0].strip()
    symbols = set("".join(map(bare, rows)))
    separator = separator_of(rows)
    width = max(len(bare(row)) for row in rows)
    if counting := COUNTING_MARK.fullmatch(marks[0]):
        # Numbers that are set out just as the cells are must wait for labels.py.
        after_mark = counting["bar"] or counting["space"]
        is_set_apart = after_mark != separator and not rows[0].startswith((", ", "& "))
        return is_set_apart and width > 1 and _begin_to_count(marks)
    is_label = mark[-1] in ":)]" or (re.fullmatch("[0-9]+[.]", mark) and separator != SPACES)
    if is_label:
        return len(rows) > 1 and (width > 1 or mark.lower().startswith("row"))
    is_word = len(mark) > 1 and mark[0] not in "/-;%"
    if is_word:
        ends_in_symbol = mark[-1].lower() in symbols
        has_cell = any(is_cell(other.strip(" [{(")) for other in marks)
        is_wide = width > 2  # unlike the 10 of "Level 10"
        return len(rows) > 1 and is_wide and not (ends_in_symbol or has_cell)

    # What is left is a comment's mark or a bullet.
    if width < 2 or (len(rows) == 1 and not symbols <= set("01")):
        return False
    is_set_apart = all(row[0] in " \t" for row in rows)
    may_be_second_symbol = len(symbols) == 1 and not symbols & set("01#")  # "#.." over "#.."
    if may_be_second_symbol or any(mark[-1] in row for row in rows):
        return mark != "|" and is_set_apart and not separator and symbols != {mark}
    return is_set_apart or "1" in symbols or mark[-1] in "|/%+"


def _begin_to_count(marks: list[str]) -> bool:
    """Return whether marks are all different, and begin to count up or down, like 7, 8 or A, B."""
    are_different = len(set(marks)) == len(marks) > 1
    end_alike = len({mark[-1] for mark in marks}) == 1
    if not (are_different and end_alike):
        return False
    first, second = (number_of_label(mark.strip(" \t|").lower()) for mark in marks[:2])
    are_rows = all(re.fullmatch(r"[01]{2,}+\s*+", mark) for mark in marks)  # such as 10 and 11
    return 0 < abs(first - second) < 3 and not are_rows


def _has_row_like(texts: list[str], rows: list[str]) -> bool:
    """Return whether any of the texts is as wide as one of the rows, and in their symbols.

    A text with a quote does not count: the first line of a string cannot share the others' margin.
    """
    bare_rows = list(map(bare, rows))
    widths = set(map(len, bare_rows))
    symbols = set("".join(bare_rows))
    unquoted = [bare(text) for text in texts if not re.search("[\"'`]", text)]
    return any(cells and len(cells) in widths and set(cells) <= symbols for cells in unquoted)


def _check_numbering(marks: dict[int, str]) -> None:
    """Raise BadInput if marks, keyed by line number, count the rows but skip or repeat one."""
    numbers_in_marks = [re.findall("[0-9]+", mark) for mark in marks.values()]
    labels = [int(numbers[0]) for numbers in numbers_in_marks if len(numbers) == 1]
    if len(labels) < len(marks) or len(set(labels)) == 1:  # they do not count
        return
    step = -1 if labels[1] == labels[0] - 1 else 1
    for number, (previous, label) in zip(list(marks)[1:], pairwise(labels), strict=True):
        due = previous + step
        if label != due:
            raise BadInput(f"line {number} is labelled {label} where row {due} should stand")
