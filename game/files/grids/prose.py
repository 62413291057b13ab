"""Accounting for the lines round a page's grids: titles, answers and other prose.

A *block* is a list of rows that stand together, and so may be one grid.
"""

import re
from itertools import pairwise

from game.core.errors import BadInput, quoted
from game.core.level import MAX_NAME
from game.core.words import counted
from game.files.grids.cells import FoundGrid, cannot_tell
from game.files.grids.legend import legend_phrases_in
from game.files.grids.lines import FENCE, LIMIT, SAMPLE_LENGTH, Line, bare, cited, numbers_in

Block = list[Line]

# Four cells or more, anywhere in a line: "1101" or "1, 1, 0, 1".
STRETCH_OF_CELLS = re.compile(r"(?:[01#.XOLW*~][ ,;|\t]{0,3}+){4,}")
# A number below 100, perhaps in quotes or in bold.
LONE_NUMBER = re.compile(r"""[\s"'`*_]*+[1-9]?[0-9][\s"'`*_,;]*+""")
_HEADING_WORD = r"input|stdin|case|grid|map|example|test|level"
# A line that is only a heading for a grid, such as "Sample Input 1:".
GRID_HEADING = re.compile(rf"\W*+(?:sample |test )?(?:{_HEADING_WORD})[\W\d]*+", re.I)
# A line that may introduce a grid, such as "Here is my map".
MENTION_OF_GRID = re.compile(rf"\b(?:{_HEADING_WORD})\b|```", re.I)
# The start of any heading: perhaps some marks, and then a word.
START_OF_HEADING = re.compile(r"[\s#*/=-]*+[^\W\d][\w :]")
TWO_LETTERS = re.compile(r"[^\W\d]{2}")


def blocks_that_are_grids(blocks: list[Block], lines: list[Line], notes: list[str]) -> list[Block]:
    """Return the blocks without those that are only an answer or a count.

    Raises BadInput if a block may be a stray part of another, so that one grid with a fault in it
    is never read as several.
    """
    above = {line.number: upper for upper, line in pairwise(lines) if upper.number < line.number}
    for upper, lower in pairwise(blocks):
        _check_not_one_broken_grid(upper, lower, above)
    if len(blocks) == 1:
        return [] if _is_stray_number(blocks[0], lines) else blocks
    grids = []
    for block in blocks:
        if _is_grid(block, above):
            grids.append(block)
        else:
            notes.append(f"took {cited(block[0])}, as an answer")
    return grids or blocks[:1]


def _check_not_one_broken_grid(upper: Block, lower: Block, above: dict[int, Line]) -> None:
    """Raise BadInput if only one line parts two blocks, and it may be a damaged row.

    `above` gives the line that stands above each line number.
    """
    between = above.get(lower[0].number, lower[0])
    touches_both = between.number - 1 == upper[-1].number and not (between.gap or lower[0].gap)
    # A heading is believable if the upper block may have one too, or if the widths differ.
    may_be_two_grids = upper[0].number in above or len(upper[0].cells) != len(lower[0].cells)
    is_heading = may_be_two_grids and START_OF_HEADING.match(between.text)
    is_rule = len(set(between.text.strip())) == 1
    if touches_both and not (is_heading or is_rule or numbers_in(between.text)):
        advice = "mend it, or put an empty line above it if the text holds two grids"
        raise BadInput(f"{cited(between)}, stands between rows: {advice}")


def _is_stray_number(block: Block, lines: list[Line]) -> bool:
    """Return whether a block is a single cell among several other lines that have no words.

    It is then a count or a line's number, in a text whose rows were not recognised.
    """
    if len(block) > 1 or len(block[0].cells) != 1:
        return False
    texts = (line.text for line in lines)
    wordless = [text for text in texts if not (TWO_LETTERS.search(text) or FENCE.match(text))]
    return len(wordless) > 3


