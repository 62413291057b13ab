"""What a kind tells `islands check`, the editor and the exports."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from game.core.grid import Cell, Cells, Grid
from game.core.level import Task
from game.core.solver import Solution

Tone = Literal["good", "bad", "unsure"]
OFFSETS_TO_A_LINE = 5  # in a student's handwriting


class Finding(NamedTuple):
    message: str
    is_error: bool = False


@dataclass(frozen=True)
class Review:
    """What the author of a level should know about its task."""

    task: Task  # with only true claims
    remarks: tuple[str, ...] = ()  # said as the level leaves the editor
    fault: str = ""  # why it is no puzzle as it stands
    status: str = ""  # a few words, always in sight
    tone: Tone = "unsure"
    flips: Cells = frozenset()  # one solution, to mark on the board


@dataclass(frozen=True)
class Answer:
    grid: Grid
    lead: str = ""  # goes before the count, such as "After 2 flips: "
    flips: Cells = frozenset()
    caption: str = ""  # in place of the count, where that is not the point
    found: tuple[Cell, ...] = ()  # cells to number, in order
    unnumbered: Cells = frozenset()  # those of `found` that bear a mark of the task instead


class Line(NamedTuple):
    text: str
    style: Literal["body", "task", "code"] = "body"


@dataclass(frozen=True)
class Printed:
    """A question or an answer, for paper."""

    lines: tuple[Line, ...]
    grid: Grid | None
    boxes: tuple[tuple[str, str], ...] = ()  # each one's label, and what is written in it
    solution: Solution | None = None  # to letter the islands by
    flips: Cells = frozenset()
    numbered: bool = False  # rows and columns
    drawn_on: bool = False  # so its cells need room for a pencil
    labels: Mapping[Cell, str] = field(default_factory=dict)
    ringed: Cells = frozenset()
    rules: int = 0  # lines to write on

    def in_digits(self, grid: Grid) -> "Printed":
        """With the board as 0s and 1s, and no coastline."""
        digits = {(r, c): grid.rows[r][c] for r, c in grid.cells()}
        return replace(self, grid=Grid.blank(grid.height, grid.width), labels=digits)
