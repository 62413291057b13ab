"""Array literals, as programs write and print them.

The languages differ in declarations, constructors and comments, and agree on the brackets: a grid
is a pair of brackets around rows, and a row is a pair of brackets around cells, or a string.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from game.storage.errors import BadInput, quoted
from game.storage.grids.cells import SHORTENED, SYMBOLS, Context, Row, cells_in_string, symbol
from game.storage.grids.dialects import ADDS, WORKED_OUT, with_nested_brackets
from game.storage.limits import BRACKET, MAX_BRACKETS, OPENERS, check_brackets, check_sides

ENDS_EARLY = "the array ends early, with a bracket still open"
QUOTES = "\"'`"
# Each of these is rubbed out. A # among quotes, dots or commas is a cell, not a comment.
NOISE = (
    re.compile(r"/(?:/.*|\*[\s\S]*?(?:\*/|\Z))"),
    re.compile(r"""#(?<![#.["'`]#)(?![]},"'`#.]| [#.]).*"""),
    re.compile(r"\.toCharArray\(\)|\\\n", re.I),
)
SIZES = re.compile(r"\[(?<=\w\[)(?<!vec\[)[\w ,]{0,20}\](?:\[[\w ,]{0,20}\])*+")  # int[5][7]
NUMPY_SCALAR = re.compile(r"np\.(?:\w{3,9}\(([^()]{1,9})\)|(True|False)_)")
CELL = re.compile(r"""["]([^"\n]*)["]|'([^'\n]*)'|`([^`\n]*)`|([^\s,]+)|,(?=\s*+,)""")
# What may stand before a row: a comma, and a constructor such as `new int` or `Arrays.asList`.
BEFORE_ROW = re.compile(r"\s*+,?\s*+(?:(?!(?:true|false|[xlw])\b)[a-z_][\w.:<>! ]*+\s*+)?", re.I)
_A_CELL = r"""["']?(?:[01#.]++|true|false)["']?"""
ROW_AFTER = re.compile(rf"[]}}\s,]*[\[{{\n]\s*{_A_CELL}[, ]+{_A_CELL}\s*[]}},01]", re.I)
ROW_BEFORE = re.compile(rf"[01][, ]+{_A_CELL}[]}}]?[\s,]*\Z", re.I)
THREE_CELLS = re.compile(rf"(?<![\w-])(?:{_A_CELL}[, ]+){{2}}{_A_CELL}(?!\w)", re.I)
ASSIGNED = re.compile(r"(\w+) *= *.\Z")
ARITHMETIC = re.compile(r"\)? *+(?:[*+] *+[\w[]|\.(?:T|reshape|transpose)\b)")


class Array(NamedTuple):
    rows: list[Row]
    rest: str  # the text around it


@dataclass(slots=True)
class Group:
    """A pair of brackets, and the pairs directly inside it."""

    start: int
    end: int  # the place of the closing bracket, or the end of the text if there is none
    inner: list["Group"] = field(default_factory=list)


def find(text: str, context: Context) -> Array | None:
    """The one array of cells in a text, or None if it has none."""
    if not any(sign in text for sign in (*OPENERS, '\\n"')):
        return None
    check_brackets(text)
    for noise in NOISE:
        text = noise.sub("", text, MAX_BRACKETS)  # any more are left, to be refused as cells
    text = NUMPY_SCALAR.sub(lambda scalar: scalar[1] or scalar[2], text)
    code = _Code(SIZES.sub("", with_nested_brackets(text, context), MAX_BRACKETS), context)
    if not (table := code.only_table()):
        return None
    rows = code.rows_of(table)
    before, after = code.text[: table.start + 1], code.text[table.end + 1 :]
    if _has_row_beside(before[-200:], after[:200]):
        raise BadInput("a row lies outside the grid's brackets: one is missing or misplaced")
    name = ASSIGNED.search(before[-80:])
    if ARITHMETIC.match(after) or (name and re.search(rf"\n\s{{0,40}}{name[1]}{ADDS}", after)):
        raise BadInput(WORKED_OUT)
    return Array(rows, f"\n{before}{after}")


