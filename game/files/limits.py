"""How much the reader will take on. Each check is cheap, and runs before the work it guards."""

import re
from itertools import accumulate

from game.core.errors import BadInput

MAX_BYTES = 16 * 1024 * 1024
MAX_DEPTH = 32
MAX_BRACKETS = 250_000
MAX_LINES = 20_000  # of a text that is not a level
MAX_SOLVE_SIDE = 1000  # of a grid that is only counted

OPENERS, CLOSERS = "[{(", "]})"
BRACKET = re.compile(r"[][{}()]")


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise BadInput(f"it is larger than the limit of {MAX_BYTES >> 20} MB")


def check_text_size(text: str) -> None:
    check_size(len(text))
    check_size(len(text.encode(errors="replace")))


def check_brackets(text: str) -> None:
    for kind, brackets in (("opening", OPENERS), ("closing", CLOSERS)):
        if sum(map(text.count, brackets)) > MAX_BRACKETS:
            raise BadInput(f"it has more than the limit of {MAX_BRACKETS:,} {kind} brackets")
    steps = (1 if bracket in OPENERS else -1 for bracket in BRACKET.findall(text))
    depths = accumulate(steps, lambda depth, step: max(0, depth + step), initial=0)
    if any(depth > MAX_DEPTH for depth in depths):
        raise BadInput(f"its brackets nest deeper than the limit of {MAX_DEPTH} levels")


def check_sides(height: int, width: int, max_side: int) -> None:
    if max(height, width) > max_side:
        lines = "rows" if height > max_side else "columns"
        raise BadInput(
            f"the grid has more than {max_side} {lines}; the limit is {max_side} by {max_side}"
        )
