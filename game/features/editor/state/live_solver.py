"""The solver again, for a board that changes a little at a time."""

from collections.abc import Hashable

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps, at_once
from game.core.pictures import standard_shape
from game.core.rules import SLIDE_ONLY, Directions, Rules
from game.core.shapes import Shape
from game.core.solver import NO_ISLANDS, Solution, group
from game.core.stepwise import CELLS_A_STEP, group_in_steps, islands_in_steps, with_tables

MOST_FLIPS = 24  # with more, filling the whole board again is quicker
MOST_RENUMBERED = 60  # islands; in a crowd nobody reads the letters in order


class LiveSolver:
    """Looks again only at the islands that a change has touched."""

    def __init__(self) -> None:
        self._grid, self._rules, self._steady = Grid.blank(1, 1), SLIDE_ONLY, False
        self._first_cells: dict[Cells, Cell] = {}
        self._keys: dict[Cells, Shape] = {}
        self.latest = NO_ISLANDS

    def known(self, grid: Grid, rules: Rules) -> Solution | None:
        """The latest solution, if it is of this board."""
        return self.latest if (grid, rules) == (self._grid, self._rules) else None

    def solve(self, grid: Grid, rules: Rules, *, steady: bool = False) -> Steps[Solution]:
        """As `solver.solve`. While `steady`, families keep their numbers, and so their colours.

        Nothing is remembered until the last step, so it can be dropped for a newer board.
        """
        steady = steady or len(self._first_cells) > MOST_RENUMBERED
        if (grid, rules) == (self._grid, self._rules) and (steady or not self._steady):
            return self.latest
        found = yield from self._islands_of(grid, rules)
        first_cells = {each: self._first_cells.get(each) or min(each) for each in found}
        known, keys = self._keys if rules == self._rules else {}, {}

        def key(island: Cells) -> Steps[Hashable]:
            keys[island] = known.get(island) or standard_shape(island, rules)
            return at_once(keys[island])

        islands = sorted(first_cells, key=first_cells.__getitem__)
        solution = yield from group_in_steps(islands, key, key_tells_area=True)
        if steady:
            solution = yield from with_tables(_numbered_like(self.latest, solution))
        self._grid, self._rules, self._steady = grid, rules, steady
        self._first_cells, self._keys, self.latest = first_cells, keys, solution
        return solution

    def _islands_of(self, grid: Grid, rules: Rules) -> Steps[list[Cells]]:
        old = self._grid
        is_alike = (old.height, old.width, self._rules) == (grid.height, grid.width, rules)
        if not is_alike or len(changed := _differences(old, grid)) > MOST_FLIPS:
            return (yield from islands_in_steps(grid, rules))
        islands, steps = list(self._first_cells), rules.directions()
        for cell in changed:
            islands = yield from _flipped(islands, cell, steps, raised=grid.is_land(cell))
        return islands


def _differences(old: Grid, new: Grid) -> list[Cell]:
    return [
        (r, c)
        for r, (before, after) in enumerate(zip(old.rows, new.rows, strict=True))
        if before != after
        for c in range(new.width)
        if before[c] != after[c]
    ]


def _flipped(
    islands: list[Cells], cell: Cell, steps: Directions, *, raised: bool
) -> Steps[list[Cells]]:
    """Raising a cell joins the islands beside it. Sinking one may cut its island apart."""
    beside = {(cell[0] + dr, cell[1] + dc) for dr, dc in steps}
    near = beside | {cell}
    touched = [island for island in islands if not island.isdisjoint(near)]
    others = [island for island in islands if island not in touched]
    land = frozenset().union(*touched) ^ {cell}
    if len(islands) + len(land) > CELLS_A_STEP:
        yield 0
    return others + ([land] if raised else (yield from _parts(land, beside & land, steps)))


def _parts(land: Cells, shores: set[Cell], steps: Directions) -> Steps[list[Cells]]:
    """What is left of a cut island. A fill stops once it has met every shore of the cut."""
    parts = []
    while len(shores) > 1:
        queue = [shores.pop()]
        reached = set(queue)
        for number, (r, c) in enumerate(queue, 1):
            if number % CELLS_A_STEP == 0:
                yield 0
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
