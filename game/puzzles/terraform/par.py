"""Find par for a Terraform level: the fewest flips that leave a given number of distinct shapes.

The search tries no flips, then every single flip, then every pair, and so on. Three things keep it
quick. A set of cells is one integer with a bit per cell, a flip recounts only the islands that
it touches, and the last flip is tried only where it could change the count by enough.
"""

from contextlib import suppress
from dataclasses import dataclass

from game.core.grid import LAND, WATER, Cells, Grid
from game.core.jobs import Steps
from game.core.pictures import Picture, posed_picture
from game.core.rules import Rules

Bits = int  # a set of cells, with a bit for each; a cell's place is the position of its bit
Islands = list[tuple[Bits, int]]  # each island, and the number of its shape

# Work is counted, not timed, so every machine reaches the same verdict.
DEFAULT_BUDGET = 12_000_000  # units of work
WORK_BETWEEN_PAUSES = 4_000
FLIP_COST = 6  # units, for trying a flip
FLOOD_COST = 3  # units, for a step of a fill
POSE_COST = 1  # units, for a line of an island's picture
BITS_PER_UNIT = 1_500  # costs double on a board of this many bits, triple at twice as many, ...

MOST_PIECES_REMEMBERED = 60_000  # on a small board; a larger one remembers fewer
MOST_SEARCHES_REMEMBERED = 16
ROW_GAP = 2  # columns of water between rows, so that no step wraps round to the next row
MOST_CHANGE_PER_FLIP = 4  # a flip joins at most four islands, or cuts one into at most four


@dataclass(frozen=True)
class ParSearch:
    """What a search for par found, or how far it got before giving up."""

    flips: Cells | None  # one smallest solution, or None if none was found
    proved_above: int  # no solution has this many flips or fewer; -1 if none was ruled out
    is_impossible: bool = False  # whether every board of this size was tried in vain


# The latest few results, oldest first, by the arguments of `search_par`.
_finished_searches: dict[tuple[Grid, Rules, int, int], ParSearch] = {}


def search_par(
    grid: Grid, rules: Rules, target: int, budget: int = DEFAULT_BUDGET
) -> Steps[ParSearch]:
    """Search for the fewest flips that leave `target` distinct shapes, and return what is found.

    The result has no flips if there is no way, or if the `budget` of work runs out first. Hints,
    the reveal, the editor and exports all ask the same, so recent results are remembered.
    """
    question = (grid, rules, target, budget)
    if question not in _finished_searches:
        _finished_searches[question] = yield from _search(_BitBoard(grid, rules, budget), target)
        if len(_finished_searches) > MOST_SEARCHES_REMEMBERED:
            del _finished_searches[next(iter(_finished_searches))]
    return _finished_searches[question]


def fewest_ways(
    grid: Grid, rules: Rules, target: int, most_flips: int, wanted: int
) -> Steps[list[Cells]]:
    """Return up to `wanted` of the smallest sets of flips that leave `target` distinct shapes.

    The list is empty if that takes more than `most_flips`, or more work than the usual budget.
    """
    board = _BitBoard(grid, rules, DEFAULT_BUDGET)
    with suppress(_BudgetSpent):
        islands = yield from board.split(board.land)
        for flips in range(most_flips + 1):
            ways = yield from _try_flips(board, islands, target, flips, 0, wanted)
            if ways:
                return [board.cells_at(way) for way in ways]
    return []


def _search(board: "_BitBoard", target: int) -> Steps[ParSearch]:
    """Try ever more flips until some reach the target or the budget is spent. Return the result."""
    proved_above = -1
    try:
        islands = yield from board.split(board.land)
        for flips in range(board.all_cells.bit_count() + 1):
            ways = yield from _try_flips(board, islands, target, flips, 0, wanted=1)
            if ways:
                return ParSearch(board.cells_at(ways[0]), proved_above)
            proved_above = flips
    except _BudgetSpent:
        return ParSearch(None, proved_above)
    return ParSearch(None, proved_above, is_impossible=True)


def _count_shapes(islands: Islands) -> int:
    """Return how many distinct shapes these islands have."""
    return len({shape for _, shape in islands})


def _try_flips(
    board: "_BitBoard", islands: Islands, target: int, flips: int, first_place: int, wanted: int
) -> Steps[list[list[int]]]:
    """Return up to `wanted` ways to turn these islands into `target` shapes in exactly `flips`.

    A way is a rising list of the places to flip, none of them before `first_place`.
    """
    change = target - _count_shapes(islands)
    board.spend(1 + len(islands))
    if board.is_pause_due():
        yield board.share
    if abs(change) > MOST_CHANGE_PER_FLIP * flips:
        return []
    if flips == 0:
        return [[]]
    ways: list[list[int]] = []
    candidates = board.candidates_for_last_flip(islands, change) if flips == 1 else board.all_cells
    untried = candidates >> first_place << first_place  # this clears the earlier places
    while untried and len(ways) < wanted:
        place = (untried & -untried).bit_length() - 1  # the lowest bit that is set
        untried ^= 1 << place
        after, changed = board.flip(islands, place)
        after += board.remembered.get(changed) or (yield from board.split(changed))
        if board.is_pause_due():
            yield board.share
        # Nearly all the time goes on the last flip, so it is judged without another call.
        if flips > 1:
            rests = _try_flips(board, after, target, flips - 1, place + 1, wanted - len(ways))
            ways += [[place, *rest] for rest in (yield from rests)]
        elif _count_shapes(after) == target:
            ways.append([place])
    return ways


