"""One line of text: how to cut it into cells, and whether it looks like a row of a grid."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from game.core.errors import quoted
from game.files.grids.cells import NUMBER, SYMBOLS, Row, symbol_of

# What may separate the cells of a row.
NOTHING = ""  # each character is a cell
SPACES = " "  # any number of them
SHEET_SEPARATORS = "\t,;|&"  # with these, a cell may be blank

WRAPPING = " \t\"'`"  # what may stand round a cell or a row without being part of it
WITHOUT_PUNCTUATION = str.maketrans("", "", WRAPPING + ",;|&/[]{}()")
SAMPLE_LENGTH = 120  # a line is judged by this many of its first characters
LETTERS_LIKE_DIGITS = frozenset("oil")  # often typed for 0 and 1
BREAK = "```"  # a line that replaces dropped text, to keep the grids on either side of it apart

# A line that only opens or closes a block of Markdown code, a long string or a comment.
FENCE = re.compile(
    r"\s*+"
    r"""(?:```|~~~(?=\w)|'{3}|"{3}|/\*+|\*/)"""
    r"\w*+[\s;)]*+"  # the name of a language, or the end of a statement
)
# What follows the digit in 1.0 or 0.00e+00.
ZERO_DECIMALS = re.compile(r"(?<=[01])\.0*+(?:e[+-]?0++)?(?![0-9.])")
# "Row 3:", "r3", "3." or "C".
ROW_LABEL = re.compile(r"(?:row|r)?[ _]?[0-9]{1,4}[:.)]?|[a-z]", re.I)

_SMALL_NUMBER = r"(?:-1|0|1000|[1-9][0-9]{0,2})"
_AFTER_NUMBER = r'(?: ?[x×] ?(?=[0-9])|[\s,;"]++|$)'
# Up to four numbers: "3", "3 4", "3x4" or "3,4,2".
FEW_NUMBERS = re.compile(rf'[\s"]*+(?:{_SMALL_NUMBER}{_AFTER_NUMBER}){{1,4}}', re.I)

_SIGN = r"(?:<=?|>=|[≤≥⩽≦]|\\(?:leq?|lt)\b)"  # in ASCII, Unicode or LaTeX
_BULLET = r"(?:[0-9][.)] )?[-*•`$'\s]*+"
_SIGN_AND_NAME = rf" ?{_SIGN}[^\w-]*+[a-z]"
# One of a problem's limits.
LIMIT = re.compile(
    rf"(?:[^\d<]*+|{_BULLET})-?[0-9]{_SIGN_AND_NAME}"  # 1 <= n
    rf"|{_BULLET}[0-9]++{_SIGN_AND_NAME}.{{0,80}}?{_SIGN}"  # 10 <= n <= 50
    rf"|{_BULLET}[a-z][^\d#]{{0,80}}?{_SIGN} ?[0-9]"  # n ≤ 1000
    r"|\D++[0-9] to [0-9]"  # n: 1 to 50
    r"|\D*+[01]\W? or \W?[01]\W*+$",  # each cell is 0 or 1
    re.I,
)


@dataclass(frozen=True)
class Line:
    """A line of the text, with what the stages have found out about it so far."""

    number: int
    text: str
    margin: str = ""  # the kind of decoration that was taken off it, such as "//"
    gap: int = 0  # how many empty lines stand above it
    is_row: bool = False
    cells: Row = ()


def numbered_lines(text: str) -> list[Line]:
    """Return every line of a text, numbered from 1."""
    return [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]


def cited(line: Line) -> str:
    """Return how a message refers to a line: its number, then its start in quotes."""
    return f"line {line.number}, {quoted(line.text.strip())}"


def numbers_in(text: str) -> list[int]:
    """Return the numbers on a line that holds only a few small ones, or [] for any other line.

    Such a line may be a size, a count, an answer or an end mark.
    """
    if not FEW_NUMBERS.fullmatch(text):
        return []
    return [int(number) for number in re.findall("-?[0-9]+", text)]


def bare(text: str) -> str:
    """Return the start of a line with one character for each cell: "10" for "[True, 0.0]"."""
    text = text[:SAMPLE_LENGTH].lower()
    text = text.replace("true", "1").replace("false", "0").replace("255", "1")
    return ZERO_DECIMALS.sub("", text).translate(WITHOUT_PUNCTUATION)


def is_blank_row(text: str) -> bool:
    """Return whether a line holds separators or spaces and nothing else, as ",,," does."""
    return bool(text) and not text.replace('""', "").strip(SHEET_SEPARATORS + " ")


def is_cell(text: str) -> bool:
    """Return whether a text could be one cell, rather than a word or a row such as "101"."""
    symbol = symbol_of(text)
    if len(text) == 1 or symbol in SYMBOLS:
        return True
    return bool(NUMBER.fullmatch(symbol) and symbol.strip("01"))


def split_cells(text: str, separator: str, most: int = 2000) -> Row:
    """Return a line's cells without their quotes. It stops cutting after `most` of them.

    `separator` is a character, SPACES or NOTHING. With NOTHING the result is a string, in which
    each character is a cell.
    """
    if separator in (SPACES, NOTHING):
        text = text.rstrip().removesuffix(",").removesuffix(";").strip(WRAPPING)
    if separator == NOTHING:
        return text[:most]
    cells = text.split(None if separator == SPACES else separator, most)
    if separator != SPACES and '"' in text and len(cells) <= most:
        with suppress(csv.Error):  # a cell in quotes may hold the separator
            cells = next(csv.reader([text], delimiter=separator, skipinitialspace=True))
    has_wrapping = any(mark in text for mark in WRAPPING if mark != separator)
    return [cell.strip(WRAPPING) for cell in cells] if has_wrapping else cells


def separator_of(texts: Iterable[str]) -> str:
    """Return what separates the cells of these lines: a sheet's separator, SPACES or NOTHING."""
    votes: Counter[str] = Counter()
    for text in texts:
        if vote := _vote_for_separator(text[:SAMPLE_LENGTH]):
            separator, weight = vote
            votes[separator] += weight
    return max(votes, key=votes.__getitem__, default=NOTHING)


def _vote_for_separator(text: str) -> tuple[str, int] | None:
    """Return the first separator that cuts a line into mostly cells, and the weight of its vote.

    A line with more cells has more weight. None means that the line has commas but is no row.
    """
    for separator in filter(text.__contains__, SHEET_SEPARATORS + SPACES):
        cells = split_cells(text, separator)
        filled = list(filter(None, cells))
        evidence = 2 * sum(map(is_cell, filled)) + cells.count("") // 2  # a blank counts for less
        if len(cells) > 1 and evidence >= len(filled):
            return separator, len(cells) if filled else 1
    whole = text.strip(WRAPPING)
    if len(whole) > 1 and symbol_of(whole) in SYMBOLS:  # a single cell, such as 1.0
        return SPACES, 1
    if "," in text[:-1]:
        return None
    return NOTHING, len(bare(text)) if len(text.strip()) > 1 else 0


def is_like_row(text: str, symbols: frozenset[str] = frozenset("10#.")) -> bool:
    """Return whether a line is mostly cell symbols, and so must never be dropped as prose."""
    characters = bare(text)
    begins_with_letters = re.match("[a-z]{2}", characters)
    is_word = begins_with_letters and set(characters[:2]).isdisjoint(symbols | LETTERS_LIKE_DIGITS)
    if 2 * sum(map(characters.count, symbols)) > len(characters) and not is_word:
        return True
    separator = separator_of([text])
    if separator == NOTHING:
        return False
    cells = list(split_cells(text[:SAMPLE_LENGTH], separator))
    known = symbols | SYMBOLS | {"255"}
    if separator != SPACES and ROW_LABEL.fullmatch(cells[0]) and symbol_of(cells[0]) not in known:
        del cells[0]
    strays = [cell for cell in cells if cell and symbol_of(cell) not in known]
    known_count = len(cells) - len(strays) - cells.count("")
    if separator == SPACES:  # the strays may be words, so each of their letters counts
        return known_count > len("".join(strays))
    are_characters = max(map(len, cells)) < 2
    return known_count > len(strays) or (are_characters and (len(cells) > 2 or not strays))


def may_be_row(text: str) -> bool:
    """Return whether a line could be a row in any symbols. It accepts more than `is_like_row`."""
    if is_blank_row(text):
        return True
    characters = bare(text)
    if characters in "23456789":  # it is empty, or a number such as a count
        return False
    is_in_capitals = text.isupper() and " " not in text.strip()
    return len(set(characters)) < 3 or is_in_capitals or is_like_row(text)
