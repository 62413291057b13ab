"""The values in which a kind reports to `islands check`, the editor and the exports."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from game.core.grid import Cell, Cells, Grid
from game.core.level import Task
from game.core.solver import Solution

Tone = Literal["good", "bad", "unsure"]  # what sort of news a review's status is
OFFSETS_TO_A_LINE = 5  # how many fit on one line of a worksheet, in a student's handwriting


class Finding(NamedTuple):
    """One line that `islands check` prints about a level. An error makes the check fail."""

    message: str
    is_error: bool = False


@dataclass(frozen=True)
class Review:
    """What the author of a level should know about its task."""

    task: Task  # the level's task, with any false claim, such as a wrong par, put right
    remarks: tuple[str, ...] = ()  # sentences to show as the level leaves the editor
    fault: str = ""  # why the level is no puzzle as it stands, or ""
    status: str = ""  # a few words that the editor keeps in sight
    tone: Tone = "unsure"
    flips: Cells = frozenset()  # cells to mark on the board: a solution, or else the fault


@dataclass(frozen=True)
class Answer:
    """A solved board, and how to mark and caption it in an exported picture."""

    grid: Grid
    lead: str = ""  # words to go before the count of shapes, such as "After 2 flips: "
    flips: Cells = frozenset()  # where `grid` differs from the level's board
    caption: str = ""  # words to replace the count of shapes, where that is not the point
    found: tuple[Cell, ...] = ()  # cells to number, in order
    unnumbered: Cells = frozenset()  # those of `found` that bear a mark of the task instead


class Line(NamedTuple):
    """A paragraph of a worksheet, and the style that it is printed in."""

    text: str
    style: Literal["body", "task", "code", "code to write in"] = "body"


@dataclass(frozen=True)
class Printed:
    """A question on a worksheet, or its answer in the answer key."""

    lines: tuple[Line, ...]
    grid: Grid | None
    boxes: tuple[tuple[str, str], ...] = ()  # each answer box's label, and what is written in it
    solution: Solution | None = None  # if given, each island bears its family's letter
    flips: Cells = frozenset()  # cells to mark as raised or sunk
    numbered: bool = False  # whether the rows and columns are numbered
    drawn_on: bool = False  # whether students draw on the board, so cells need room for a pencil
    labels: Mapping[Cell, str] = field(default_factory=dict)  # text to print in cells
    ringed: Cells = frozenset()  # cells to draw a ring round
    ruled_lines: int = 0  # how many ruled lines there are to write on
    clouds: Cells = frozenset()  # cells under a cloud, which is see-through if there is a solution

    def in_digits(self, grid: Grid) -> "Printed":
        """Return a copy that shows `grid` as 0s and 1s, with no coastline."""
        digits = {(r, c): grid.rows[r][c] for r, c in grid.cells()}
        return replace(self, grid=Grid.blank(grid.height, grid.width), labels=digits)