class _BudgetSpent(Exception):
    """Raised when the search has done all the work that it may."""


class _BitBoard:
    """A board held as bits. It remembers the land that it has split, and counts its own work."""

    def __init__(self, grid: Grid, rules: Rules, budget: int) -> None:
        """Pack a grid into integers, one bit to a cell, for a search that may do `budget` work."""
        self.stride = grid.width + ROW_GAP  # a cell's place is row × stride + column
        gap = WATER * ROW_GAP
        self.land: Bits = int(gap.join(grid.rows)[::-1], 2)  # reversed, so that (0, 0) is bit 0
        self.all_cells: Bits = int(gap.join([LAND * grid.width] * grid.height), 2)
        self.remembered: dict[Bits, Islands] = {}  # what `split` gave for each piece of land
        self._rules = rules
        self._poses = rules.poses()
        self._around = self._with_neighbours(1 << (self.stride + 1))  # of cell (1, 1)
        self._shape_numbers: dict[Picture | Bits, int] = {}
        self._weight = 1 + grid.height * self.stride // BITS_PER_UNIT  # multiplies every cost
        self._budget = self._work_left = self._work_left_at_pause = budget

    @property
    def share(self) -> float:
        """The share of the budget that has been spent, from 0 to 1."""
        return 1 - self._work_left / self._budget

    def spend(self, work: int) -> None:
        """Take some work out of the budget, and raise _BudgetSpent if that overdraws it."""
        self._work_left -= work * self._weight
        if self._work_left < 0:
            raise _BudgetSpent

    def is_pause_due(self) -> bool:
        """Return whether enough work has been done to pause. If so, start counting afresh."""
        if self._work_left_at_pause - self._work_left < WORK_BETWEEN_PAUSES:
            return False
        self._work_left_at_pause = self._work_left
        return True

    def cells_at(self, places: list[int]) -> Cells:
        """Return the cells whose bits are at these places."""
        return frozenset(divmod(place, self.stride) for place in places)

    def candidates_for_last_flip(self, islands: Islands, change: int) -> Bits:
        """Return the only cells where one flip might change the number of shapes by `change`."""
        if change > 1:  # raising a cell makes only one new island, so the flip must sink land
            return sum(island for island, _ in islands)
        if change >= 0:
            return self.all_cells
        # A shape is lost only if the flip touches every island that has it.
        self.spend(FLOOD_COST * len(islands))
        losing: dict[int, Bits] = {}  # for each shape, the cells where a flip could lose it
        for island, shape in islands:
            losing[shape] = losing.get(shape, self.all_cells) & self._with_neighbours(island)
        losing_one = losing_two = 0  # the cells that could lose at least so many shapes
        for cells in losing.values():
            losing_two |= losing_one & cells
            losing_one |= cells
        return losing_one if change == -1 else losing_two

    def flip(self, islands: Islands, place: int) -> tuple[Islands, Bits]:
        """Flip the cell at `place`. Return the untouched islands, and the land to split again."""
        self.spend(FLIP_COST + len(islands))
        around = self._around << place >> (self.stride + 1)
        changed = 1 << place
        untouched = []
        for island in islands:
            if island[0] & around:
                changed ^= island[0]
            else:
                untouched.append(island)
        return untouched, changed

    def split(self, land: Bits) -> Steps[Islands]:
        """Return the islands that some land falls into, each with the number of its shape.

        The flood fill grows a first cell in all directions at once, until it stops growing.
        """
        islands = []
        unseen = land
        while unseen:
            island = 0
            grown = unseen & -unseen  # the first cell that is left
            while grown != island:
                self.spend(FLOOD_COST)
                if self.is_pause_due():  # one winding island can take thousands of steps
                    yield self.share
                island, grown = grown, self._with_neighbours(grown) & unseen
            unseen ^= island
            islands.append((island, self.shape_number(island)))
        if len(self.remembered) * self._weight < MOST_PIECES_REMEMBERED:
            self.remembered[land] = islands
        return islands

    def shape_number(self, island: Bits) -> int:
        """Return a number that is the same for two islands exactly when they are twins."""
        first_place = (island & -island).bit_length() - 1
        outline = island >> first_place
        if outline not in self._shape_numbers:
            number = len(self._shape_numbers)
            if len(self._poses) > 1:
                number = self._shape_numbers.setdefault(self._canonical_picture(island), number)
            self._shape_numbers[outline] = number
        return self._shape_numbers[outline]

    def _with_neighbours(self, cells: Bits) -> Bits:
        """Return these cells together with all their neighbours."""
        wide = cells | cells << 1 | cells >> 1
        tall = wide if self._rules.diagonals else cells
        return wide | tall << self.stride | tall >> self.stride

    def _canonical_picture(self, island: Bits) -> Picture:
        """Return the picture of an island in the one pose that all its twins agree on."""
        flat = f"{island:b}"[::-1]
        lines = (flat[at : at + self.stride] for at in range(0, len(flat), self.stride))
        rows = [line for line in lines if LAND in line]
        left = min(row.find(LAND) for row in rows)
        right = max(row.rfind(LAND) for row in rows) + 1
        picture = tuple(row.ljust(right, WATER)[left:right] for row in rows)
        self.spend(POSE_COST * (len(rows) + right - left + 10) * (len(self._poses) + 2))
        return min(posed_picture(picture, pose) for pose in self._poses)
