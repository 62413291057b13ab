"""Deciding which lines are rows.

A line that looks like a damaged row is marked as a row too. It then causes an error that names it,
where otherwise it would be dropped as prose and the grid would be a row short.
"""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

from game.files.grids.cells import (
    ELLIPSIS,
    LOOKS_LIKE_LAND,
    SYMBOLS,
    Context,
    Row,
    is_mask,
    symbol_of,
    usual_pairs,
)
from game.files.grids.labels import count_column_labels
from game.files.grids.legend import legend_phrases_in
from game.files.grids.lines import (
    FENCE,
    LETTERS_LIKE_DIGITS,
    LIMIT,
    NOTHING,
    SPACES,
    Line,
    bare,
    is_blank_row,
    is_cell,
    is_like_row,
    numbers_in,
    separator_of,
    split_cells,
)

UNDERLINE = re.compile(r"[-=_*~+─-╿ ]++")
STARS_OR_WAVES = re.compile(r" *+(\*++|~++) *+")  # which may be a row or an underline
EXERCISE_NUMBER = re.compile(r"[1-9][0-9]?[.)]")
ROW_NUMBER = re.compile(r"^\s*+[0-9]++[\s,;]++(?=[^0-9]{3,}+$)")  # the "2 " of "2 ..#"
# Three letters, or one from another alphabet. A formula's #REF! is no word.
WORD = re.compile(r"(?<![#\w])(?:[a-z]{3}|[^\W\d_a-z])", re.I)
FULL_VOTE = 3  # a line's vote for its symbols. One that may be a size or an underline has only 1


def expected_symbols(lines: list[Line], context: Context) -> frozenset[str]:
    """Return the symbols that the text's rows are most likely drawn with. 0 and 1 always count.

    Expecting only these keeps a title such as "Well" from being taken for a row of L and W.
    """
    votes: Counter[frozenset[str]] = Counter()  # for each set of characters that makes up a line
    for text in filter(bare, {line.text for line in lines if line.text.strip("-=_ ")}):
        is_doubtful = numbers_in(text) or STARS_OR_WAVES.fullmatch(text)
        characters = frozenset(bare(ROW_NUMBER.sub("", text)))
        votes[characters] += 1 if is_doubtful else FULL_VOTE

    seen = {symbol for characters in votes if len(characters) < 3 for symbol in characters}
    fill_several_lines = {
        symbol for symbol in seen if votes[frozenset(symbol)] > FULL_VOTE and not symbol.isdigit()
    }
    lone_symbols = (seen & LOOKS_LIKE_LAND) | fill_several_lines
    land = symbol_of(context.land or "")
    unusual_pairs = [
        (min(characters), max(characters))
        for characters, count in votes.items()
        if len(characters) == 2
        and (land in characters or count > FULL_VOTE)
        and not "".join(characters).isalnum()
    ]
    pairs = usual_pairs(seen)
    pairs += [(symbol, symbol) for symbol in sorted(lone_symbols)]
    pairs += sorted(unusual_pairs)

    def votes_for(pair: tuple[str, str]) -> int:
        """Return the total votes of the lines that are drawn with no symbols but this pair."""
        return sum(count for characters, count in votes.items() if characters <= set(pair))

    best = max(pairs, key=votes_for)
    return frozenset((*best, "1", "0", land or "1", *filter(None, context.legend)))


