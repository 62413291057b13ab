"""Running the stages that find the grids in a *page*, which is any text that is not a level.

Every line must be accounted for, as part of a grid, as decoration or as prose.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from game.core.errors import BadInput, within
from game.core.grid import LAND, WATER
from game.core.level import Level
from game.files.grids import arrays, changes, rows
from game.files.grids.answers import without_answers
from game.files.grids.cells import Context, FoundGrid, cannot_tell, grid_of
from game.files.grids.decoration import undecorated_lines, without_inline_markup
from game.files.grids.labels import check_not_in_column_blocks
from game.files.grids.legend import legend_in
from game.files.grids.lines import BREAK, LIMIT, SAMPLE_LENGTH, bare, may_be_row
from game.files.grids.prose import STRETCH_OF_CELLS
from game.files.grids.size import check_lines
from game.files.grids.statements import without_comments
from game.files.limits import BRACKET, OPENERS, check_brackets

# A list of cells that has no lists inside it, such as [1, 0, 1] or R's c(1, 0, 1).
FLAT_LIST = re.compile(
    r"(?:[\[{]|\bc\()\s*+"
    r"""(?:["']?[01]["']?[,\s]++){2,}+"""  # at least two cells
    r"[^][(){}]*+[]})]"  # and whatever else comes before its closing bracket
)
TABLE_CHARACTERS = ("+", "&", "|")  # as land, these would be taken for the lines of a table
STAND_IN_FOR_LAND = "●"


def levels_in(text: str, context: Context) -> list[Level]:
    """Return a level for each grid in the text, or [] if nothing in it is like a grid.

    Raises BadInput if a grid is damaged, or if the text could be read in more than one way.
    """
    check_lines(text, context.max_side)
    text = without_inline_markup(text.rstrip("\n"))
    if context.land in TABLE_CHARACTERS:
        text = text.replace(context.land, STAND_IN_FOR_LAND)
        context = replace(context, land=STAND_IN_FOR_LAND)
    if not context.land:
        context = replace(context, legend={**context.legend, **legend_in(text)})
    questions = without_answers(text, context.notes)
    grids = _grids_in(questions, context)
    if not grids and questions != text:  # the only grid may be under "Output"
        grids = _grids_in(text, context)
    grids.sort(key=lambda grid: grid.line)
    if len(grids) > 1 and context.legend.get(WATER) == LAND:
        _check_legend_covers_all(grids, text)
    levels = []
    for number, grid in enumerate(grids, 1):
        with within(f"grid {number}, from line {grid.line}" if len(grids) > 1 else ""):
            levels.append(Level(grid_of(grid.rows, context), grid.title))
    return levels


def _check_legend_covers_all(grids: list[FoundGrid], text: str) -> None:
    """Raise BadInput if the text has a legend between its grids, and none above the first."""
    lines = text.split("\n")
    above = "\n".join(lines[: grids[0].line])
    between = "\n".join(lines[grids[0].line : grids[-1].line])
    if legend_in(between) and not legend_in(above):
        raise BadInput("a legend between its grids may hold for only some: move it to the top")


def _grids_in(text: str, context: Context) -> list[FoundGrid]:
    """Return all the grids in a text, whether they are arrays or have a row on each line."""
    check_not_in_column_blocks(text)
    has_brackets = any(bracket in text for bracket in OPENERS)
    if has_brackets and (grids := _grids_in_code(text, context)):
        return grids
    changes.check_strings_unchanged(text, context.notes)
    return rows.grids_in(undecorated_lines(text), context)


def _grids_in_code(text: str, context: Context) -> list[FoundGrid]:
    """Return a text's arrays and any other grids beside them, or [] if it has no array."""
    check_brackets(text)
    without_lists, flat_lists = FLAT_LIST.subn("[]", text)
    has_rows = _has_rows(without_lists.split("\n"))
    versions = [arrays.with_appended_rows_gathered(without_comments(text))]
    if not has_rows and text not in versions:
        versions.append(text)  # an array in a comment counts only when there is nothing else
    for code in versions:
        attempt = replace(context, notes=[])  # its notes are kept only if it finds a grid
        grids, covered = arrays.grids_in(undecorated_lines(code), attempt, has_other_rows=has_rows)
        if grids:
            context.notes.extend(attempt.notes)
            return grids + _grids_beside_arrays(text, code, covered, context)
    if flat_lists > 1 and not has_rows:
        raise cannot_tell("how its lists make one array")
    if flat_lists and not has_rows:
        raise BadInput("the array is one flat list: put brackets around each row")
    return []


def _grids_beside_arrays(
    text: str, code: str, covered: set[int], context: Context
) -> list[FoundGrid]:
    """Return the grids that lie outside the comments and the `covered` lines, which hold arrays.

    `code` is the text without its comments. Rows in a comment are usually a picture of an array.
    """
    code_lines = {number for number, line in enumerate(code.split("\n"), 1) if line.strip()}
    lines = undecorated_lines(text)
    comments = []
    for at, line in enumerate(lines):
        may_begin_with_land = not line.margin and line.text.lstrip().startswith("#")
        is_comment = line.number not in code_lines and not may_begin_with_land
        if (is_comment and line.text.strip()) or line.number in covered:
            lines[at] = replace(line, text=BREAK)
            comments.append(line.text if is_comment else BREAK)
    if _has_rows(comments):
        context.notes.append("ignored the rows in its comments")
    if not _has_rows(line.text for line in lines):
        return []
    return rows.grids_in(lines, context)


def _has_rows(texts: Iterable[str]) -> bool:
    """Return whether two lines in succession look like rows of one width, and not like code."""
    widths = (_width_as_row(text) for text in texts if text.strip())
    return any(upper == lower > 1 for upper, lower in pairwise(widths))


def _width_as_row(text: str) -> int:
    """Return roughly how many cells a line has, or 0 if it has brackets or is not like a row."""
    if BRACKET.search(text) or LIMIT.match(text):
        return 0
    without_number = text.lstrip(" 0123456789")
    has_cells = STRETCH_OF_CELLS.search(text[:SAMPLE_LENGTH])
    return len(bare(text)) if has_cells or may_be_row(without_number) or may_be_row(text) else 0
