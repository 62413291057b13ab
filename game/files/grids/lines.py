"""One line of text: what cuts it into cells, and whether it is like a row."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from game.core.errors import quoted
from game.files.grids.cells import NUMBER, SYMBOLS, Row, symbol

SPACES, NOTHING, SHEET_SEPARATORS = " ", "", "\t,;|&"
WRAPPING = " \t\"'`"
PUNCTUATION = str.maketrans("", "", WRAPPING + ",;|&/[]{}()")
SAMPLE = 120  # characters of a line, to judge it by
BREAK = "```"  # stands for anything that parts two grids and needs no mention
FENCE = re.compile(r"""\s*+(?:```|~~~(?=\w)|'{3}|"{3}|/\*+|\*/)\w*+[\s;)]*+""")
DECIMALS = re.compile(r"(?<=[01])\.0*+(?:e[+-]?0++)?(?![0-9.])")
ROW_LABEL = re.compile(r"(?:row|r)?[ _]?[0-9]{1,4}[:.)]?|[a-z]", re.I)
# One of a problem's limits, such as "1 <= n <= 50", "n ≤ 1000", "n: 1 to 50" or "0 or 1".
_SIGN = r"(?:<=?|>=|[≤≥⩽≦]|\\(?:leq?|lt)\b)"
_BULLET = r"(?:[0-9][.)] )?[-*•`$'\s]*+"
_LOWER_BOUND = rf"(?:[^\d<]*+|{_BULLET})-?[0-9] ?{_SIGN}[^\w-]*+[a-z]"
_BOTH_BOUNDS = rf"{_BULLET}[0-9]++ ?{_SIGN}[^\w-]*+[a-z].{{0,80}}?{_SIGN}"
_UPPER_BOUND = rf"{_BULLET}[a-z][^\d#]{{0,80}}?{_SIGN} ?[0-9]"
_IN_WORDS = r"\D++[0-9] to [0-9]|\D*+[01]\W? or \W?[01]\W*+$"
LIMIT = re.compile(f"{_LOWER_BOUND}|{_BOTH_BOUNDS}|{_UPPER_BOUND}|{_IN_WORDS}", re.I)
NUMBERS = re.compile(
    r'[\s"]*+(?:(?:-1|0|1000|[1-9][0-9]{0,2})(?: ?[x×] ?(?=[0-9])|[\s,;"]++|$)){1,4}', re.I
)


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    margin: str = ""  # the decoration that was taken off it
    gap: int = 0  # how many empty lines stand above it
    is_row: bool = False
    cells: Row = ()


def numbered(text: str) -> list[Line]:
    """Return every line of a text, numbered from 1."""
    return [Line(*each) for each in enumerate(text.split("\n"), 1)]


def named(line: Line) -> str:
    """Return a line's number and its start, to stand in a message."""
    return f"line {line.number}, {quoted(line.text.strip())}"


def numbers_in(text: str) -> list[int]:
    """Of a line that is only a few small numbers: a size, a count, an answer or an end mark."""
    return [int(each) for each in re.findall("-?[0-9]+", text)] if NUMBERS.fullmatch(text) else []


def bare(text: str) -> str:
    """The start of a line as a character a cell, with nothing between them."""
    text = text[:SAMPLE].lower().replace("true", "1").replace("false", "0").replace("255", "1")
    return DECIMALS.sub("", text).translate(PUNCTUATION)


def is_blank(text: str) -> bool:
    """A sheet's line of nothing but separators, or the spaces inside a frame."""
    return bool(text) and not text.replace('""', "").strip(SHEET_SEPARATORS + " ")


def is_cell(text: str) -> bool:
    """Whether it could be one cell, and not a row of them or a word."""
    name = symbol(text)
    return len(text) == 1 or name in SYMBOLS or bool(NUMBER.fullmatch(name) and name.strip("01"))


def split(text: str, separator: str, most: int = 2000) -> Row:
    if separator in (SPACES, NOTHING):
        text = text.rstrip().removesuffix(",").removesuffix(";").strip(WRAPPING)
    if separator == NOTHING:
        return text[:most]
    cells = text.split(separator.strip(" ") or None, most)
    if separator != SPACES and '"' in text and len(cells) <= most:
        with suppress(csv.Error):
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    has_wrapping = any(mark in text for mark in WRAPPING if mark != separator)
    return [cell.strip(WRAPPING) for cell in cells] if has_wrapping else cells


def separator_of(texts: Iterable[str]) -> str:
    """Each line votes, by its length, for the first separator that cuts it into mostly cells."""
    votes: Counter[str] = Counter()
    for text in (each[:SAMPLE] for each in texts):
        for separator in filter(text.__contains__, SHEET_SEPARATORS + SPACES):
            filled = list(filter(None, cells := split(text, separator)))
            if cells[1:] and 2 * sum(map(is_cell, filled)) + cells.count("") // 2 >= len(filled):
                votes[separator] += len(cells) if filled else 1
                break
        else:
            if symbol(cell := text.strip(WRAPPING)) in SYMBOLS and cell[1:]:  # such as 1.0
                votes[SPACES] += 1
            elif "," not in text[:-1]:
                votes[NOTHING] += len(bare(text)) * bool(text.strip()[1:])
    return max(votes, key=votes.__getitem__, default=NOTHING)


def is_like_row(text: str, symbols: frozenset[str] = frozenset("10#.")) -> bool:
    """Whether it is mostly cell symbols, and so must never be dropped as prose."""
    rest = bare(text)
    begins_with_word = re.match("[a-z]{2}", rest) and not set(rest[:2]) & {*symbols, *"oil"}
    if 2 * sum(map(rest.count, symbols)) > len(rest) and not begins_with_word:
        return True
    if not (separator := separator_of([text])):
        return False
    cells, symbols = list(split(text[:SAMPLE], separator)), symbols | SYMBOLS | {"255"}
    if ROW_LABEL.fullmatch(cells[0]) and symbol(cells[0]) not in symbols and separator != SPACES:
        del cells[0]
    strays = [cell for cell in cells if cell and symbol(cell) not in symbols]
    if separator != SPACES and max(map(len, cells)) < 2 and (cells[2:] or not strays):
        return True
    good = len(cells) - len(strays) - cells.count("")
    return good > len("".join(strays) if separator == SPACES else strays)


def may_be_row(text: str) -> bool:
    """More generous, for when the map's own symbols are not yet known."""
    is_map = len(set(bare(text))) < 3 or (text.isupper() and " " not in text.strip())
    return is_blank(text) or (bare(text) not in "23456789" and (is_map or is_like_row(text)))
