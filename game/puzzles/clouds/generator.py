"""Generate a Clouds level from a seed.

Each island is clouded over by itself, and its cloud is kept if the steps that the difficulty allows
can find its land. Later islands are often twins of earlier ones, or differ from them only under the
cloud. The islands are then laid out so far apart that the reasoning for each still holds.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from game.core.grid import Cell, Cells, Grid, bounds, in_the_corner, moved
from game.core.jobs import Steps
from game.core.level import Level, Search
from game.core.rules import SLIDE_ONLY, USUAL_ORDER
from game.core.search import Algorithm
from game.core.shapes import shape_of
from game.core.solver import find_islands
from game.puzzles.clouds.reasoning import solve_by_steps
from game.puzzles.clouds.reasons import Deduction, Idea
from game.puzzles.clouds.rules import Clouds, Clues, found_in_order
from game.puzzles.generating.dice import Dice
from game.puzzles.generating.generator import dice_for
from game.puzzles.generating.growth import grow, is_clear
from game.puzzles.generating.level_text import title
from game.puzzles.generating.scatter import scatter

RELATIVE_CHANCE = 0.8  # that an island is copied from an earlier one
CHANGE_CHANCE = 0.5  # that such a copy is changed where the earlier one has its cloud
LEAST_IN_SIGHT = 3  # cells of each island

# For each step that needs the order of the search, hardest first, a level's closing words.
TAKEAWAYS = {
    Idea.BACKWARDS: "An island’s 1 is its first cell in the scan, so its numbers lead back to it.",
    Idea.DETOUR: "Depth-first search finishes one road before it comes back to try the next.",
    Idea.QUEUED: "In breadth-first search, earlier cells queue their neighbours earlier.",
    Idea.ROAD: "The search tries its ways in a fixed order, so a way that it passed by is water.",
}


@dataclass(frozen=True)
class Tier:
    """What one difficulty means for a Clouds level."""

    clouded: int  # how many islands have a cloud; one more has none
    cells: tuple[int, int]  # the fewest and the most in an island, before any is changed
    cloud_sizes: tuple[Cell, ...]  # rows and columns, before any cell is brought into sight
    least_hidden: int  # cells of land under each cloud
    effort: tuple[int, int]  # the least and the most that the hardest step may suppose
    algorithms: tuple[Algorithm, ...] = ("dfs", "bfs")
    orders: tuple[str, ...] = (USUAL_ORDER,)
    hides_starts: bool = False  # whether a cloud may cover a 1


SMALL = ((2, 2), (2, 3), (3, 2))
MIDDLING = ((2, 3), (3, 2), (3, 3))
LARGE = ((3, 3), (3, 4), (4, 3))
OTHER_ORDERS = (USUAL_ORDER, "DRUL", "LDRU")
TIERS = {
    1: Tier(2, (6, 7), SMALL, least_hidden=2, effort=(0, 0), algorithms=("dfs",)),
    2: Tier(3, (7, 8), SMALL, least_hidden=2, effort=(0, 1)),
    3: Tier(3, (8, 9), MIDDLING, least_hidden=3, effort=(0, 2)),
    4: Tier(3, (9, 10), MIDDLING, least_hidden=4, effort=(1, 2), hides_starts=True),
    5: Tier(4, (10, 12), LARGE, 5, effort=(2, 3), orders=OTHER_ORDERS, hides_starts=True),
}


class Clouded(NamedTuple):
    """An island and its cloud, if it has one."""

    land: Cells
    cloud: Cells = frozenset()
    steps: Sequence[Deduction] = ()  # those that find its hidden land

    @property
    def cells(self) -> Cells:
        """The cells that it takes up on a board."""
        return self.land | self.cloud


def make_level(seed: int, difficulty: int) -> Steps[Level]:
    """Return the Clouds level for a seed and a difficulty from 1 to 5."""
    dice = dice_for("clouds", seed, difficulty)
    tier = TIERS[difficulty]
    search = Search(dice.pick(tier.algorithms), dice.pick(tier.orders))
    islands: list[Clouded] = []
    while len(islands) < tier.clouded:
        yield len(islands) / (tier.clouded + 1)
        island = yield from _clouded_island(dice, tier, search, islands)
        if island and (islands or _sets_the_difficulty(island, tier)):
            islands.append(island)
    while len(islands) == tier.clouded:
        in_sight = Clouded(_next_island(dice, tier, islands).land)
        if len({len(island.land) for island in (*islands, in_sight)}) > 1:
            islands.append(in_sight)

    grid, hidden = yield from _laid_out(dice, islands)
    task = Clouds(search.algorithm, tuple(hidden), search.order)
    return Level(grid, title(dice), takeaway=_takeaway(islands[0]), task=task)


def _next_island(dice: Dice, tier: Tier, earlier: Sequence[Clouded]) -> Clouded:
    """Return a new island or a twin, with no cloud, or else a lookalike with its model's cloud."""
    if not earlier or not dice.chance(RELATIVE_CHANCE):
        return Clouded(in_the_corner(grow(dice, dice.between(*tier.cells), SLIDE_ONLY)))
    land, cloud, _ = dice.pick(earlier)
    if dice.chance(CHANGE_CHANCE):
        for cell in dice.shuffled(sorted(cloud)):
            changed = land ^ {cell, dice.pick(sorted(cloud))}
            if is_clear(changed, SLIDE_ONLY):
                return Clouded(changed, cloud)
    return Clouded(land)


