"""Cutting plain text into lines of cells, by whichever separator explains it best."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import filterfalse, islice

from game.storage.errors import BadInput
from game.storage.grids import asides
from game.storage.grids.cells import NOTATIONS, SYMBOLS, Context, Row, symbol

SPACES, NOTHING = " ", ""
SEPARATORS = ("\t", ",", ";", "|", SPACES, NOTHING)  # a tie goes to the earlier
WRAPPING = " \t\"'`"
PUNCTUATION = str.maketrans("", "", WRAPPING + ",;|/[]{}")
ALWAYS_CELLS = ("1", "0", "true", "false")
SAMPLE, SAMPLE_LENGTH = 30, 1200  # lines, and characters of each, to judge a text by
LINES_PER_ROW = 10  # allows for empty lines and prose
SLACK = 8  # for labels and margins

INPUT_LABEL = re.compile(r"[ *]*+(?:input|grid)[ *]*+[:=][ *]*+(?:grid *= *)?", re.I)
TABLE_RULE = re.compile(r"(?=[ +]*+-.*\+|.*--)(?=.*[|+])[-=+|: ]++")
ROW_LABEL = re.compile(r"(?:row|r)?[ _]?[0-9]{1,4}[:.)]?|[a-z]", re.I)
SIZE_THEN_CELLS = re.compile(r"\s*((?=[0-9 ]{0,9}[2-9])[0-9]{1,3} [0-9]{1,3}) (.{4,})")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    cells: Row
    gap: int  # how many empty lines stand above it
    is_row: bool  # mostly cell symbols, so never to be dropped as prose


@dataclass(frozen=True)
class Page:
    lines: list[Line]  # without the empty ones
    separator: str


def split_lines(text: str, context: Context) -> Page:
    side = context.max_side
    if text.rstrip().count("\n") > (most := side * LINES_PER_ROW):
        raise BadInput(f"it has more than {most:,} lines; a grid's limit is {side} by {side}")
    texts = _without_decoration(text.split("\n", most + 1)[: most + 1])
    symbols = _symbols(list(texts.values()), context.land)
    texts = _without_asides(texts, symbols, context)
    symbols = _symbols(list(texts.values()), context.land)
    numbered = _unfolded(list(texts.items()), symbols, side)
    separator = _best_separator([each for _, each in numbered], symbols)
    most_cells = SLACK + (side if len(numbered) > 3 else side * side)
    lines: list[Line] = []
    room = 2 * (side + SLACK) ** 2  # for the grid, and as much again in words
    for number, each in numbered:
        if each.strip() or separator == "\t":
            cells = _split(each, separator, most_cells)
            if (room := room - (len(cells) if separator else 0)) < 0:
                raise BadInput(f"it has too many cells; a grid's limit is {side} by {side}")
            gap = max(0, number - lines[-1].number - 1) if lines else 0
            lines.append(Line(number, each, cells, gap, _is_row(each, cells, symbols)))
    return Page(lines, separator)


def _without_decoration(texts: list[str]) -> dict[int, str]:
    """The lines by number, less empty ones, comment lines, Input labels and a table's frame."""
    is_table = any(TABLE_RULE.fullmatch(each) for each in texts) and any("|" in t for t in texts)
    kept, rules = {}, 0
    for number, each in enumerate(texts, 1):
        if is_table and TABLE_RULE.fullmatch(each):
            rules += 1
            continue
        if is_table:
            each = each.strip().removeprefix("|").removesuffix("|")
        if label := INPUT_LABEL.match(each):
            each = each[label.end() :]
        if each.partition(" //")[0].strip(" "):
            kept[number - rules] = each
    return kept


def _without_asides(
    texts: dict[int, str], symbols: frozenset[str], context: Context
) -> dict[int, str]:
    def is_row(text: str) -> bool:
        return _mostly_symbols(text, symbols)

    def is_grid(text: str) -> bool:
        return len(_folds(text, symbols, context.max_side)) > 1

    def ends_in_row(text: str) -> bool:
        return is_row(text.rpartition(":")[2])

    texts = asides.without_remarks(texts, ends_in_row, context.notes)
    texts = asides.without_labels(texts, is_row, context.notes)
    return asides.without_sentence(texts, is_row, is_grid, context.notes)


def _symbols(texts: list[str], land: str | None) -> frozenset[str]:
    """The cells to expect, so that a title such as "Well" is no row of an L/W map."""
    bare = (each[:SAMPLE_LENGTH].lower().translate(PUNCTUATION) for each in texts)
    simple = list(islice((each for each in bare if 0 < len(set(each)) <= 3), 200))
    uses = Counter("".join(simple))
    if land is None:
        usual = max(NOTATIONS, key=lambda pair: uses[pair[0]] + uses[pair[1]])
        pair = _own_pair(simple, uses, is_folded=len(texts) == 1 and "/" in texts[0]) or usual
    else:
        del uses[symbol(land)]
        pair = symbol(land), max(uses, key=uses.__getitem__, default="0")
    return frozenset((*pair, *ALWAYS_CELLS))


