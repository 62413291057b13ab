"""The solver again, for a board that changes a little at a time."""

from collections import Counter
from collections.abc import Hashable

from game.core.grid import Cell, Cells, Grid
from game.core.rules import SLIDE_ONLY, Directions, Rules
from game.core.shapes import Shape, canonical
from game.core.solver import Solution, find_islands, group

MOST_FLIPS = 24  # with more, filling the whole board again is quicker
MOST_RENUMBERED = 60  # islands; in a crowd nobody reads the letters in order


class LiveSolver:
    """Looks again only at the islands that a change has touched."""

    def __init__(self) -> None:
        self._grid, self._rules, self._steady = Grid.blank(1, 1), SLIDE_ONLY, False
        self._first_cells: dict[Cells, Cell] = {}
        self._keys: dict[Cells, Shape] = {}
        self.latest = Solution((), ())

    def solve(self, grid: Grid, rules: Rules, *, steady: bool = False) -> Solution:
        """As `solver.solve`. While `steady`, families keep their numbers, and so their colours."""
        steady = steady or len(self._first_cells) > MOST_RENUMBERED
        is_same = (grid, rules) == (self._grid, self._rules)
        if is_same and (steady or not self._steady):
            return self.latest
        if not is_same:
            self._update_islands(grid, rules)
        islands = sorted(self._first_cells, key=self._first_cells.__getitem__)
        sizes = Counter(map(len, islands))
        # An island with a size of its own has no twin, and the largest are the dearest to key.
        keys: list[Hashable] = [
            self._key(island) if sizes[len(island)] > 1 else len(island) for island in islands
        ]
        solution = group(islands, keys)
        self.latest = _numbered_like(self.latest, solution) if steady else solution
        self._steady = steady
        return self.latest

    def _update_islands(self, grid: Grid, rules: Rules) -> None:
        old = self._grid
        is_alike = (old.height, old.width, self._rules) == (grid.height, grid.width, rules)
        if is_alike and len(changed := _differences(old, grid)) <= MOST_FLIPS:
            islands = list(self._first_cells)
            for cell in changed:
                islands = _flipped(islands, cell, rules.directions(), raised=grid.is_land(cell))
        else:
            islands = find_islands(grid, rules)
        self._first_cells = {each: self._first_cells.get(each) or min(each) for each in islands}
        self._keys = {each: self._keys[each] for each in islands if is_alike and each in self._keys}
        self._grid, self._rules = grid, rules

    def _key(self, island: Cells) -> Shape:
        if island not in self._keys:
            self._keys[island] = canonical(island, self._rules)
        return self._keys[island]


def _differences(old: Grid, new: Grid) -> list[Cell]:
    return [
        (r, c)
        for r, (before, after) in enumerate(zip(old.rows, new.rows, strict=True))
        if before != after
        for c in range(new.width)
        if before[c] != after[c]
    ]


def _flipped(islands: list[Cells], cell: Cell, steps: Directions, *, raised: bool) -> list[Cells]:
    """Raising a cell joins the islands beside it. Sinking one may cut its island apart."""
    beside = {(cell[0] + dr, cell[1] + dc) for dr, dc in steps}
    near = beside | {cell}
    touched = [island for island in islands if not island.isdisjoint(near)]
    others = [island for island in islands if island not in touched]
    land = frozenset().union(*touched) ^ {cell}
    return others + ([land] if raised else _parts(land, beside & land, steps))


def _parts(land: Cells, shores: set[Cell], steps: Directions) -> list[Cells]:
    """What is left of a cut island. A fill stops once it has met every shore of the cut."""
    parts = []
    while len(shores) > 1:
        queue = [shores.pop()]
        reached = set(queue)
        for r, c in queue:
            for dr, dc in steps:
                if (neighbour := (r + dr, c + dc)) in land and neighbour not in reached:
                    reached.add(neighbour)
                    queue.append(neighbour)
                    shores.discard(neighbour)
            if not shores:
                break
        else:
            parts.append(frozenset(reached))
            land -= reached
    return [*parts, land] if land else parts


def _numbered_like(old: Solution, new: Solution) -> Solution:
    """The new solution, reordered so that islands stay in their old families where they can."""
    old_family = dict(zip(old.islands, old.family_of, strict=True))
    kept: dict[int, int] = {}  # from an old number to the new family that takes it
    for family, members in enumerate(new.families):
        numbers = (old_family.get(new.islands[island], new.distinct) for island in members)
        if (number := next((n for n in numbers if n < new.distinct), None)) is not None:
            kept.setdefault(number, family)
    # The largest choose first, so that an island keeps its colour when a chip comes off it.
    unnumbered = set(range(new.distinct)) - set(kept.values())
    others = iter(sorted(unnumbered, key=lambda family: -len(new.islands[new.families[family][0]])))
    order = [kept[n] if n in kept else next(others) for n in range(new.distinct)]
    islands = [island for family in order for island in new.families[family]]
    return group([new.islands[n] for n in islands], (new.family_of[n] for n in islands))