def _is_grid(block: Block, above: dict[int, Line]) -> bool:
    """Return True if one of several blocks is a grid, and False if it is an answer.

    `above` gives the line that stands above each line number. Raises BadInput if it is unclear.
    """
    first = block[0]
    previous = above.get(first.number, first)
    is_fenced = FENCE.fullmatch(previous.text)
    heading = above.get(previous.number, previous) if is_fenced else previous
    has_size = previous is not first and len(first.cells) in numbers_in(previous.text)
    if has_size or GRID_HEADING.fullmatch(heading.text):
        return True
    if len(block) == 1 and LONE_NUMBER.fullmatch(first.text):
        return False
    if is_fenced and all(len(line.cells) == 1 for line in block):
        raise cannot_tell("whether this begins a grid or some answers", cited(first))
    if len(block) == 1 and not MENTION_OF_GRID.search(previous.text):
        raise cannot_tell("whether this is a row, as it stands apart", cited(first))
    return True


def titled_grids(blocks: list[Block], prose: list[Line], notes: list[str]) -> list[FoundGrid]:
    """Return a grid for each block, titled from the prose above it. Other prose gets a note.

    Raises BadInput if the prose seems to hide rows.
    """
    prose = [line for line in prose if not (FENCE.fullmatch(line.text) or _is_legend(line.text))]
    _check_no_rows_among(prose)
    grids = []
    previous_end = 0  # the number of the previous grid's last line
    for block in blocks:
        first = block[0]
        heading = _heading_between(previous_end, first.number, prose)
        title = _title_in(heading.text) if heading else ""
        if heading and title:
            prose.remove(heading)
            if len(blocks) == 1:
                notes.append(f"took line {heading.number}, {quoted(title)}, as the title")
        width = len(first.cells)
        if len(block) == 1 and width > 3:  # it may be several rows that have run together
            notes.append(f"read line {first.number} as one row of {counted(width, 'cell')}")
        grids.append(FoundGrid(first.number, [line.cells for line in block], title))
        previous_end = block[-1].number
    if prose and blocks:
        more = f", and {counted(len(prose) - 1, 'more line')}" if len(prose) > 1 else ""
        notes.append(f"ignored {cited(prose[0])}{more}")
    return grids


def _heading_between(previous_end: int, start: int, prose: list[Line]) -> Line | None:
    """Return the line of prose that heads the grid which begins at line `start`, or None.

    It is the first one after `previous_end`, but a line that touches the previous grid may be a
    remark on that grid. So the first that follows an empty line is preferred.
    """
    between = [line for line in prose if previous_end < line.number < start]
    after_gaps = [line for line in between if line.gap] if previous_end else []
    return next(iter(after_gaps or between), None)


def _check_no_rows_among(prose: list[Line]) -> None:
    """Raise BadInput if two lines of prose in succession have cells in the same columns.

    They are probably rows, with a decoration that is not known.
    """
    lines = [line for line in prose if not LIMIT.match(line.text)]
    stretches = [STRETCH_OF_CELLS.search(line.text[:SAMPLE_LENGTH]) for line in lines]
    for line, (upper, lower) in zip(lines, pairwise(stretches), strict=False):
        if upper and lower and upper.span() == lower.span():
            symbols = set(bare(upper[0] + lower[0]))
            if len(symbols) == 2:
                raise cannot_tell("whether this is a row, as it holds more than cells", cited(line))


def _is_legend(text: str) -> bool:
    """Return whether a line explains two symbols, or one in a definite phrase like "0 = land"."""
    phrases = legend_phrases_in(text)
    return len(phrases) > 1 or any(phrase["definite"] for phrase in phrases)


def _title_in(text: str) -> str:
    """Return a line as a title, or "" if it is code, a label, only numbers or unfit to show."""
    title = text.strip(" \t,;\"'#*")
    is_something_else = "=" in title or title.endswith(":") or numbers_in(title)
    is_fit = len(title) <= MAX_NAME and title.isprintable()
    return title if is_fit and not is_something_else else ""
