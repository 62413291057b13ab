"""Decoration is what rows share and that is no cell: margins, line numbers, frames and rules."""

import html
import re
from dataclasses import replace
from itertools import groupby, pairwise

from game.core.errors import BadInput
from game.files.decoding import plain
from game.files.grids.labels import value_of
from game.files.grids.lines import (
    BREAK,
    Line,
    bare,
    is_blank,
    is_cell,
    may_be_row,
    numbered,
    separator_of,
)

_BLOCK = "p|pre|div|li|ul|ol|h[1-6]|blockquote"
LINE_BREAK = re.compile(rf"(?:<br ?/?>|</(?:{_BLOCK})>)(?! *+$)", re.M)
TAG = re.compile(
    rf"</?(?:{_BLOCK}|br|strong|b|em|i|u|code|span|font|sup|img)(?: \w++=[^<>]*+| ?/)?>"
)
ESCAPED_BRACKET = re.compile(r"\\(?=\[(?:\\\[|[\w\"']))|(?<=\S)\\(?=\])")
MARKUP = {
    "[│┃║]": "|",  # box drawing
    r"\*\*(\w+)\*\*": r"\1",  # Markdown's bold
    r"(?<!\S)\[(?:,([0-9]+)|([0-9]+),)\]": r" \1\2 ",  # R's labels
    r'(?<![^\n,;\t])("[^\W\d_]{2}[^"\n]*+)\n([^"\n]*+"[,;\t])': r"\1 \2",  # a label of two lines
    r"^ *+/\*(.*)\*/ *+$": r"//\1",  # a comment that closes on each line
    r"(?<=[ 01])\\\\(?: *+\\hline)? *+$|<!--| -->": "",  # LaTeX's ends of rows, and HTML's comments
    r"(?<=[0-9]) \w*Matrix\S*:": "",  # the words after Julia's size
}
HTML = {
    r"</t[dh]>\s*+(?=<t[dh])": "\t",
    "</tr>": "\n",
    "</table>": f"\n{BREAK}",
    "<[^<>]*+>": "",
    "\n *+(?=\n)": "",
}
RULE = re.compile(
    r"(?=.*?[-=─-╿])(?=.*?(?:[|+:─-╿]|- +--))[-=+|: \t─-╿]++|\s*+\\\w*?(?:hline|rule)"
)
PLAIN_RULE = re.compile(r"\s*+(?:-{3,}+|={3,}+)\s*+")
_NUMBER = r"(?:[a-z][\w./-]*+:|row ?)?[0-9]{1,6}(?:[:)] ?|\. | ++[|] ?|\s)|(?<=    )[1-9][0-9]?$"
_NAME = r"[^\s\"'][^\t={(]{0,60}?: |(?:[a-z](?: ++[|])?|[^\s\"',;|]{2,30}+)(?: <\w++>)? (?!=)"
_MARK = r"//+!?|--|[;%]+(?!\w\[)|'(?= )|[-+*#|!•]"
# Each finds a `mark` beside the `rest` of a line: frames, marks, numbers, names, a closing bar.
MARGINS = [
    re.compile(rf"[ \t]*+{pattern}", re.I)
    for pattern in (
        r"(?P<mark>\|)(?P<rest>.*)(?P<frame>\|)\s*+",
        r"(?P<mark>[#*])(?P<rest> .* |[01]++)(?P=mark)\s*+",
        rf"(?:/(?=\*))?(?P<mark>{_MARK})(?P<rest>.*)",
        rf"(?P<mark>{_NUMBER})(?P<rest>.*)",
        rf"(?P<mark>{_NAME})(?P<rest>.*)",
        r"(?P<rest>.*)(?P<mark>\|)\s*+",
    )
]
COUNT = re.compile(r"(?:[0-9]++|[A-Za-z])(?: *+(\|) ?|(\s?))")  # and what sets it off
SIZE = re.compile(r" *+[0-9]++ [0-9]?[2-9][0-9]? *+")  # whose first number is no label
MOST_LAYERS = 5  # enough for a numbered listing of a comment that holds a table
LONGEST_LINE = 20_000  # that can have a margin


def without_inline_markup(text: str) -> str:
    """Return the text of a web page or of Markdown as it would be shown, but for its tables."""
    text = TAG.sub("", text if "</td>" in text else LINE_BREAK.sub("\n", text))
    text = re.sub(r"&#?\w{2,8};", lambda entity: plain(html.unescape(entity[0])), text)
    return ESCAPED_BRACKET.sub("", text) if "\\" in text else text


def undecorated(text: str) -> list[Line]:
    """Every line, even if empty, but for the rules of tables."""
    for markup, shown in (MARKUP | HTML if "</td>" in text else MARKUP).items():
        text = re.sub(markup, shown, text, flags=re.M)
    lines = numbered(text)
    for _ in range(MOST_LAYERS):
        lines = _without_rules(lines)
        peeled = (_without_margin(lines, margin) for margin in MARGINS)
        if (after := next((each for each in peeled if each != lines), None)) is None:
            break
        lines = after
    return lines


