"""The three switches that decide what joins and what matches."""

from dataclasses import dataclass
from typing import NamedTuple

from game.core.grid import Cell

Directions = tuple[Cell, ...]

SIDES = {"R": (0, 1), "D": (1, 0), "L": (0, -1), "U": (-1, 0)}
CORNERS = {"DR": (1, 1), "DL": (1, -1), "UL": (-1, -1), "UR": (-1, 1)}
USUAL_ORDER = "RDLU"


class Pose(NamedTuple):
    """One of the eight ways to lay a shape: mirrored left to right or not, then turned."""

    turns: int = 0  # quarter turns clockwise
    mirrored: bool = False

    def apply(self, cell: Cell) -> Cell:
        """Return where a cell ends up when it is mirrored and turned about (0, 0)."""
        r, c = cell
        if self.mirrored:
            c = -c
        for _ in range(self.turns):
            r, c = c, -r
        return r, c


AS_IT_LIES = Pose()


@dataclass(frozen=True)
class Rules:
    """The rules of a level.

    With every switch off, land joins only along edges, and two shapes match only if one slides onto
    the other.
    """

    rotations: bool = False
    reflections: bool = False
    diagonals: bool = False

    def directions(self, order: str = USUAL_ORDER) -> Directions:
        """Return the steps to a cell's neighbours, in the order that a search tries them."""
        sides = tuple(SIDES[letter] for letter in order)
        return sides + tuple(CORNERS.values()) if self.diagonals else sides

    def poses(self) -> tuple[Pose, ...]:
        """Return every way that a shape may be laid on another, simplest first."""
        # Mirroring both ways makes a half turn, so reflections bring that turn with them.
        turns = (0, 1, 3, 2) if self.rotations else (0, 2) if self.reflections else (0,)
        mirrors = (False, True) if self.reflections else (False,)
        return tuple(Pose(turn, mirror) for turn in turns for mirror in mirrors)

    @property
    def matching(self) -> str:
        """A sentence that tells a player which shapes count as the same."""
        return {
            (False, False): "Slide only: no turning, no mirroring.",
            (True, False): "Turned shapes match. No mirroring.",
            (False, True): "Mirror images and half turns match.",
            (True, True): "Turned and mirrored shapes match.",
        }[self.rotations, self.reflections]

    @property
    def joining(self) -> str:
        """A sentence that tells a player whether land joins at corners."""
        return "Corners join land." if self.diagonals else "Corners do not join."

    def describe(self) -> str:
        """Return all the rules as one line for a player."""
        return f"{self.matching} {self.joining}"


SLIDE_ONLY = Rules()
