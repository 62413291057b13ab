"""A solver for a board that changes a little at a time, as it does under the editor's brush."""

from collections.abc import Hashable

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps, at_once
from game.core.pictures import standard_shape
from game.core.rules import SLIDE_ONLY, Directions, Rules
from game.core.shapes import Shape
from game.core.solver import NO_ISLANDS, Solution, group
from game.core.stepwise import CELLS_A_STEP, group_in_steps, islands_in_steps, with_tables

MOST_CHANGED_CELLS = 24  # with more, filling the whole board again is quicker
MOST_ISLANDS_RENUMBERED = 60  # with more, nobody reads the families' letters in order


class LiveSolver:
    """A solver that remembers the last board, and looks again only at the islands that changed."""

    def __init__(self) -> None:
        self.latest = NO_ISLANDS
        # The rest describes the board that `latest` is the solution of.
        self._grid = Grid.blank(1, 1)
        self._rules = SLIDE_ONLY
        self._was_steady = False
        self._first_cells: dict[Cells, Cell] = {}  # for each island
        self._keys: dict[Cells, Shape] = {}  # for each island that needed one

    def known(self, grid: Grid, rules: Rules) -> Solution | None:
        """Return the latest solution if it is of this board and these rules, or else None."""
        return self.latest if (grid, rules) == (self._grid, self._rules) else None

    def solve(self, grid: Grid, rules: Rules, *, steady: bool = False) -> Steps[Solution]:
        """Return the board's islands, grouped into families of one shape.

        Families are numbered in reading order. If `steady` is true, or the board solved before this
        one had more than `MOST_ISLANDS_RENUMBERED` islands, they keep their last numbers where they
        can, and so their colours. Nothing is remembered until the last step, so the job can be
        dropped for a newer board.
        """
        steady = steady or len(self._first_cells) > MOST_ISLANDS_RENUMBERED
        needs_renumbering = self._was_steady and not steady
        if self.known(grid, rules) and not needs_renumbering:
            return self.latest
        found = yield from self._islands_of(grid, rules)
        first_cells = {island: self._first_cells.get(island) or min(island) for island in found}
        old_keys = self._keys if rules == self._rules else {}
        keys: dict[Cells, Shape] = {}

        def key_of(island: Cells) -> Steps[Hashable]:
            """Return an island's shape key, reusing its old one if it has one, and note it."""
            keys[island] = old_keys.get(island) or standard_shape(island, rules)
            return at_once(keys[island])

        islands = sorted(first_cells, key=first_cells.__getitem__)
        solution = yield from group_in_steps(islands, key_of, key_tells_area=True)
        if steady:
            solution = yield from with_tables(_numbered_like(self.latest, solution))
        self.latest = solution
        self._grid = grid
        self._rules = rules
        self._was_steady = steady
        self._first_cells = first_cells
        self._keys = keys
        return solution

    def _islands_of(self, grid: Grid, rules: Rules) -> Steps[list[Cells]]:
        """Return a board's islands, by updating the last board's if only a few cells differ."""
        old = self._grid
        is_alike = (old.height, old.width, self._rules) == (grid.height, grid.width, rules)
        if not is_alike or len(changed := _differences(old, grid)) > MOST_CHANGED_CELLS:
            return (yield from islands_in_steps(grid, rules))
        islands = list(self._first_cells)
        directions = rules.directions()
        for cell in changed:
            islands = yield from _after_flip(islands, cell, directions, raised=grid.is_land(cell))
        return islands


def _differences(old: Grid, new: Grid) -> list[Cell]:
    """Return the cells in which two boards of one size differ."""
    return [
        (r, c)
        for r, (before, after) in enumerate(zip(old.rows, new.rows, strict=True))
        if before != after
        for c in range(new.width)
        if before[c] != after[c]
    ]


def _after_flip(
    islands: list[Cells], cell: Cell, directions: Directions, *, raised: bool
) -> Steps[list[Cells]]:
    """Return the islands that there are once a cell has been `raised` to land, or else sunk.

    Raising a cell joins the islands beside it. Sinking one may cut its island apart.
    """
    neighbours = {(cell[0] + dr, cell[1] + dc) for dr, dc in directions}
    near = neighbours | {cell}
    touched = [island for island in islands if not island.isdisjoint(near)]
    untouched = [island for island in islands if island not in touched]
    land = frozenset().union(*touched) ^ {cell}  # this adds a raised cell, and removes a sunk one
    if len(islands) + len(land) > CELLS_A_STEP:
        yield 0
    if raised:
        return [*untouched, land]
    parts = yield from _split_island(land, neighbours & land, directions)
    return untouched + parts


def _split_island(land: Cells, shores: set[Cell], directions: Directions) -> Steps[list[Cells]]:
    """Return the separate islands in `land`, which is what is left of one that has lost a cell.

    `shores` are the land cells beside the lost one, and that set is used up. Every part holds a
    shore, so a fill stops once it has met them all: whatever remains is one island.
    """
    parts = []
    while len(shores) > 1:
        queue = [shores.pop()]
        reached = set(queue)
        for number, (r, c) in enumerate(queue, 1):
            if number % CELLS_A_STEP == 0:
                yield 0
            for dr, dc in directions:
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
    """Return the new solution, reordered so that families keep their old numbers where they can."""
    old_number_of = dict(zip(old.islands, old.family_of, strict=True))
    heirs: dict[int, int] = {}  # for an old number, the new family that takes it
    for family, members in enumerate(new.families):
        for member in members:
            number = old_number_of.get(new.islands[member])
            if number is not None and number < new.distinct:
                heirs.setdefault(number, family)
                break

    def area_of(family: int) -> int:
        """Return how many cells each island of a new family has."""
        return len(new.islands[new.families[family][0]])

    # The largest choose first, so that an island keeps its colour when a chip comes off it.
    unnumbered = set(range(new.distinct)) - set(heirs.values())
    largest_first = iter(sorted(unnumbered, key=area_of, reverse=True))
    families = [heirs[n] if n in heirs else next(largest_first) for n in range(new.distinct)]
    order = [member for family in families for member in new.families[family]]
    return group([new.islands[n] for n in order], (new.family_of[n] for n in order))
