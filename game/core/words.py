"""Small pieces of English that many messages share."""

import re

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
HOLDERS = {"dfs": "stack", "bfs": "queue"}  # of the cells that a search has not finished with


def counted(number: int, noun: str, plural: str = "") -> str:
    """Such as "1 island" or "1,200 islands"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def numbers_padded(text: str) -> str:
    """For sorting, so that 2 comes before 10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), text)


def pair(cell: Cell) -> str:
    """A cell or an offset as it is written on screen: "(3,4)"."""
    return f"({cell[0]},{cell[1]})"


def bare_pair(cell: Cell) -> str:
    """The same where there is little room, as on a cell: "3,4"."""
    return f"{cell[0]},{cell[1]}"
