"""Boards whose count must rise: junctions to cut, of which most would set twins free."""

from dataclasses import dataclass
from itertools import combinations

from game.core.count import census, count_distinct
from game.core.grid import Cell, Grid, moved
from game.core.jobs import Steps
from game.core.rules import Rules
from game.core.shapes import Shape, posed
from game.core.solver import find_islands
from game.puzzles.generating.dice import Dice
from game.puzzles.generating.growth import grow, joined
from game.puzzles.generating.scatter import ANY_CONTACT, squeeze
from game.puzzles.terraform.task import Terraform

ARM_TRIES = 6  # sets of arms tried for one island
LONGEST_ARM = 3  # cells, before any twig


@dataclass(frozen=True)
class Rise:
    """A recipe."""

    sea: tuple[int, int]  # rows and columns
    arms: tuple[int, ...]  # for each island, how many meet at its junction
    twigs: int  # cells added afterwards, which lengthen arms and make more junctions
    par: int
    least: int  # the count rises by so much, or more
    twin: bool = False  # the first island comes twice, so one can be cut without losing its shape

    def draft(self, dice: Dice, rules: Rules) -> Steps[tuple[Grid, Terraform] | None]:
        pieces = []
        for arms in self.arms:
            if not (island := (yield from _star(dice, arms, rules))):
                return None
            pieces.append(island)
        if self.twin:
            pieces.append(posed(pieces[0], dice.pick(rules.poses())))
        if not (grid := (yield from squeeze(dice, Grid.blank(*self.sea), pieces))):
            return None
        twigs = self.twigs * 2 // 3 if rules.diagonals else self.twigs  # more looks like noise
        grid = yield from _with_twigs(dice, grid, twigs, rules)
        target = yield from self._target(grid, rules)
        return (grid, Terraform(target, self.par)) if target else None

    def _target(self, grid: Grid, rules: Rules) -> Steps[int | None]:
        """The most shapes that cutting junctions makes, unless counting the pieces would tell."""
        results = []
        for cuts in combinations((yield from _junctions(grid, rules)), self.par):
            shapes = census(grid.flipped(cuts), rules)
            results.append((len(shapes), sum(copies for _, copies in shapes)))
            yield 0
        target, pieces = max(results, default=(0, 0))
        has_decoy = any(shapes < target and islands >= pieces for shapes, islands in results)
        return target if has_decoy and target >= count_distinct(grid, rules) + self.least else None


def _star(dice: Dice, arms: int, rules: Rules) -> Steps[Shape | None]:
    longest = LONGEST_ARM + rules.rotations  # where turns match, there are fewer small shapes
    for _ in range(ARM_TRIES):
        shapes = [grow(dice, dice.between(1, longest), rules) for _ in range(arms)]
        yield 0
        if island := joined(dice, shapes, rules):
            return island
    return None


def _with_twigs(dice: Dice, grid: Grid, twigs: int, rules: Rules) -> Steps[Grid]:
    land = set(grid.land())
    wanted = len(land) + twigs
    for cell in dice.shuffled(grid.cells()) * 2:  # a twig may grow on a twig
        if len(land) < wanted and _is_twig(cell, land, rules):
            land.add(cell)
        if cell[1] == 0:
            yield 0
    return grid.painted(land, land=True)


def _is_twig(cell: Cell, land: set[Cell], rules: Rules) -> bool:
    """Whether it would hang from one cell, and graze no other land."""
    near = land & moved(ANY_CONTACT.directions(), cell)
    stems = near & moved(rules.directions(), cell)
    return len(stems) == 1 and near - stems <= moved(rules.directions(), min(stems))


def _junctions(grid: Grid, rules: Rules) -> Steps[list[Cell]]:
    """The cells whose sinking cuts an island into three or more."""
    before, found = len(find_islands(grid, rules)), []
    for r, c in grid.land():
        if sum(grid.is_land((r + dr, c + dc)) for dr, dc in rules.directions()) >= 3:
            if len(find_islands(grid.flipped([(r, c)]), rules)) >= before + 2:
                found.append((r, c))
            yield 0
    return found
