"""The whole algorithm: flood fill each island, then group the islands by a key."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from game.core.grid import Cell, Cells, Grid
from game.core.rules import SLIDE_ONLY, Rules
from game.core.shapes import canonical


@dataclass(frozen=True)
class Solution:
    """A grid's islands in reading order, each with the number of its family of twins."""

    islands: tuple[Cells, ...]
    family_of: tuple[int, ...]

    @cached_property
    def families(self) -> list[list[int]]:
        """For each family, the numbers of its islands."""
        members: dict[int, list[int]] = {}
        for island, family in enumerate(self.family_of):
            members.setdefault(family, []).append(island)
        return list(members.values())

    @cached_property
    def island_at(self) -> dict[Cell, int]:
        """For each land cell, the number of its island."""
        return {cell: number for number, island in enumerate(self.islands) for cell in island}

    @cached_property
    def first_cells(self) -> list[Cell]:
        """For each island, where the scan meets it."""
        return [min(island) for island in self.islands]

    @property
    def distinct(self) -> int:
        """The number of different shapes, which is the puzzle's answer."""
        return len(self.families)


NO_ISLANDS = Solution((), ())


def solve(grid: Grid, rules: Rules = SLIDE_ONLY) -> Solution:
    """Find every island and say which ones match."""
    islands = find_islands(grid, rules)
    return group(islands, (canonical(island, rules) for island in islands))


def find_islands(grid: Grid, rules: Rules = SLIDE_ONLY) -> list[Cells]:
    """Scan row by row, and flood fill from each land cell that no fill has reached."""
    directions = rules.directions()
    land = grid.land()
    unseen = set(land)
    islands = []
    for start in land:
        if start in unseen:
            unseen.remove(start)
            island = [start]
            for r, c in island:  # the list grows as we walk it, so it is its own queue
                for dr, dc in directions:
                    if (neighbour := (r + dr, c + dc)) in unseen:
                        unseen.remove(neighbour)
                        island.append(neighbour)
            islands.append(frozenset(island))
    return islands


def group(islands: Sequence[Cells], keys: Iterable[Hashable]) -> Solution:
    """Return the islands in families, where equal keys mean one family.

    Families are numbered in the order that they first appear.
    """
    numbers: dict[Hashable, int] = {}
    family_of = tuple(numbers.setdefault(key, len(numbers)) for key in keys)
    return Solution(tuple(islands), family_of)
