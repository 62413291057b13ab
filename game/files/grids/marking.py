"""Which lines are rows. A line that is too like one is marked too, so that it cannot be lost."""

import re
from collections import Counter
from dataclasses import replace
from itertools import product

from game.files.grids.cells import (
    LOOKS_LIKE_LAND,
    SYMBOLS,
    Context,
    is_mask,
    symbol,
    usual_pairs,
)
from game.files.grids.labels import columns_named
from game.files.grids.legend import phrases_in
from game.files.grids.lines import (
    FENCE,
    LIMIT,
    SPACES,
    Line,
    bare,
    is_blank,
    is_cell,
    is_like_row,
    numbers_in,
    separator_of,
    split,
)

UNDERLINE = re.compile(r"[-=_*~+─-╿ ]++")
NO_ROW = re.compile(rf"{FENCE.pattern}|[1-9][0-9]?[.)]")  # or the number of an exercise
ROW_NUMBER = re.compile(r"^\s*+[0-9]++[\s,;]++(?=[^0-9]{3,}+$)")  # before a map's row
WORD = re.compile(r"(?<![#\w])(?:[a-z]{3}|[^\W\d_a-z])", re.I)  # but not a formula's #REF!


def symbols_of(lines: list[Line], context: Context) -> frozenset[str]:
    """The cells to expect, so that a title such as "Well" is no row of an L/W map."""
    votes: Counter[frozenset[str]] = Counter()
    for text in filter(bare, {line.text for line in lines if line.text.strip("-=_ ")}):
        is_weak = numbers_in(text) or re.fullmatch(r" *+(\*++|~++) *+", text)  # a size, or a rule
        votes[frozenset(bare(ROW_NUMBER.sub("", text)))] += 1 if is_weak else 3
    seen = {each for kind in votes if len(kind) < 3 for each in kind}
    repeated = {each for each in seen if votes[frozenset(each)] > 3 and not each.isdigit()}
    pairs = usual_pairs(seen) + [(each, each) for each in sorted(seen & LOOKS_LIKE_LAND | repeated)]
    land = symbol(context.land or "")
    own = (kind for kind in votes if len(kind) == 2 and (land in kind or votes[kind] > 3))
    pairs += sorted((min(kind), max(kind)) for kind in own if not "".join(kind).isalnum())
    best = max(pairs, key=lambda pair: sum(votes[kind] for kind in votes if kind <= set(pair)))
    return frozenset((*best, "1", "0", symbol(context.land or "1"), *filter(None, context.legend)))


def with_rows_marked(every: list[Line], context: Context) -> list[Line]:
    lines = [line for line in every if not is_blank(line.text)]
    symbols, texts = symbols_of(lines, context), [line.text for line in lines]
    never = {at for at, text in enumerate(texts) if NO_ROW.fullmatch(text) or phrases_in(text)}
    never |= {at for at, text in enumerate(texts) if LIMIT.match(text)}
    rows = {at for at, text in enumerate(texts) if is_like_row(text, symbols)} - never
    has_rows = any(not numbers_in(texts[at]) for at in rows)
    pairs = ({at, at + 1} for at in range(len(lines) - 1))
    for pair in [pair for pair in pairs if not (pair <= rows or pair & never)]:
        if _are_a_map([texts[at] for at in pair], context.land, has_rows):
            rows |= pair
    # A line touches a row if it is as close to it as the rows are to each other.
    spacing = min((lines[at].gap for at in rows if at - 1 in rows), default=0)
    touching = [(at, at - 1) for at, line in enumerate(lines) if at and line.gap <= spacing]
    for at, beside in [*touching, *((above, at) for at, above in reversed(touching))]:
        if beside in rows and at not in rows and at not in never:
            is_wedged = {at - 1, at + 1} <= rows and texts[at].isalnum()
            is_as_long = is_wedged and len(texts[at]) == len(texts[beside])
            is_doubtful = is_as_long or texts[at].strip() == "..."
            if is_doubtful or _is_damaged_row(texts[at], texts[beside], is_above=at < beside):
                rows.add(at)
    marked = {id(lines[at]) for at in rows - _labels_among(rows, lines, spacing)}
    if 3 * len(lines) <= 2 * len(every) and not has_rows:  # a sheet that is all water
        marked |= {id(line) for line in every if is_blank(line.text)}
    return [replace(line, is_row=id(line) in marked) for line in every]