def _without_rules(lines: list[Line]) -> list[Line]:
    texts = ["", "", *(line.text for line in lines), "", ""]
    is_table = any(re.search("[|&─-╿]|- +--", text) for text in texts)
    dashed = (text for text in texts if "-" in text and not RULE.fullmatch(text))
    dash_is_cell = any(len(set(bare(text))) == 2 for text in dashed)
    kept: list[Line] = []
    for at, line in enumerate(lines, 2):
        two_above, above, text, _, two_below = texts[at - 2 : at + 3]
        is_plain, is_second = not text.strip("|-: "), RULE.fullmatch(two_above)
        is_between_rows = PLAIN_RULE.fullmatch(text) and text in (two_above, two_below)
        is_rule = is_between_rows or (is_table and RULE.fullmatch(text))
        if not is_rule or (is_plain and dash_is_cell):
            kept.append(line)
        elif is_plain and "|" in above and is_blank(above) and not is_second:
            kept[-1] = replace(kept[-1], text=BREAK)  # the empty heading that Markdown demands
        elif is_second and not above.strip():  # one frame has ended, and another begins
            kept.append(replace(line, text=BREAK))
    return kept


def _without_margin(lines: list[Line], margin: re.Pattern[str]) -> list[Line]:
    """A margin goes if a run of lines has it alike, and no row that touches them does without."""
    texts = {line.number: line.text for line in lines if 0 < len(line.text.strip()) < LONGEST_LINE}
    found = {number: match for number in texts if (match := margin.fullmatch(texts[number]))}
    found = {number: match for number, match in found.items() if not SIZE.fullmatch(match[0])}
    # Marks are alike if they differ only in a number or a single letter.
    kinds = {n: re.sub(r"[0-9]+|\b\w\b", "0", match["mark"].strip()) for n, match in found.items()}
    rests: dict[int, str] = {}
    for kind, run in [(kind, list(run)) for kind, run in groupby(texts, kinds.get) if kind]:
        padding = f" {kind}" if kind in "#*" else " "  # as in the edge of a box of stars
        filled = [found[number] for number in run if found[number]["rest"].strip(padding)]
        marks = [each["mark"] for each in filled]
        rows = [each["rest"] for each in filled if may_be_row(each["rest"])]
        is_whole = len(rows) == len(run)
        if not rows[1:] and "0" in kind and run[2:]:  # line numbers, before another margin
            rows = [each["rest"] for each in filled]
        beside = [texts.get(number, "") for number in (run[0] - 1, run[-1] + 1)]
        is_margin = rows and ("frame" in margin.groupindex or _is_no_cell(marks, rows))
        if is_margin and not _is_one_of(beside, rows):
            if is_whole or any(found[number]["mark"].isdigit() for number in run):  # or it is a row
                _check_count(run, [found[number]["mark"] for number in run])
            is_set_off = marks[0][-1] not in "| \t" and all(row[0] == " " for row in rows)
            rests |= {
                number: found[number]["rest"].removeprefix(" " * is_set_off) for number in run
            }
    return [
        Line(n, rests[n], line.margin + kinds[n]) if (n := line.number) in rests else line
        for line in lines
    ]


def _is_no_cell(marks: list[str], rows: list[str]) -> bool:
    """In "# . #" and "1 0 1" the mark is a cell. It is not, if the rows are set out another way."""
    mark, symbols, separator = marks[0].strip(), set("".join(map(bare, rows))), separator_of(rows)
    width = max(len(bare(row)) for row in rows)
    if count := COUNT.fullmatch(marks[0]):  # `labels` has those that are set out as the cells are
        is_set_off = separator != (count[1] or count[2]) and not rows[0].startswith((", ", "& "))
        return is_set_off and width > 1 and _begin_to_count(marks)
    if mark[-1] in ":)]" or (re.fullmatch("[0-9]+[.]", mark) and separator != " "):  # a label
        return len(rows) > 1 and (width > 1 or mark.lower().startswith("row"))
    if mark[1:] and mark[0] not in "/-;%":  # any other word, but for the one in "Level 10"
        is_cells = mark[-1].lower() in symbols or any(is_cell(it.strip(" [{(")) for it in marks)
        return len(rows) > 1 and width > 2 and not is_cells
    if width < 2 or not (rows[1:] or symbols <= set("01")):
        return False
    is_apart = all(row[0] in " \t" for row in rows)
    may_be_a_symbol = len(symbols) == 1 and not symbols & set("01#")  # as in "#.." over "#.."
    if may_be_a_symbol or any(mark[-1] in row for row in rows):
        return mark != "|" and is_apart and not separator and symbols != {mark}
    return is_apart or "1" in symbols or mark[-1] in "|/%+"


def _begin_to_count(marks: list[str]) -> bool:
    if len(set(marks)) < max(2, len(marks)) or len({mark[-1] for mark in marks}) > 1:
        return False
    first, second = (value_of(mark.strip(" \t|").lower()) for mark in marks[:2])
    are_rows = all(re.fullmatch(r"[01]{2,}+\s*+", mark) for mark in marks)
    return 0 < abs(first - second) < 3 and not are_rows


def _is_one_of(texts: list[str], rows: list[str]) -> bool:
    """A row that opens a string cannot have the margin that the rest of the string has."""
    others = list(map(bare, rows))
    unquoted = (bare(text) for text in filter(bare, texts) if not re.search("[\"'`]", text))
    return any(len(it) in map(len, others) and set(it) <= set("".join(others)) for it in unquoted)


def _check_count(numbers: list[int], marks: list[str]) -> None:
    counts = [int(each[0]) for mark in marks if len(each := re.findall("[0-9]+", mark)) == 1]
    if len(set(counts)) > 1 and len(counts) == len(marks):
        step = -1 if counts[1] == counts[0] - 1 else 1
        for number, (before, count) in zip(numbers[1:], pairwise(counts), strict=True):
            if count != (due := before + step):
                raise BadInput(f"line {number} is labelled {count} where row {due} should stand")