def _clouded_island(
    dice: Dice, tier: Tier, search: Search, earlier: Sequence[Clouded]
) -> Steps[Clouded | None]:
    """Return another island under a fair cloud, or None if this try finds none.

    While the cloud is too hard, one more cell of land is brought into sight.
    """
    land, cloud, _ = _next_island(dice, tier, earlier)
    if not (cloud := cloud or _cloud_over(dice, tier, land)):
        return None
    top, left, height, width = bounds(land)
    grid = Grid.blank(top + height, left + width).painted(land, land=True)
    numbers = {found.cell: found.number for found in found_in_order(grid, search)}
    first, *_, last = numbers
    # Only the total could tell that an island goes on past its last number in sight.
    cloud -= {last} if tier.hides_starts else {first, last}
    while len(cloud & land) >= tier.least_hidden and (earlier or _order_matters(land, cloud)):
        task = Clouds(search.algorithm, tuple(cloud), search.order)
        clues = Clues.from_numbers(grid, task, numbers)
        steps, _ = yield from solve_by_steps(clues, tier.effort[1])
        # On the whole board the total is shared with other islands, so it can place no land here.
        fair = [step for step in steps if step.idea is not Idea.TOTAL]
        if not (unfound := (land & cloud).difference(*(step.settled for step in fair))):
            is_new = all((land, cloud) != (other.land, other.cloud) for other in earlier)
            return Clouded(land, cloud, fair) if is_new else None
        cloud -= {dice.pick(sorted(unfound))}
    return None


def _sets_the_difficulty(island: Clouded, tier: Tier) -> bool:
    """Return whether an island needs a hard enough step, and one that is worth a takeaway."""
    return any(step.effort >= tier.effort[0] for step in island.steps) and bool(_takeaway(island))


def _cloud_over(dice: Dice, tier: Tier, land: Cells) -> Cells:
    """Return a random cloud that hides some water and much of an island, or none if none fits."""
    rows, columns = dice.pick(tier.cloud_sizes)
    top, left, height, width = bounds(land)
    block = list(product(range(rows), range(columns)))
    corners = product(range(top, top + height - rows + 1), range(left, left + width - columns + 1))
    for corner in dice.shuffled(corners):
        cloud = moved(block, corner)
        if (
            tier.least_hidden
            <= len(cloud & land)
            <= min(len(cloud) - 1, len(land) - LEAST_IN_SIGHT)
        ):
            return cloud
    return frozenset()


def _order_matters(land: Cells, cloud: Cells) -> bool:
    """Return whether a hidden cell could move, and leave an island with the same size and 1.

    Then nothing but the order of the search tells the two fillings apart.
    """
    rivals = (land - {gone} | {new} for gone in land & cloud for new in cloud - land)
    return any(min(rival) == min(land) and is_clear(rival, SLIDE_ONLY) for rival in rivals)


def _takeaway(island: Clouded) -> str:
    """Return closing words on the hardest of an island's steps, or "" if none of them has any."""
    ideas = {step.idea for step in island.steps}
    return next((words for idea, words in TAKEAWAYS.items() if idea in ideas), "")


def _laid_out(dice: Dice, islands: Sequence[Clouded]) -> Steps[tuple[Grid, Cells]]:
    """Return a board with the islands and their clouds spread over it, and its hidden cells."""
    outlines = yield from scatter(dice, [island.cells for island in islands])
    unplaced = dice.shuffled(islands)
    land: Cells = frozenset()
    hidden: Cells = frozenset()
    for outline in find_islands(outlines, SLIDE_ONLY):
        island = next(each for each in unplaced if shape_of(each.cells) == shape_of(outline))
        unplaced.remove(island)
        (to_row, to_column), (row, column) = min(outline), min(island.cells)
        slide = to_row - row, to_column - column
        land |= moved(island.land, slide)
        hidden |= moved(island.cloud, slide)
    return outlines.painted(hidden - land, land=False), hidden