def _has_row_beside(before: str, after: str) -> bool:
    """Whether cells follow on from the array, or lead up to it, in the same statement."""
    if ROW_AFTER.match(after) or ROW_BEFORE.search(before.rstrip(OPENERS)):
        return True
    lead = re.split("[=;:]", before)[-1].split("\n")[-2:]
    tail = re.split("[=;:]", after)[0].split("\n")[:2]
    return any(map(THREE_CELLS.search, lead + tail))


def _groups(text: str) -> list[Group]:
    """The outermost pairs. Kinds need not match, as prose is careless with brackets."""
    open_groups = [Group(-1, len(text))]
    for bracket in BRACKET.finditer(text):
        if bracket[0] in OPENERS:
            group = Group(bracket.start(), len(text))
            open_groups[-1].inner.append(group)
            open_groups.append(group)
        elif len(open_groups) > 1:
            open_groups.pop().end = bracket.start()
    return open_groups[0].inner


class _Code:
    def __init__(self, text: str, context: Context) -> None:
        self.text = text
        self._max_side = context.max_side
        self._symbols = SYMBOLS | {symbol(context.land or "1")}

    def only_table(self) -> Group | None:
        outermost = _groups(self.text)
        if printed := self._printed_rows(outermost):
            return printed
        tables = []
        for table in self._tables(outermost):
            # A solution often has a list of steps, such as [[0, 1], [-1, 0]], beside its grid.
            tables.append((self.text.find("-1", table.start, table.end) >= 0, table))
            if len(tables) > self._max_side:
                break
        grids = [table for has_steps, table in tables if not has_steps]
        if len(grids) > 1:
            number = "two" if len(grids) == 2 else "several"
            raise BadInput(f"it holds {number} grids: give one at a time")
        # An array of other things still deserves to be told which cell is wrong.
        others = (group for group in map(self._unwrapped, outermost) if self._is_nested(group))
        return next(chain(grids, (table for _, table in tables), others), None)

    def rows_of(self, table: Group) -> list[Row]:
        if table.end >= len(self.text):
            place = max(1, len(table.inner))
            raise BadInput(f"row {place}: {ENDS_EARLY}")
        if not table.inner:
            return [cells_in_string(cell) for cell in self._cells(table, "rows")]
        check_sides(len(table.inner), 0, self._max_side)
        rows, position = [], table.start + 1
        for number, group in enumerate(table.inner, 1):
            self._check_gap(self.text[position : group.start], number, is_last=False)
            position = group.end + 1
            if (row := self._unwrapped(group)).inner:
                raise BadInput(f"row {number} has brackets inside it, or lacks its closing one")
            cells = self._cells(row, "columns")
            rows.append(cells_in_string(cells[0]) if len(cells) == 1 and cells[0] else cells)
        self._check_gap(self.text[position : table.end], len(rows) + 1, is_last=True)
        return rows

    def _printed_rows(self, groups: list[Group]) -> Group | None:
        """Rows with no brackets around them all, as a loop prints them."""
        rows = [group for group in groups[: self._max_side + 1] if self._is_row(group)]
        if not rows or any(self._unwrapped(group).inner for group in groups):
            return None
        first, last = rows[0], rows[-1]
        before = self.text[: first.start].rpartition("\n")[2]
        after = self.text[last.end + 1 :].partition("\n")[0]
        if not before.strip() and len(groups) > 1 and self._is_cut_short(last, groups[-1]):
            raise BadInput(f"row {len(rows) + (groups[-1] is not last)}: {ENDS_EARLY}")
        if before.strip() or after.strip(", \t") or self.text[first.start] == "(":
            return None
        if (first is last and self._holds_strings(first)) or last.end == len(self.text):
            return None
        self.text += " "  # room for the closing bracket that the rows never had
        inner = [group for group in groups if first.start <= group.start <= last.start]
        check_sides(len(rows), 0, self._max_side)
        return Group(first.start - 1, last.end + 1, inner)

    def _is_cut_short(self, last_row: Group, last: Group) -> bool:
        between = self.text[last_row.end + 1 : last.start]
        return last.end == len(self.text) and not between.strip(", \t\n")

    def _tables(self, groups: list[Group]) -> Iterator[Group]:
        for group in map(self._unwrapped, groups):
            if not group.inner:
                is_table = self._holds_strings(group) and self.text[group.start] != "("
            else:
                is_table = not self._is_statements(group) and any(
                    self._is_row(self._unwrapped(row)) for row in group.inner[: self._max_side]
                )
            yield from [group] if is_table else self._tables(group.inner)

    def _unwrapped(self, group: Group) -> Group:
        """The array inside a call such as `array([1, 0], dtype=int8)`."""
        while group.inner and self.text[group.start] == "(":
            first = group.inner[0]
            is_call = self.text[group.start - 1 : group.start].isalnum()
            if not is_call or self.text[first.start] == "(" or len(group.inner) > 1:
                break
            group = first
        return group

    def _is_nested(self, group: Group) -> bool:
        opener = self.text[group.start]
        return (
            opener != "("
            and self._start_of(group).lstrip().startswith(opener)
            and (len(group.inner) > 1)
        )

    def _is_statements(self, group: Group) -> bool:
        starts = [group.start, *(row.end for row in group.inner)]
        ends = [*(row.start for row in group.inner), group.end]
        gaps = (self.text[start:end] for start, end in zip(starts, ends, strict=True))
        return any(";" in gap or "=" in gap for gap in gaps)

    def _is_row(self, group: Group) -> bool:
        """Whether it begins with mostly cells, so that a damaged row still counts."""
        if group.inner:
            return False
        cells = self._sample(group)
        if len(cells) == 1:
            cells = list(cells_in_string(cells[0]))
        return 0 < len(cells) <= 2 * sum(symbol(cell) in self._symbols for cell in cells)

    def _holds_strings(self, group: Group) -> bool:
        if not self._start_of(group).lstrip().startswith(tuple(QUOTES)):
            return False
        rows = self._sample(group)
        cells = [cell for row in rows for cell in cells_in_string(row)]
        if len(rows) > 1 and len(rows[0]) == len(rows[1]) > 2 and len(set(cells)) == 2:
            return True  # a map in symbols of its own
        return len(cells) < 2 * sum(symbol(cell) in self._symbols for cell in cells)

    def _start_of(self, group: Group) -> str:
        return self.text[group.start + 1 : min(group.end, group.start + 200)].rstrip()

    def _sample(self, group: Group) -> list[str]:
        return ["".join(parts).strip(QUOTES) for parts in CELL.findall(self._start_of(group))]

    def _cells(self, group: Group, lines: str) -> list[str]:
        cells: list[str] = []
        for cell in CELL.finditer(self.text, group.start + 1, group.end):
            # An empty cell is a slip here, not water, so it keeps a spelling to be refused by.
            cells.append(cell[cell.lastindex or 0] or cell[0])
            if len(cells) > self._max_side:
                size = (len(cells), 0) if lines == "rows" else (0, len(cells))
                check_sides(*size, self._max_side)
        return cells

    @staticmethod
    def _check_gap(gap: str, row: int, *, is_last: bool) -> None:
        if "..." in gap:
            raise BadInput(f"row {row}: {SHORTENED}")
        if gap.strip(", \t\n") and (is_last or not BEFORE_ROW.fullmatch(gap)):
            raise BadInput(f"row {row}: {quoted(gap.strip(', ').strip())} is not a row in brackets")
