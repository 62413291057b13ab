"""Boards for generated Terraform levels, on which the number of shapes must fall or must rise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from game.core.count import census, count_distinct
from game.core.grid import Cell, Cells, Grid, moved
from game.core.jobs import Steps
from game.core.rules import SLIDE_ONLY, Rules
from game.core.shapes import Shape, canonical, picture_of, posed
from game.core.solver import find_islands
from game.puzzles.generating.dice import Dice
from game.puzzles.generating.growth import (
    grow,
    is_clear,
    joined,
    near_twin,
    shore,
)
from game.puzzles.generating.scatter import ANY_CONTACT, squeeze
from game.puzzles.terraform.rules import Terraform

SMALLEST_PIECE = 2  # cells; a speck shows at a glance where the break is

Spoiler = Callable[[Dice, Sequence[Shape], Rules], Cells | None]

ARM_TRIES = 6  # sets of arms tried for one island
LONGEST_ARM = 3  # cells, before any twig


def broken(dice: Dice, patterns: Sequence[Shape], rules: Rules) -> Cells | None:
    """The first pattern in pieces, for want of one cell."""
    for cell in dice.shuffled(sorted(patterns[0])):
        pieces = find_islands(picture_of(rest := patterns[0] - {cell}), rules)
        if len(pieces) > 1 and min(map(len, pieces)) >= SMALLEST_PIECE:
            return rest
    return None


def fused(dice: Dice, patterns: Sequence[Shape], rules: Rules) -> Cells | None:
    """The first pattern and any other, held together by one cell."""
    return joined(dice, [patterns[0], dice.pick(patterns)], rules)


def altered(dice: Dice, patterns: Sequence[Shape], rules: Rules) -> Cells | None:
    """The first pattern with a cell too many, or one too few."""
    cells = sorted(patterns[0]) if dice.chance(0.5) else shore(patterns[0], SLIDE_ONLY)
    islands = (patterns[0] ^ {cell} for cell in dice.shuffled(cells))
    return next((island for island in islands if is_clear(island, rules)), None)


@dataclass(frozen=True)
class Fall:
    """A recipe. Pairs are the least and the most."""

    sea: tuple[int, int]  # rows and columns
    cells: tuple[int, int]  # in a pattern
    copies: tuple[int, ...]  # for each pattern, how many islands have it from the start
    spoilers: tuple[Spoiler, ...]  # one for each flip of par, taking the patterns in turn
    lookalikes: bool = False  # each further pattern is easy to take for the first

    def draft(self, dice: Dice, rules: Rules) -> Steps[tuple[Grid, Terraform] | None]:
        patterns = [grow(dice, dice.between(*self.cells), rules)]
        patterns += [self._further(dice, patterns[0], rules) for _ in self.copies[1:]]
        if len({canonical(each, rules) for each in patterns}) < len(patterns):
            return None

        def copy(pattern: Shape) -> Shape:
            return posed(pattern, dice.pick(rules.poses()))

        pieces = [
            copy(each)
            for each, copies in zip(patterns, self.copies, strict=True)
            for _ in range(copies)
        ]
        for spoil in self.spoilers:
            yield 0
            if not (piece := spoil(dice, [*map(copy, patterns)], rules)):
                return None
            pieces.append(piece)
            patterns.append(patterns.pop(0))
        grid = yield from squeeze(dice, Grid.blank(*self.sea), pieces)
        if not grid or count_distinct(grid, rules) <= len(patterns):
            return None
        return grid, Terraform(len(patterns), len(self.spoilers))

    def _further(self, dice: Dice, first: Shape, rules: Rules) -> Shape:
        if self.lookalikes:
            return near_twin(dice, first, rules)
        return grow(dice, dice.between(*self.cells), rules)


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
