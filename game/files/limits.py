"""The limits on what the reader accepts.

Each check is cheap, and runs before the work that it guards.
"""

import re

from game.core.errors import BadInput

MAX_BYTES = 16 * 1024 * 1024  # in one file or paste
MAX_DEPTH = 32  # brackets inside one another
MAX_BRACKETS = 250_000  # opening brackets in one text, and likewise closing ones
MAX_LINES = 20_000  # in a text that is searched for grids
MAX_SOLVE_SIDE = 1000  # rows or columns in a grid that is only counted, and not played

OPENERS = "[{("
CLOSERS = "]})"
BRACKET = re.compile(r"[][{}()]")


def check_size(size: int) -> None:
    """Raise BadInput if `size`, in bytes, is more than a file may hold."""
    if size > MAX_BYTES:
        raise BadInput(f"it is larger than the limit of {MAX_BYTES >> 20} MB")


def check_text_size(text: str) -> None:
    """Raise BadInput if the text, saved as UTF-8, would be more than a file may hold."""
    check_size(len(text))  # first, so that a huge text is never encoded
    check_size(len(text.encode(errors="replace")))


def check_brackets(text: str) -> None:
    """Raise BadInput if the text has too many brackets, or nests them too deeply."""
    for kind, brackets in (("opening", OPENERS), ("closing", CLOSERS)):
        if sum(map(text.count, brackets)) > MAX_BRACKETS:
            raise BadInput(f"it has more than the limit of {MAX_BRACKETS:,} {kind} brackets")
    depth = 0
    for bracket in BRACKET.findall(text):
        if bracket in OPENERS:
            depth += 1
            if depth > MAX_DEPTH:
                raise BadInput(f"its brackets nest deeper than the limit of {MAX_DEPTH} levels")
        elif depth:
            depth -= 1


def check_sides(height: int, width: int, max_side: int) -> None:
    """Raise BadInput if a grid has more than `max_side` rows or columns."""
    if max(height, width) > max_side:
        lines = "rows" if height > max_side else "columns"
        raise BadInput(
            f"the grid has more than {max_side} {lines}; the limit is {max_side} by {max_side}"
        )