def _own_pair(lines: list[str], uses: Counter[str], *, is_folded: bool) -> tuple[str, str] | None:
    """The two symbols of a map in none of the usual notations."""
    if len(uses) < 2:
        return None
    (first, _), (second, _) = uses.most_common(2)
    own = [line for line in lines if not line.strip(first + second)]
    usual = [line for line in lines if set(line) <= SYMBOLS and line.strip(first + second)]
    mixed = sum(len(set(line)) == 2 for line in own)
    if first.isdigit() or second.isdigit():  # one line may be a size header, or a rule of dashes
        is_map = mixed > (0 if is_folded else 1)
    else:
        is_map = mixed > 0 or len(set(map(len, own))) == 1
    is_enough = len(own) > (0 if is_folded else 1) and len("".join(own)) > 3
    return (first, second) if is_map and is_enough and len(usual) < 2 else None


def _mostly_symbols(text: str, symbols: frozenset[str]) -> bool:
    bare = text[:SAMPLE_LENGTH].lower().translate(PUNCTUATION)
    bare = bare.replace("true", "1").replace("false", "0").replace("\\n", "")
    if bare and any(not bare.strip(land + water) for land, water in NOTATIONS if len(land) == 1):
        return True
    return 2 * sum(bare.count(each) for each in symbols if len(each) == 1) > len(bare)


def _unfolded(
    numbered: list[tuple[int, str]], symbols: frozenset[str], max_side: int
) -> list[tuple[int, str]]:
    """A grid that stands on one line, such as "110 011" or "1 1 0; 0 1 1", gets a line a row."""
    rows = (at for at, (_, each) in enumerate(numbered) if _mostly_symbols(each, symbols))
    if len(places := list(islice(rows, 2))) != 1:
        return numbered
    number, text = numbered[at := places[0]]
    head = []
    if sized := SIZE_THEN_CELLS.fullmatch(text):
        head, text = [sized[1]], sized[2]
    unfolded = [(number, each) for each in head + _folds(text, symbols, max_side)]
    return numbered[:at] + unfolded + numbered[at + 1 :]


def _folds(text: str, symbols: frozenset[str], max_side: int) -> list[str]:
    ways = []
    for mark in ("\\n", "/", ";", "|", ",", "\t", None):
        parts = [part for part in text.strip(WRAPPING).split(mark, max_side + SLACK) if part]
        bare = [part.translate(PUNCTUATION) for part in parts]
        is_rows = any(len(each) > 1 and symbol(each) not in symbols for each in bare)
        has_words = not all(_mostly_symbols(each, symbols) for each in bare if each)
        if len(parts) > 1 and (is_rows or mark in ("\\n", "/")) and not has_words:
            ways.append((len(set(map(len, bare))) > 1, parts))
    return min(ways, key=lambda way: way[0])[1] if ways else [text]


def _best_separator(texts: list[str], symbols: frozenset[str]) -> str:
    likely = (each for each in texts if _mostly_symbols(each, symbols))
    # The first lines are there because rows can hide behind their labels.
    sample = {each[:SAMPLE_LENGTH] for each in (*islice(likely, SAMPLE), *texts[:SAMPLE])}

    def score(separator: str) -> int:
        total = 0
        for each in sample:
            cells = _split(each, separator, SAMPLE_LENGTH)
            if _is_row(each, cells, symbols) or not any(cells):
                known, strays, blanks = _sorted_out(cells, symbols)
                total += len("".join(known)) + (-len(strays) if strays else blanks)
        return total

    present = (s for s in SEPARATORS if not s.strip(" ") or any(s in each for each in sample))
    return max(present, key=score)


def _split(text: str, separator: str, most: int) -> Row:
    if separator in (SPACES, NOTHING):
        text = text.rstrip().removesuffix(",").removesuffix(";").strip(WRAPPING)
    if separator == NOTHING:
        return text[:most]
    cells = text.split(separator.strip(" ") or None, most)
    has_wrapping = any(mark in text for mark in WRAPPING if mark != separator)
    return [cell.strip(WRAPPING) for cell in cells] if has_wrapping else cells


def _is_row(text: str, cells: Row, symbols: frozenset[str]) -> bool:
    if not isinstance(cells, str) and any(cells):
        known, strays, blanks = _sorted_out(cells[:SAMPLE_LENGTH], symbols)
        # Blanks speak for a row with a slip in it, but not for a title that a sheet has padded.
        if len(known) + (blanks if all(len(each) <= 2 for each in strays) else 0) > len(strays):
            return True
    return _mostly_symbols(text, symbols)


def _sorted_out(cells: Row, symbols: frozenset[str]) -> tuple[list[str], list[str], int]:
    """The cell symbols, the strays and the number of blanks. A row's label is none of these."""
    if not isinstance(cells, str):
        symbols |= SYMBOLS  # a letter that stands alone is not part of a word
        if len(cells) > 1 and ROW_LABEL.fullmatch(cells[0]) and symbol(cells[0]) not in symbols:
            cells = cells[1:] if len(cells) > 2 or not cells[0].isalpha() else cells
    good = {cell for cell in set(cells) if symbol(cell) in symbols}
    known = list(filter(good.__contains__, cells))
    strays = list(filterfalse(good.__contains__, filter(None, cells)))
    return known, strays, len(cells) - len(known) - len(strays)
