"""Par for a Terraform level: the fewest flips that leave a given number of distinct shapes.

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

Bits = int  # a set of cells
Islands = list[tuple[Bits, int]]  # each island, and the number of its shape

# Work is counted, not timed, so every machine reaches the same verdict.
DEFAULT_BUDGET = 12_000_000
SLICE = 4_000
FLIP_COST, FLOOD_COST, POSE_COST = 6, 3, 1  # a flip tried, a step of a fill, a line of a picture
BITS_PER_UNIT = 1_500  # on a larger board, every operation costs more
MEMORY = 60_000  # pieces of land remembered on a small board

SEARCHES_KEPT = 16
MOAT = 2  # columns of water between rows, so that no step wraps round to the next row
MOST_CHANGE = 4  # a flip joins at most four islands, or cuts one into at most four


@dataclass(frozen=True)
class ParSearch:
    flips: Cells | None  # one smallest solution, if any was found
    proved_above: int  # no solution has this many flips or fewer; -1 if none was ruled out
    is_impossible: bool = False  # every board of this size was tried


_finished: dict[tuple[Grid, Rules, int, int], ParSearch] = {}  # the latest few, oldest first


def search_par(
    grid: Grid, rules: Rules, target: int, budget: int = DEFAULT_BUDGET
) -> Steps[ParSearch]:
    """Hints, the reveal, the editor and exports all ask, so a finished search is remembered."""
    if (question := (grid, rules, target, budget)) not in _finished:
        _finished[question] = yield from _search(_Sea(grid, rules, budget), target)
        if len(_finished) > SEARCHES_KEPT:
            del _finished[next(iter(_finished))]
    return _finished[question]


def fewest_ways(
    grid: Grid, rules: Rules, target: int, most: int, wanted: int
) -> Steps[list[Cells]]:
    """Up to `wanted` of the smallest solutions, if `most` flips and the usual budget find any."""
    sea = _Sea(grid, rules, DEFAULT_BUDGET)
    with suppress(_BudgetSpent):
        islands = yield from sea.split(sea.land)
        for flips in range(most + 1):
            if ways := (yield from _try_flips(sea, islands, target, flips, 0, wanted)):
                return [sea.cells_at(way) for way in ways]
    return []


def _search(sea: "_Sea", target: int) -> Steps[ParSearch]:
    proved_above = -1
    try:
        islands = yield from sea.split(sea.land)
        for flips in range(sea.board.bit_count() + 1):
            if ways := (yield from _try_flips(sea, islands, target, flips, 0, wanted=1)):
                return ParSearch(sea.cells_at(ways[0]), proved_above)
            proved_above = flips
    except _BudgetSpent:
        return ParSearch(None, proved_above)
    return ParSearch(None, proved_above, is_impossible=True)


def _distinct(islands: Islands) -> int:
    return len({shape for _, shape in islands})


def _try_flips(
    sea: "_Sea", islands: Islands, target: int, flips: int, first: int, wanted: int
) -> Steps[list[list[int]]]:
    """Up to `wanted` ways to reach the target in exactly `flips` flips, from place `first` on."""
    change = target - _distinct(islands)
    sea.spend(1 + len(islands))
    if sea.slice_is_over():
        yield sea.share
    if abs(change) > MOST_CHANGE * flips:
        return []
    if flips == 0:
        return [[]]
    ways: list[list[int]] = []
    untried = (sea.last_flips(islands, change) if flips == 1 else sea.board) >> first << first
    while untried and len(ways) < wanted:
        place = (untried & -untried).bit_length() - 1
        untried ^= 1 << place
        after, changed = sea.flip(islands, place)
        after += sea.remembered.get(changed) or (yield from sea.split(changed))
        if sea.slice_is_over():
            yield sea.share
        # Nearly all the time goes on the last flip, so it is judged without another call.
        if flips > 1:
            rests = _try_flips(sea, after, target, flips - 1, place + 1, wanted - len(ways))
            ways += [[place, *rest] for rest in (yield from rests)]
        elif _distinct(after) == target:
            ways.append([place])
    return ways


class _BudgetSpent(Exception):
    """The search has done all the work that it may."""


class _Sea:
    """A board as bits. It remembers pieces of land that it has met, and counts its own work."""

    def __init__(self, grid: Grid, rules: Rules, budget: int) -> None:
        self.stride = stride = grid.width + MOAT
        self.land = int((WATER * MOAT).join(grid.rows)[::-1], 2)
        self.board = int((WATER * MOAT).join([LAND * grid.width] * grid.height), 2)
        self.remembered: dict[Bits, Islands] = {}
        self._rules = rules
        self._poses = rules.poses()
        self._around = self._spread(1 << (stride + 1))  # cell (1, 1) and its neighbours
        self._numbers: dict[Picture | Bits, int] = {}
        self._weight = 1 + grid.height * stride // BITS_PER_UNIT
        self._budget = self._left = self._left_at_pause = budget

    @property
    def share(self) -> float:
        return 1 - self._left / self._budget

    def spend(self, work: int) -> None:
        self._left -= work * self._weight
        if self._left < 0:
            raise _BudgetSpent

    def slice_is_over(self) -> bool:
        """True once for each slice of work."""
        if self._left_at_pause - self._left < SLICE:
            return False
        self._left_at_pause = self._left
        return True

    def cells_at(self, places: list[int]) -> Cells:
        return frozenset(divmod(place, self.stride) for place in places)

    def last_flips(self, islands: Islands, change: int) -> Bits:
        """The only cells where one flip might change the count by so much."""
        if change > 1:  # raising a cell makes one new island, so it must be a cut
            return sum(island for island, _ in islands)
        if change >= 0:
            return self.board
        # A shape is lost only if the flip touches every island that has it.
        self.spend(FLOOD_COST * len(islands))
        losing: dict[int, Bits] = {}
        for island, shape in islands:
            losing[shape] = losing.get(shape, self.board) & self._spread(island)
        once = twice = 0
        for cells in losing.values():
            once, twice = once | cells, twice | once & cells
        return once if change == -1 else twice

    def flip(self, islands: Islands, place: int) -> tuple[Islands, Bits]:
        """Raise or sink one cell: the islands it leaves alone, and the land to count again."""
        self.spend(FLIP_COST + len(islands))
        around = self._around << place >> (self.stride + 1)
        changed, untouched = 1 << place, []
        for island in islands:
            if island[0] & around:
                changed ^= island[0]
            else:
                untouched.append(island)
        return untouched, changed

    def split(self, land: Bits) -> Steps[Islands]:
        """Flood fill: grow the first cell in all directions at once, until it stops growing."""
        islands, unseen = [], land
        while unseen:
            island, grown = 0, unseen & -unseen
            while grown != island:
                self.spend(FLOOD_COST)
                if self.slice_is_over():  # one winding island can take thousands of steps
                    yield self.share
                island, grown = grown, self._spread(grown) & unseen
            unseen ^= island
            islands.append((island, self.shape_number(island)))
        if len(self.remembered) * self._weight < MEMORY:
            self.remembered[land] = islands
        return islands

    def shape_number(self, island: Bits) -> int:
        """A number that twins share."""
        first_place = (island & -island).bit_length() - 1
        outline = island >> first_place
        if outline not in self._numbers:
            number = len(self._numbers)
            if len(self._poses) > 1:
                number = self._numbers.setdefault(self._agreed_picture(island), number)
            self._numbers[outline] = number
        return self._numbers[outline]

    def _spread(self, cells: Bits) -> Bits:
        """These cells and their neighbours."""
        wide = cells | cells << 1 | cells >> 1
        tall = wide if self._rules.diagonals else cells
        return wide | tall << self.stride | tall >> self.stride

    def _agreed_picture(self, island: Bits) -> Picture:
        """The picture of an island in the pose that all its twins choose."""
        flat = f"{island:b}"[::-1]
        lines = (flat[at : at + self.stride] for at in range(0, len(flat), self.stride))
        rows = [line for line in lines if LAND in line]
        left, right = min(row.find(LAND) for row in rows), max(row.rfind(LAND) for row in rows) + 1
        picture = tuple(row.ljust(right, WATER)[left:right] for row in rows)
        self.spend(POSE_COST * (len(rows) + right - left + 10) * (len(self._poses) + 2))
        return min(posed_picture(picture, pose) for pose in self._poses)
