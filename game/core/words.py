"""Small pieces of English that many messages share."""

import re
from collections.abc import Sequence

from game.core.grid import Cell

WAYS = {
    (0, 1): "right",
    (1, 0): "down",
    (0, -1): "left",
    (-1, 0): "up",
    (1, 1): "down-right",
    (1, -1): "down-left",
    (-1, -1): "up-left",
    (-1, 1): "up-right",
}


ARROWS = dict(zip(WAYS, "→↓←↑↘↙↖↗", strict=True))
SEARCHES = {"dfs": "depth-first search", "bfs": "breadth-first search"}
# What holds the cells that a search is not done with.
STACK_OR_QUEUE = {"dfs": "stack", "bfs": "queue"}


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return a number with its noun, such as "1 island" or "1,200 islands".

    `plural` is for a noun that does not just add an s.
    """
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def ordinal(number: int) -> str:
    """Return a number as a place in an order, such as "1st", "12th" or "23rd"."""
    endings = {} if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}
    return f"{number}{endings.get(number % 10, 'th')}"


def first_few(names: Sequence[str], most: int) -> str:
    """Return at most `most` names and a count of the rest, such as "a, b, and 3 more"."""
    shown = list(names[:most])
    if more := names[most:]:
        shown.append(f"and {len(more):,} more")
    return ", ".join(shown)


def numbers_padded(text: str) -> str:
    """Return a text with zeros before each number in it, so that 2 sorts before 10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), text)


def pair(cell: Cell) -> str:
    """Return a cell or an offset as it is written on screen: "(3,4)"."""
    return f"({cell[0]},{cell[1]})"


def bare_pair(cell: Cell) -> str:
    """Return a cell or an offset without brackets, for where there is little room: "3,4"."""
    return f"{cell[0]},{cell[1]}"
