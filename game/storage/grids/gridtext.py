"""A grid that is not JSON: an array in someone's code, or rows on a page or in a sheet."""

import re

from game.core.level import Level
from game.storage.errors import BadInput
from game.storage.grids import arrays, rows
from game.storage.grids.cells import Context, grid_of
from game.storage.grids.lines import split_lines

ANSWER_WORDS = ("output", "explanation", "answer", "notice that", "given the above")
_LABEL_END = r"(?: [0-9]+)?[ *]*+(?::[ *]*+|$)"
_STATED = r"given the above\b.{0,60}\breturns? [0-9]"
ANSWER = re.compile(
    rf"[\n\]][ *#]*+(?:(?:sample |expected )?(?:{'|'.join(ANSWER_WORDS)}){_LABEL_END}|{_STATED})",
    re.I | re.M,
)
FLAT_LIST = re.compile(r"[=(]\s{0,9}[\[{]\s*+(?:[01][,\s]++){3,}+[01]?\s*+[]}]")
QUESTION = re.compile(r"\n[ *#]*+(?:sample )?(?:input|example)\b", re.I)
PLAIN_ROWS = re.compile(r"(?:\n *+[01#.xlw][01#.xlw ,]++(?=\n|\Z)){2}", re.I)
GRID_END = re.compile(r"""[]})01#.,;"'`]\Z|\b[xlw]+\Z""", re.I)


def level_in(text: str, context: Context) -> Level:
    text = _without_answers(text, context.notes)
    if array := arrays.find(text, context):
        if PLAIN_ROWS.search(array.rest):
            raise BadInput("it holds two grids, an array and plain rows: give one at a time")
        return Level(grid_of(array.rows, context))
    if FLAT_LIST.search(text) and not PLAIN_ROWS.search(FLAT_LIST.sub("", f"\n{text}")):
        raise BadInput("the array is one flat list: put brackets around each row")
    title, found = rows.find(split_lines(text, context), context)
    return Level(grid_of(found, context), title)


def _without_answers(text: str, notes: list[str]) -> str:
    """A problem page's Output and Explanation are full of digits and brackets, but are no grid."""
    lowered = text.lower()
    answer = ANSWER.search(text) if any(word in lowered for word in ANSWER_WORDS) else None
    if answer and GRID_END.search(text[: answer.start() + 1].rstrip()[-2000:]):
        line = text.count("\n", 0, answer.end()) + 1
        notes.append(f"ignored the example's output, from line {line}")
        again = QUESTION.search(text, answer.end())
        text = text[: answer.start() + 1] + (text[again.start() :] if again else "")
    return text