def with_rows_marked(all_lines: list[Line], context: Context) -> list[Line]:
    """Return the lines with `is_row` set on each one that is a row, or seems a damaged one."""
    lines = [line for line in all_lines if not is_blank_row(line.text)]
    texts = [line.text for line in lines]
    symbols = expected_symbols(lines, context)
    # These two sets hold indexes of `lines`.
    never_rows = {at for at, text in enumerate(texts) if _is_never_row(text)}
    rows = {at for at, text in enumerate(texts) if is_like_row(text, symbols)} - never_rows
    has_rows = any(not numbers_in(texts[at]) for at in rows)  # that could not be sizes

    pairs = ({at, at + 1} for at in range(len(lines) - 1))
    undecided_pairs = [pair for pair in pairs if not (pair <= rows or pair & never_rows)]
    for pair in undecided_pairs:
        if _are_a_map([texts[at] for at in pair], context.land, has_rows=has_rows):
            rows |= pair

    spacing = min((lines[at].gap for at in rows if at - 1 in rows), default=0)
    rows = _with_damaged_rows(rows, never_rows, lines, spacing)
    rows -= _column_labels_among(rows, lines, spacing)

    marked = {id(lines[at]) for at in rows}  # rows that shared a line have the same number
    blank_rows = [line for line in all_lines if is_blank_row(line.text)]
    if 3 * len(blank_rows) >= len(all_lines) and not has_rows:  # a sheet that is all water
        marked |= {id(line) for line in blank_rows}
    return [replace(line, is_row=id(line) in marked) for line in all_lines]


def _is_never_row(text: str) -> bool:
    """Return whether a line is a fence, an exercise's number, a legend or a problem's limit."""
    return bool(
        FENCE.fullmatch(text)
        or EXERCISE_NUMBER.fullmatch(text)
        or legend_phrases_in(text)
        or LIMIT.match(text)
    )


def _are_a_map(texts: list[str], land: str | None, *, has_rows: bool) -> bool:
    """Return whether two lines are rows of one width, in symbols that are not the usual ones.

    `has_rows` says that the text has other rows, so that stronger evidence is needed. Less is
    needed if the lines use `land`, the symbol that the user has named.
    """
    if any(re.search("[a-z]{3} ", text) for text in texts):  # a word, and then a space
        return False
    separator = separator_of(texts)
    upper, lower = (split_cells(text, separator) for text in texts)
    used = {symbol_of(cell) for cell in {*upper, *lower} if cell}
    width = len(upper)
    if width < 2 or len(lower) != width or " " in used or not all(map(is_cell, used)):
        return False
    if any(not bare(text) or (text.istitle() and WORD.search(text)) for text in texts):
        return False
    if is_mask(used) or symbol_of(land or "") in used:
        return True
    if any(map(numbers_in, texts)) or all(map(UNDERLINE.fullmatch, texts)):
        return not has_rows and all(map(numbers_in, texts)) and len(used - {"0"}) <= 2
    if len(used) <= 2 and width > 2:
        return True
    are_words = len(used) > width and any(map(str.islower, texts))
    return not (has_rows or are_words)


def _with_damaged_rows(
    rows: set[int], never_rows: set[int], lines: list[Line], spacing: int
) -> set[int]:
    """Return the indexes in `rows`, with those of the lines that touch a row and look like it.

    `spacing` is the number of empty lines between rows. A line that is no further away touches. No
    index in `never_rows` is added.
    """
    rows = set(rows)
    downwards = [(at, at - 1) for at, line in enumerate(lines) if at and line.gap <= spacing]
    upwards = [(above, at) for at, above in reversed(downwards)]
    for at, neighbour in downwards + upwards:
        if neighbour not in rows or at in rows or at in never_rows:
            continue
        text, row = lines[at].text, lines[neighbour].text
        is_between_rows = {at - 1, at + 1} <= rows
        fills_a_row = is_between_rows and text.isalnum() and len(text) == len(row)
        is_ellipsis = text.strip() == ELLIPSIS
        if fills_a_row or is_ellipsis or _is_damaged_row(text, row, is_above=at < neighbour):
            rows.add(at)
    return rows


