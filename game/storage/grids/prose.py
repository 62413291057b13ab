"""The words on a page: answers, which are left out; titles; and the rest, which is noted."""

import re
from itertools import pairwise

from game.core.level import MAX_NAME
from game.core.words import counted
from game.storage.errors import BadInput, quoted
from game.storage.grids.cells import Found
from game.storage.grids.legend import phrases_in
from game.storage.grids.lines import BREAK, FENCE, SAMPLE, Line, bare, may_be_row, numbers_in

ANSWER = re.compile(
    r"(?<=[\n\]])[ *#]*+(?:(?:sample |expected )?"
    r"(?:output|answer|(?P<long>explanation|notice that))"
    r"(?: #?[0-9]+)?[ *]*+(?::[ *]*+|$)|given the above\b.{0,60}\breturns? (?=[0-9]))",
    re.I | re.M,
)
# On the label's own line, or a paragraph of numbers below it.
VALUE = re.compile(r" *+[^\s\[{].*+|\s*+(?P<first>(?:[\d\[{`#.]|case\b).*+)(?:\n *+\S.*+)*+", re.I)
QUESTION = re.compile(
    r"\n[ *#]*+(?:(?:sample )?input|example|(?:test )?case\b.*[^\d\s]$)|\n#{2,3} |\"{3}|\*/",
    re.I | re.M,
)
CELLS = re.compile(r"(?:[01#.XOLW*~][ ,;|\t]{0,3}+){4,}")
GRID_END = re.compile(r"[]}]|[01#.]{2}|[01#]\s*+$")
ANNOUNCES = re.compile(r"(?i)\b(?:input|case|grid|map|example|test|level)\b|```")


def without_answers(text: str, notes: list[str]) -> str:
    """An output has a value, and an explanation runs to the next example. Neither is a grid."""
    kept, at = "", 0
    for label, later in pairwise([*ANSWER.finditer(text), None]):
        if not label or label.start() < at or not (at or _follows_a_grid(label)):
            continue
        end = _end_of_answer(label, later)
        if not at:
            line = text.count("\n", 0, label.end()) + 1
            notes.append(f"ignored the example's output, from line {line}")
        mark = BREAK if text[label.start() - 1] == "\n" else ""
        kept += text[at : label.start()] + mark + "\n" * text.count("\n", label.start(), end)
        at = end
    return kept + text[at:]


def _end_of_answer(label: re.Match[str], later: re.Match[str] | None) -> int:
    text, start = label.string, label.end()
    if mark := re.match(r" *+[#*] (?![#*])", label[0]):  # in a comment, it ends with the comment
        comment = re.compile(rf".*+(?:\n{re.escape(mark[0])}(?!\W*+input).*+)*+", re.I)
        return found.end() if (found := comment.match(text, start)) else start
    end = question.start() if (question := QUESTION.search(text, start)) else len(text)
    if label["long"]:
        return end
    if not (value := VALUE.match(text, start, end)):
        return start
    holds_more = later and not later["long"] and later.start() < value.end()
    return value.end("first") if holds_more and value["first"] else value.end()


def _follows_a_grid(label: re.Match[str]) -> bool:
    """Or the "output" is a grid that some program printed."""
    text = label.string[max(0, label.start() - 400) : label.start()]
    return bool(GRID_END.search(text)) or any(map(may_be_row, text.split("\n")[-5:]))


def without_strays(blocks: list[list[Line]], lines: list[Line]) -> list[list[Line]]:
    """What may be one grid with a fault in it is not read as several."""
    above = {line.number: before for before, line in pairwise(lines) if before.number < line.number}
    for upper, lower in pairwise(blocks):
        wedge = above.get(lower[0].number, lower[0])
        is_wedged = wedge.number - 1 == upper[-1].number and not (wedge.gap or lower[0].gap)
        is_apart = upper[0].number in above or len(upper[0].cells) != len(lower[0].cells)
        is_heading = is_apart and re.match(r"[\s#*/=-]*+[^\W\d][\w :]", wedge.text)
        is_rule = len(set(wedge.text.strip())) == 1
        if is_wedged and not (is_heading or is_rule or numbers_in(wedge.text)):
            cause = "mend it, or put an empty line above it if the text holds two grids"
            raise BadInput(f"{_named(wedge)}, stands between rows: {cause}")
    wordless = [
        it for it in lines if not (re.search(r"[^\W\d]{2}", it.text) or FENCE.match(it.text))
    ]
    if [[len(line.cells) for line in block] for block in blocks] == [[1]] and wordless[3:]:
        return []  # one cell, among so much else, is a count or a line's number
    kept = []
    for block in blocks:
        heading = above.get(block[0].number, block[0])
        is_sized = heading is not block[0] and len(block[0].cells) in numbers_in(heading.text)
        is_answer = len(numbers_in(block[0].text)) == 1 and len(block[0].cells) < 3
        if block[1:] or not blocks[1:] or is_sized or ANNOUNCES.search(heading.text):
            kept.append(block)
        elif not is_answer:
            raise BadInput(f"{_named(block[0])}, is like a row, but stands apart from the others")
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
        notes.append(f"ignored {_named(prose[0])}{more}")
    return found


def _check_no_rows_among(prose: list[Line]) -> None:
    """Two lines with cells in the same place are rows, under a decoration that is not known."""
    runs = [(line, CELLS.search(line.text[:SAMPLE])) for line in prose]
    for (line, upper), (_, lower) in pairwise(runs):
        if not (upper and lower):
            continue
        if upper.span() == lower.span() and len(set(bare(upper[0] + lower[0]))) == 2:
            raise BadInput(f"{_named(line)}, is like a row, but has more on it than cells")


def _is_legend(text: str) -> bool:
    phrases = phrases_in(text)
    return len(phrases) > 1 or any(phrase["plainly"] for phrase in phrases)


def _title_in(text: str) -> str:
    title = text.strip(" \t,;\"'#*")
    is_other = re.search("=|:$", title) or numbers_in(title)
    return title if len(title) <= MAX_NAME and title.isprintable() and not is_other else ""


def _named(line: Line) -> str:
    return f"line {line.number}, {quoted(line.text.strip())}"
