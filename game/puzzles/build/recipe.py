"""A key that has been put together from parts, and what it writes for an island.

A fill of the island is a series of events: finding a cell, a blocked look, and leaving a cell. The
parts say which of those are written down, and how the writing is then kept.
"""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.core.grid import Cell, Cells, moved
from game.core.mistakes import BACK_MARK
from game.core.rules import AS_IT_LIES, SIDES, Pose, Rules
from game.core.search import Algorithm
from game.core.shapes import box_of, posed
from game.puzzles.build.parts import WRITTEN, Parts

START = "S"  # written as the move that leads to an island's first cell
DOT = "•"  # written alike for every cell
LEAVE = BACK_MARK  # the mark for leaving a cell
BLOCKED = "#"  # the mark for looking at water, or at a cell already seen

# For each part that keeps the least of several keys, the poses that it tries.
POSES_TRIED = {
    "least-mirror": Rules(reflections=True).poses(),
    "least-turn": Rules(rotations=True).poses(),
    "least-pose": Rules(rotations=True, reflections=True).poses(),
}


class Find(NamedTuple):
    """All that a fill knows as it finds a cell."""

    cell: Cell
    start: Cell  # the island's first cell
    move: str  # the letter of the step that led here
    depth: int  # the steps from the start, by the way that the fill came


# For each part that is written on finding a cell, what it writes.
VALUES: dict[str, Callable[[Find], object]] = {
    "row": lambda find: find.cell[0],
    "column": lambda find: find.cell[1],
    "row-offset": lambda find: find.cell[0] - find.start[0],
    "column-offset": lambda find: find.cell[1] - find.start[1],
    "move": lambda find: find.move,
    "depth": lambda find: find.depth,
    "symbol": lambda _: DOT,
}


def events_of(cells: Cells, algorithm: Algorithm) -> Iterator[Find | str]:
    """Yield what a fill of an island does: a `Find` for each cell, and `BLOCKED` and `LEAVE`.

    This is the fill of `core/search.py`, cut down to what a key can note, because the adversary
    runs it very often.
    """
    start = min(cells)
    unseen = set(cells) - {start}
    first = Find(start, start, START, depth=0)
    waiting = deque([(first, iter(SIDES.items()))])  # each cell, with the ways it has yet to try
    active_end = -1 if algorithm == "dfs" else 0  # the top of a stack, or the front of a queue
    yield first
    while waiting:
        here, untried = waiting[active_end]
        for move, (down, right) in untried:
            cell = (here.cell[0] + down, here.cell[1] + right)
            if cell in unseen:
                unseen.remove(cell)
                find = Find(cell, start, move, here.depth + 1)
                yield find
                waiting.append((find, iter(SIDES.items())))
                break
            yield BLOCKED
        else:
            del waiting[active_end]
            yield LEAVE


@dataclass(frozen=True)
class Recipe:
    """A shape key that the player has built: a search, and the parts chosen for it."""

    algorithm: Algorithm
    parts: Parts

    @cached_property
    def _values(self) -> list[Callable[[Find], object]]:
        """The functions that give each value written for a cell, in the order written."""
        return [VALUES[name] for name in WRITTEN.labels if name in self.parts]

    @cached_property
    def marks(self) -> set[str]:
        """The marks that this key writes, out of `LEAVE` and `BLOCKED`."""
        return {
            mark
            for name, mark in (("leave-mark", LEAVE), ("blocked-mark", BLOCKED))
            if name in self.parts
        }

    @property
    def joint(self) -> str:
        """What goes between the key's entries: nothing if it is one text, or else a space."""
        return "" if "text" in self.parts else " "

    @property
    def depends_on_position(self) -> bool:
        """Whether the key writes a row or column of the board, and so depends on where land is."""
        return not self.parts.isdisjoint(("row", "column"))

    def entry(self, find: Find) -> str:
        """Return what the key writes on finding one cell, such as "R" or "(0,1)"."""
        values = [str(value(find)) for value in self._values]
        if "text" in self.parts:
            comma = "," if "comma" in self.parts else ""
            semicolon = ";" if "semicolon" in self.parts else ""
            return comma.join(values) + semicolon
        return f"({','.join(values)})" if len(values) > 1 else "".join(values)

    def written(self, cells: Cells) -> list[str]:
        """Return each entry and mark that the key writes for an island as it lies, in order."""
        written = []
        for event in events_of(cells, self.algorithm):
            if isinstance(event, str):
                if event in self.marks:
                    written.append(event)
            elif self._values:
                written.append(self.entry(event))
        return written

    def kept(self, written: list[str]) -> list[str]:
        """Return what the key keeps of the entries `written`: their count, their set or all."""
        if "count" in self.parts:
            return [str(len(written))]
        return sorted(set(written)) if "set" in self.parts else written

    def in_each_pose(self, cells: Cells) -> list[Cells]:
        """Return an island in each pose that the key tries, all with the same first cell."""
        poses = next((POSES_TRIED[name] for name in self.parts & POSES_TRIED.keys()), (AS_IT_LIES,))
        if "laid-flat" in self.parts:
            height, width = box_of(cells)
            if height > width:
                poses = (Pose(turns=1),)
        return [
            cells if pose == AS_IT_LIES else moved(posed(cells, pose), min(cells)) for pose in poses
        ]

    def laid(self, cells: Cells) -> Cells:
        """Return an island in the pose whose key is kept: the least key of the poses tried."""
        candidates = self.in_each_pose(cells)
        return min(candidates, key=self.key_as_it_lies) if len(candidates) > 1 else candidates[0]

    def key_as_it_lies(self, cells: Cells) -> str:
        """Return an island's key as text, without trying any other pose."""
        return self.joint.join(self.kept(self.written(cells)))

    def key(self, cells: Cells) -> str:
        """Return an island's finished key, as text.

        No entry holds a space, so two lists are equal exactly when their texts are.
        """
        return min(map(self.key_as_it_lies, self.in_each_pose(cells)))
