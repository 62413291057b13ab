"""A hint. A round has several: each says a little more about this very board."""

from dataclasses import dataclass

from game.core.grid import Cells


@dataclass(frozen=True)
class Hint:
    text: str
    pair: tuple[int, int] | None = None  # islands to point out
    overlaid: bool = False
    cells: Cells = frozenset()  # cells to point out
    is_answer: bool = False  # it leaves nothing to find
