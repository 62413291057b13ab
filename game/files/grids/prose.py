"""The words round a page's grids: titles, and the rest, which is noted."""

import re
from itertools import pairwise

from game.core.errors import BadInput, quoted
from game.core.level import MAX_NAME
from game.core.words import counted
from game.files.grids.cells import Found, cannot_tell
from game.files.grids.legend import phrases_in
from game.files.grids.lines import FENCE, LIMIT, SAMPLE, Line, bare, named, numbers_in

CELLS = re.compile(r"(?:[01#.XOLW*~][ ,;|\t]{0,3}+){4,}")
ANSWER = re.compile(
    r"""[\s"'`*_]*+[1-9]?[0-9][\s"'`*_,;]*+"""
)  # a count, perhaps in quotes or in bold
_HEADING = r"input|stdin|case|grid|map|example|test|level"
ANNOUNCES = re.compile(rf"(?i)\b(?:{_HEADING})\b|```")
ANNOUNCES_PLAINLY = re.compile(rf"(?i)\W*+(?:sample |test )?(?:{_HEADING})[\W\d]*+")


def without_strays(
    blocks: list[list[Line]], lines: list[Line], notes: list[str]
) -> list[list[Line]]:
    """Return the blocks that are grids. One grid with a fault in it is never read as several."""
    above = {line.number: before for before, line in pairwise(lines) if before.number < line.number}
    for upper, lower in pairwise(blocks):
        wedge = above.get(lower[0].number, lower[0])
        is_wedged = wedge.number - 1 == upper[-1].number and not (wedge.gap or lower[0].gap)
        is_apart = upper[0].number in above or len(upper[0].cells) != len(lower[0].cells)
        is_heading = is_apart and re.match(r"[\s#*/=-]*+[^\W\d][\w :]", wedge.text)
        is_rule = len(set(wedge.text.strip())) == 1
        if is_wedged and not (is_heading or is_rule or numbers_in(wedge.text)):
            cause = "mend it, or put an empty line above it if the text holds two grids"
            raise BadInput(f"{named(wedge)}, stands between rows: {cause}")
    wordless = [
        it for it in lines if not (re.search(r"[^\W\d]{2}", it.text) or FENCE.match(it.text))
    ]
    if [[len(line.cells) for line in block] for block in blocks] == [[1]] and wordless[3:]:
        return []  # one cell, among so much else, is a count or a line's number
    kept = []
    for block in blocks:
        heading = above.get(block[0].number, block[0])
        is_sized = heading is not block[0] and len(block[0].cells) in numbers_in(heading.text)
        label = above.get(heading.number, heading) if FENCE.fullmatch(heading.text) else heading
        if not blocks[1:] or is_sized or ANNOUNCES_PLAINLY.fullmatch(label.text):
            kept.append(block)
        elif not block[1:] and ANSWER.fullmatch(block[0].text):
            notes.append(f"took {named(block[0])}, as an answer")
        elif all(len(line.cells) == 1 for line in block) and FENCE.fullmatch(heading.text):
            raise cannot_tell("whether this begins a grid or some answers", named(block[0]))
        elif block[1:] or ANNOUNCES.search(heading.text):
            kept.append(block)
        else:
            raise cannot_tell("whether this is a row, as it stands apart", named(block[0]))
    return kept or blocks[:1]


def titled(blocks: list[list[Line]], prose: list[Line], notes: list[str]) -> list[Found]:
    """A grid's title is the first line of the prose above it."""
    prose = [line for line in prose if not (FENCE.fullmatch(line.text) or _is_legend(line.text))]
    _check_no_rows_among(prose)
    found, end = [], 0
    for block in blocks:
        above = [line for line in prose if end < line.number < block[0].number]
        above = [line for line in above if line.gap and end][:1] or above  # or it ends the last
        if title := _title_in(above[0].text) if above else "":
            line = prose.pop(prose.index(above[0]))
            if not blocks[1:]:
                notes.append(f"took line {line.number}, {quoted(title)}, as the title")
        if not block[1:] and (width := len(block[0].cells)) > 3:  # it may be rows run together
            notes.append(f"read line {block[0].number} as one row of {counted(width, 'cell')}")
        found.append(Found(block[0].number, [line.cells for line in block], title))
        end = block[-1].number
    if prose and blocks:
        more = f", and {counted(len(prose) - 1, 'more line')}" if prose[1:] else ""
        notes.append(f"ignored {named(prose[0])}{more}")
    return found


def _check_no_rows_among(prose: list[Line]) -> None:
    """Two lines with cells in the same place are rows, under a decoration that is not known."""
    runs = [(it, CELLS.search(it.text[:SAMPLE])) for it in prose if not LIMIT.match(it.text)]
    for (line, upper), (_, lower) in pairwise(runs):
        if not (upper and lower):
            continue
        if upper.span() == lower.span() and len(set(bare(upper[0] + lower[0]))) == 2:
            raise cannot_tell("whether this is a row, as it holds more than cells", named(line))


def _is_legend(text: str) -> bool:
    phrases = phrases_in(text)
    return len(phrases) > 1 or any(phrase["plainly"] for phrase in phrases)


def _title_in(text: str) -> str:
    title = text.strip(" \t,;\"'#*")
    is_other = re.search("=|:$", title) or numbers_in(title)
    return title if len(title) <= MAX_NAME and title.isprintable() and not is_other else ""