def _labels_among(rows: set[int], lines: list[Line], spacing: int) -> set[int]:
    """The first of some rows may name their columns, and so may the last."""
    labels = set()
    for at, step in product(sorted(rows), (1, -1)):
        line, outside = lines[at], at - step
        is_apart = outside not in rows or abs(lines[outside].number - line.number) > spacing + 1
        is_under = not is_apart and step == 1
        has_tens = is_under and len(line.text) > 9 and _ascends(lines[outside].text)
        if (is_apart or has_tens) and at + step in rows and columns_named(line, lines[at + step]):
            labels |= {at, outside} if has_tens else {at}
    return labels


def _ascends(text: str) -> bool:
    """As the tens do, over a wide ruler."""
    return (digits := bare(text)).isdigit() and list(digits) == sorted(digits)


def _are_a_map(texts: list[str], land: str | None, has_rows: bool) -> bool:
    """Two lines of one width in symbols of their own: two of them, or more if nothing else fits."""
    if any(re.search("[a-z]{3} ", text) for text in texts):
        return False
    separator = separator_of(texts)
    upper, lower = (split(text, separator) for text in texts)
    used = {symbol(cell) for cell in {*upper, *lower} if cell}
    if not 1 < len(upper) == len(lower) or " " in used or not all(map(is_cell, used)):
        return False
    if any(not bare(text) or (text.istitle() and WORD.search(text)) for text in texts):
        return False
    if is_mask(used) or symbol(land or "") in used:
        return True
    if any(map(numbers_in, texts)) or all(map(UNDERLINE.fullmatch, texts)):
        return not has_rows and all(map(numbers_in, texts)) and len(used) <= 2 + ("0" in used)
    are_words = len(used) > len(upper) and any(map(str.islower, texts))
    return len(used) < 3 <= len(upper) or not (has_rows or are_words)


def _is_damaged_row(text: str, row: str, *, is_above: bool) -> bool:
    """Whether a line that touches a row is as wide as it is, begins as it does, or holds one."""
    separator = separator_of([row])
    cells, known = split(text, separator), split(row, separator)
    is_as_wide = len(cells) == len(known)
    if UNDERLINE.fullmatch(text) and text.strip()[0] not in row:
        return is_as_wide and set(row.lower()) <= LOOKS_LIKE_LAND
    if numbers_in(text):  # two, above rows of two, are their size
        return is_as_wide and (len(known) > 2 or not is_above)
    if not separator:
        run = f"[{re.escape(''.join({*known, '0', '1'}))}]{{{max(3, len(known))}}}"
        holds_row = len(set(known)) < 3 and bool(re.search(run, text[: len(known) + 200]))
        return holds_row or (is_as_wide and not _is_word(text.strip(), row))
    is_wordy, own = WORD.search(text), set(filter(None, known))
    if not is_wordy and len(re.findall(r"[^\s,;|]+", text)) >= max(3, len(known) - 1):
        return True
    are_symbols = [symbol(cell) in SYMBOLS or cell in own for cell in cells]
    if separator == SPACES:  # where the 1 in "Level 1" is no sign of a row
        holds_row = b"\1" * max(3, len(known)) in bytes(are_symbols)
        begins_alike = 2 * sum(are_symbols) >= len(cells) >= len(known) and are_symbols[0]
        return holds_row or begins_alike or (is_as_wide and all(map(is_cell, cells)))
    filled = list(filter(None, cells))
    is_padded_title = len(filled) == 1 and filled[0][0].isalpha() and filled[0][0] not in known
    is_prose = " " in "".join(filled) or (f"{separator} " in text and f"{separator} " not in row)
    is_cut_alike = len(filled) >= len(known) and not is_prose if is_wordy else not is_padded_title
    return len(cells) > 1 and (any(are_symbols) or is_cut_alike)


def _is_word(text: str, row: str) -> bool:
    """As against a row with slips in it, or a row of a map of many letters."""
    letters, own = (set(filter(str.isalpha, each.lower())) for each in (text, row))
    if len(letters) < 2 or letters <= own | set("oil"):  # which look like digits
        return False
    if " " in text or text.endswith(":") or (len(own) < 3 and text[1:].islower() != row.islower()):
        return True
    shared = "".join(each for each in text if each in row)
    return not (own or shared.strip("01") or 2 * len(shared) >= len(text))