def _is_damaged_row(text: str, row: str, *, is_above: bool) -> bool:
    """Return whether a line that touches a row is so like it that it must be another row.

    `text` is the line, and `is_above` says that it stands above the row and not below it.
    """
    separator = separator_of([row])
    cells = split_cells(text, separator)
    row_cells = split_cells(row, separator)
    width = len(row_cells)
    is_as_wide = len(cells) == width
    if UNDERLINE.fullmatch(text) and text.strip()[0] not in row:
        return is_as_wide and set(row.lower()) <= LOOKS_LIKE_LAND  # then it may be the water
    if numbers_in(text):  # two numbers above rows of two cells are their size
        return is_as_wide and (width > 2 or not is_above)
    if separator == NOTHING:
        return _holds_unspaced_row(text, row_cells) or (
            is_as_wide and not _is_word(text.strip(), row)
        )
    has_word = WORD.search(text)
    pieces = re.findall(r"[^\s,;|]+", text)  # its cells, if it has the wrong separator
    if not has_word and len(pieces) >= max(3, width - 1):
        return True

    row_symbols = set(filter(None, row_cells))
    are_symbols = [symbol_of(cell) in SYMBOLS or cell in row_symbols for cell in cells]
    if separator == SPACES:  # one symbol is not enough here, since "Level 1" has one
        holds_row = bytes([True] * max(3, width)) in bytes(are_symbols)  # that many in succession
        begins_alike = 2 * sum(are_symbols) >= len(cells) >= width and are_symbols[0]
        return holds_row or begins_alike or (is_as_wide and all(map(is_cell, cells)))
    if len(cells) < 2:
        return False
    if any(are_symbols):
        return True
    filled = list(filter(None, cells))
    if has_word:
        is_spaced_unlike_row = f"{separator} " in text and f"{separator} " not in row
        is_prose = " " in "".join(filled) or is_spaced_unlike_row
        return len(filled) >= width and not is_prose
    is_title = len(filled) == 1 and filled[0][0].isalpha() and filled[0][0] not in row_cells
    return not is_title


def _holds_unspaced_row(text: str, row: Row) -> bool:
    """Return whether a line has an unbroken stretch of a row's symbols, as long as that row."""
    if len(set(row)) > 2:
        return False
    symbols = re.escape("".join({*row, "0", "1"}))
    length = max(3, len(row))
    return bool(re.search(f"[{symbols}]{{{length}}}", text[: len(row) + 200]))


def _is_word(text: str, row: str) -> bool:
    """Return whether a line as wide as a row is a word, not a mistyped row or one in letters."""
    letters = set(filter(str.isalpha, text.lower()))
    row_letters = set(filter(str.isalpha, row.lower()))
    if len(letters) < 2 or letters <= row_letters | LETTERS_LIKE_DIGITS:
        return False
    differs_in_case = len(row_letters) < 3 and text[1:].islower() != row.islower()
    if " " in text or text.endswith(":") or differs_in_case:
        return True
    shared = "".join(character for character in text if character in row)
    return not row_letters and not shared.strip("01") and 2 * len(shared) < len(text)


def _column_labels_among(rows: set[int], lines: list[Line], spacing: int) -> set[int]:
    """Return the indexes of the supposed rows that really label the columns, above or below.

    `rows` holds indexes of `lines`, and `spacing` is the number of empty lines between rows.
    """
    labels = set()
    for at, inwards in product(sorted(rows), (1, -1)):
        line = lines[at]
        inner, outer = at + inwards, at - inwards
        is_at_edge = outer not in rows or abs(lines[outer].number - line.number) > spacing + 1
        # A ruler of ten columns or more may have its tens on the line above.
        is_under_tens = (
            not is_at_edge and outer < at and len(line.text) > 9 and _ascends(lines[outer].text)
        )
        may_be_labels = (is_at_edge or is_under_tens) and inner in rows
        if may_be_labels and count_column_labels(line, lines[inner]):
            labels |= {at, outer} if is_under_tens else {at}
    return labels


def _ascends(text: str) -> bool:
    """Return whether a line is digits that never go down, such as "0000011111"."""
    digits = bare(text)
    return digits.isdigit() and list(digits) == sorted(digits)
