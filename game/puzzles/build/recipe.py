"""A key that has been put together, and what it writes for an island."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from game.core.grid import Cell, Cells, moved
from game.core.rules import AS_IT_LIES, SIDES, Pose, Rules
from game.core.search import Algorithm
from game.core.shapes import box_of, posed
from game.puzzles.build.parts import WRITTEN, Parts

START, DOT, LEAVE, BLOCKED = "S", "•", "B", "#"
POSES_TRIED = {
    "least-mirror": Rules(reflections=True).poses(),
    "least-turn": Rules(rotations=True).poses(),
    "least-pose": Rules(rotations=True, reflections=True).poses(),
}


class Find(NamedTuple):
    """All that a fill knows as it finds a cell."""

    cell: Cell
    start: Cell
    move: str
    depth: int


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
    """The fill of `search.py`, with only what a key can note. The adversary runs it very often."""
    start = min(cells)
    first, unseen = Find(start, start, START, 0), set(cells) - {start}
    waiting = deque([(first, iter(SIDES.items()))])
    turn = -1 if algorithm == "dfs" else 0  # the top of a stack, or the front of a queue
    yield first
    while waiting:
        here, untried = waiting[turn]
        for move, (down, right) in untried:
            if (cell := (here.cell[0] + down, here.cell[1] + right)) in unseen:
                unseen.remove(cell)
                yield (find := Find(cell, start, move, here.depth + 1))
                waiting.append((find, iter(SIDES.items())))
                break
            yield BLOCKED
        else:
            del waiting[turn]
            yield LEAVE


@dataclass(frozen=True)
class Recipe:
    algorithm: Algorithm
    parts: Parts

    @cached_property
    def _values(self) -> list[Callable[[Find], object]]:
        return [VALUES[name] for name in WRITTEN.labels if name in self.parts]

    @cached_property
    def marks(self) -> set[str]:
        return {
            mark
            for name, mark in (("leave-mark", LEAVE), ("blocked-mark", BLOCKED))
            if name in self.parts
        }

    @property
    def joint(self) -> str:
        return "" if "text" in self.parts else " "

    @property
    def knows_its_place(self) -> bool:
        return not self.parts.isdisjoint(("row", "column"))

    def entry(self, find: Find) -> str:
        values = [str(value(find)) for value in self._values]
        if "text" in self.parts:
            return ("," * ("comma" in self.parts)).join(values) + ";" * ("semicolon" in self.parts)
        return f"({','.join(values)})" if len(values) > 1 else "".join(values)

    def written(self, cells: Cells) -> list[str]:
        """Each entry and mark, in order."""
        return [
            event if isinstance(event, str) else self.entry(event)
            for event in events_of(cells, self.algorithm)
            if (event in self.marks if isinstance(event, str) else self._values)
        ]

    def kept(self, written: list[str]) -> list[str]:
        if "count" in self.parts:
            return [str(len(written))]
        return sorted(set(written)) if "set" in self.parts else written

    def layings(self, cells: Cells) -> list[Cells]:
        """The island in each pose that the key tries. Its first cell stays where it is."""
        poses = next((POSES_TRIED[name] for name in self.parts & POSES_TRIED.keys()), (AS_IT_LIES,))
        if "laid-flat" in self.parts and (box := box_of(cells))[0] > box[1]:
            poses = (Pose(turns=1),)
        return [
            cells if pose == AS_IT_LIES else moved(posed(cells, pose), min(cells)) for pose in poses
        ]

    def laid(self, cells: Cells) -> Cells:
        """The one of those whose key is kept."""
        layings = self.layings(cells)
        return min(layings, key=self.key_as_it_lies) if len(layings) > 1 else layings[0]

    def key_as_it_lies(self, cells: Cells) -> str:
        return self.joint.join(self.kept(self.written(cells)))

    def key(self, cells: Cells) -> str:
        """No entry holds a space, so two lists are equal exactly when these texts are."""
        return min(map(self.key_as_it_lies, self.layings(cells)))
