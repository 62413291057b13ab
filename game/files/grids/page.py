"""The grids in a text that is not a level. Every line ends up in one, or is decoration or prose."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from game.core.errors import BadInput, within
from game.core.grid import LAND, WATER
from game.core.level import Level
from game.files.grids import arrays, changes, rows
from game.files.grids.answers import without_answers
from game.files.grids.cells import Context, Found, cannot_tell, grid_of
from game.files.grids.decoration import undecorated, without_inline_markup
from game.files.grids.labels import check_not_in_column_blocks
from game.files.grids.legend import legend_in
from game.files.grids.lines import BREAK, LIMIT, SAMPLE, bare, may_be_row
from game.files.grids.prose import CELLS
from game.files.grids.size import check_lines
from game.files.grids.statements import without_comments
from game.files.limits import BRACKET, OPENERS, check_brackets

FLAT_LIST = re.compile(r"""(?:[\[{]|\bc\()\s*+(?:["']?[01]["']?[,\s]++){2,}+[^][(){}]*+[]})]""")


def levels_in(text: str, context: Context) -> list[Level]:
    """Return a level for each grid in the text. There are none if nothing in it is like a grid."""
    check_lines(text, context.max_side)
    text = without_inline_markup(text.rstrip("\n"))
    if context.land in ("+", "&", "|"):  # which would be taken for a table's lines
        text, context = text.replace(context.land, "●"), replace(context, land="●")
    if not context.land:
        context = replace(context, legend={**context.legend, **legend_in(text)})
    asked = without_answers(text, context.notes)
    found = _grids_in(asked, context)
    if not found and asked != text:  # the only grid was under "Output"
        found = _grids_in(text, context)
    found.sort(key=lambda each: each.line)
    if found[1:] and context.legend.get(WATER) == LAND:
        lines = text.split("\n")
        between = "\n".join(lines[found[0].line : found[-1].line])
        if legend_in(between) and not legend_in("\n".join(lines[: found[0].line])):
            raise BadInput("a legend between its grids may hold for only some: move it to the top")
    levels = []
    for number, each in enumerate(found, 1):
        with within(f"grid {number}, from line {each.line}" if found[1:] else ""):
            levels.append(Level(grid_of(each.rows, context), each.title))
    return levels


def _grids_in(text: str, context: Context) -> list[Found]:
    check_not_in_column_blocks(text)
    if any(map(text.count, OPENERS)):
        check_brackets(text)
        outside, flat = FLAT_LIST.subn("[]", text)
        has_rows = _has_rows(outside.split("\n"))
        live = arrays.with_added_rows_gathered(without_comments(text))
        # An array in a comment counts only when there is nothing else.
        for code in dict.fromkeys([live] if has_rows else [live, text]):
            own = replace(context, notes=[])
            found, covered = arrays.grids_in(undecorated(code), own, has_rows=has_rows)
            if found:
                context.notes.extend(own.notes)
                return found + _rows_beside(text, code, covered, context)
        if flat > 1 and not has_rows:
            raise cannot_tell("how its lists make one array")
        if flat and not has_rows:
            raise BadInput("the array is one flat list: put brackets around each row")
    changes.check_strings_unchanged(text, context.notes)
    return rows.grids_in(undecorated(text), context)


def _rows_beside(text: str, code: str, covered: set[int], context: Context) -> list[Found]:
    """The grids that are not arrays. Rows in comments are most often a picture of an array."""
    live = {number for number, line in enumerate(code.split("\n"), 1) if line.strip()}
    lines, comments = undecorated(text), []
    for at, line in enumerate(lines):
        is_comment = line.number not in live and (line.margin or line.text.lstrip()[:1] != "#")
        if (is_comment and line.text.strip()) or line.number in covered:
            lines[at] = replace(line, text=BREAK)
            comments.append(line.text if is_comment else BREAK)
    if _has_rows(comments):
        context.notes.append("ignored the rows in its comments")
    if not _has_rows(line.text for line in lines):
        return []
    return rows.grids_in(lines, context)


def _has_rows(texts: Iterable[str]) -> bool:
    """Whether two lines together are like rows, and not like code."""
    widths = (_width_as_row(text) for text in texts if text.strip())
    return any(upper == lower > 1 for upper, lower in pairwise(widths))


def _width_as_row(text: str) -> int:
    if BRACKET.search(text) or LIMIT.match(text):
        return 0
    is_row = may_be_row(text.lstrip(" 0123456789")) or CELLS.search(text[:SAMPLE])
    return len(bare(text)) if is_row or may_be_row(text) else 0
