"""The solver again, for a board that changes a little at a time."""

from collections import Counter
from collections.abc import Hashable

from game.core.grid import Cell, Cells, Grid
from game.core.rules import SLIDE_ONLY, Rules
from game.core.shapes import Shape, canonical
from game.core.solver import Solution, find_islands, group
from game.play.reshaping import halo


class LiveSolver:
    """Fills again only the islands that a change has touched, and remembers the others' keys."""

    def __init__(self) -> None:
        self._grid, self._rules, self._steady = Grid.blank(1, 1), SLIDE_ONLY, False
        self._first_cells: dict[Cells, Cell] = {}
        self._keys: dict[Cells, Shape] = {}
        self._solution = Solution((), ())

    def solve(self, grid: Grid, rules: Rules, *, steady: bool = False) -> Solution:
        """As `solver.solve`. While `steady`, families keep their numbers, and so their colours."""
        is_same = (grid, rules) == (self._grid, self._rules)
        if is_same and (steady or not self._steady):
            return self._solution
        if not is_same:
            self._update_islands(grid, rules)
        islands = sorted(self._first_cells, key=self._first_cells.__getitem__)
        sizes = Counter(map(len, islands))
        # An island with a size of its own has no twin, and the largest are the dearest to key.
        keys: list[Hashable] = [
            self._key(island) if sizes[len(island)] > 1 else len(island) for island in islands
        ]
        solution = group(islands, keys)
        self._solution = _numbered_like(self._solution, solution) if steady else solution
        self._steady = steady
        return self._solution

    def _update_islands(self, grid: Grid, rules: Rules) -> None:
        old, unfilled = self._grid, grid
        if (old.height, old.width, self._rules) != (grid.height, grid.width, rules):
            self._first_cells, self._keys = {}, {}
        else:
            land = set(changed := _differences(old, grid))
            near = halo(changed)
            for island in [each for each in self._first_cells if not each.isdisjoint(near)]:
                land ^= island
                del self._first_cells[island]
                self._keys.pop(island, None)
            unfilled = Grid.blank(grid.height, grid.width).painted(land, land=True)
        self._first_cells |= {island: min(island) for island in find_islands(unfilled, rules)}
        self._grid, self._rules = grid, rules

    def _key(self, island: Cells) -> Shape:
        if island not in self._keys:
            self._keys[island] = canonical(island, self._rules)
        return self._keys[island]


def _differences(old: Grid, new: Grid) -> Cells:
    return frozenset(
        (r, c)
        for r, (before, after) in enumerate(zip(old.rows, new.rows, strict=True))
        if before != after
        for c in range(new.width)
        if before[c] != after[c]
    )


def _numbered_like(old: Solution, new: Solution) -> Solution:
    """The new solution, reordered so that islands stay in their old families where they can."""
    old_family = dict(zip(old.islands, old.family_of, strict=True))
    kept: dict[int, int] = {}  # from an old number to the new family that takes it
    for family, members in enumerate(new.families):
        numbers = (old_family.get(new.islands[island], new.distinct) for island in members)
        if (number := next((n for n in numbers if n < new.distinct), None)) is not None:
            kept.setdefault(number, family)
    others = iter(sorted(set(range(new.distinct)) - set(kept.values())))
    order = [kept[n] if n in kept else next(others) for n in range(new.distinct)]
    islands = [island for family in order for island in new.families[family]]
    return group([new.islands[n] for n in islands], (new.family_of[n] for n in islands))
