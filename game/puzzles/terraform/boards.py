"""Draft boards for generated Terraform levels, on which the number of shapes must fall or rise.

For a fall, the board starts from its solution: copies of a few patterns. Some copies are spoiled by
one cell each, so that one flip mends each of them. For a rise, the islands are stars of arms, and
the player must choose which junctions to cut. A draft may still have an easier solution, which the
generator checks afterwards.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from game.core.count import count_distinct, shape_counts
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

SMALLEST_PIECE = 2  # cells, of a broken pattern; a speck shows at a glance where the break is
ARM_TRIES = 6  # sets of arms tried for one star
LONGEST_ARM = 3  # cells, before any twig

# Given the patterns, it returns land that is one flip from being copies of them, or None.
Spoiler = Callable[[Dice, Sequence[Shape], Rules], Cells | None]


def broken(dice: Dice, patterns: Sequence[Shape], rules: Rules) -> Cells | None:
    """Return the first pattern cut into pieces by sinking one cell, or None if no cell will do."""
    for cell in dice.shuffled(sorted(patterns[0])):
        rest = patterns[0] - {cell}
        pieces = find_islands(picture_of(rest), rules)
        if len(pieces) > 1 and min(map(len, pieces)) >= SMALLEST_PIECE:
            return rest
    return None


def fused(dice: Dice, patterns: Sequence[Shape], rules: Rules) -> Cells | None:
    """Return the first pattern joined by one cell to a random one, or None if they do not fit."""
    return joined(dice, [patterns[0], dice.pick(patterns)], rules)


def altered(dice: Dice, patterns: Sequence[Shape], rules: Rules) -> Cells | None:
    """Return the first pattern with one cell added or taken away, or None if no cell will do."""
    cells = sorted(patterns[0]) if dice.chance(0.5) else shore(patterns[0], SLIDE_ONLY)
    islands = (patterns[0] ^ {cell} for cell in dice.shuffled(cells))
    return next((island for island in islands if is_clear(island, rules)), None)


@dataclass(frozen=True)
class Fall:
    """A recipe for a board on which the number of shapes must fall, by mending spoiled copies."""

    size: tuple[int, int]  # the board's rows and columns
    cells: tuple[int, int]  # the least and the most in a pattern
    copies: tuple[int, ...]  # for each pattern, how many islands have it from the start
    spoilers: tuple[Spoiler, ...]  # one for each flip of par, taking the patterns in turn
    lookalikes: bool = False  # whether each further pattern is easy to take for the first

    def draft(self, dice: Dice, rules: Rules) -> Steps[tuple[Grid, Terraform] | None]:
        """Return a random board and its task, or None if this roll of the dice does not work."""
        patterns = [grow(dice, dice.between(*self.cells), rules)]
        patterns += [self._further_pattern(dice, patterns[0], rules) for _ in self.copies[1:]]
        if len({canonical(pattern, rules) for pattern in patterns}) < len(patterns):
            return None

        def random_twin(pattern: Shape) -> Shape:
            """Return a pattern in a random pose of those that the rules allow."""
            return posed(pattern, dice.pick(rules.poses()))

        pieces = [
            random_twin(pattern)
            for pattern, copies in zip(patterns, self.copies, strict=True)
            for _ in range(copies)
        ]
        for spoil in self.spoilers:
            yield 0
            piece = spoil(dice, [random_twin(pattern) for pattern in patterns], rules)
            if not piece:
                return None
            pieces.append(piece)
            patterns.append(patterns.pop(0))  # so that the next spoiler gets the next pattern
        grid = yield from squeeze(dice, Grid.blank(*self.size), pieces)
        if not grid or count_distinct(grid, rules) <= len(patterns):
            return None
        return grid, Terraform(target=len(patterns), flips=len(self.spoilers))

    def _further_pattern(self, dice: Dice, first: Shape, rules: Rules) -> Shape:
        """Return another pattern: a near-twin of the `first` if lookalikes are wanted, or any."""
        if self.lookalikes:
            return near_twin(dice, first, rules)
        return grow(dice, dice.between(*self.cells), rules)


@dataclass(frozen=True)
class Rise:
    """A recipe for a board on which the number of shapes must rise, by cutting junctions."""

    size: tuple[int, int]  # the board's rows and columns
    arms: tuple[int, ...]  # for each island, how many arms meet at its junction
    twigs: int  # cells added afterwards, which lengthen arms and make more junctions
    par: int
    least_rise: int  # the number of shapes must rise by at least this much
    twin: bool = False  # if so, the first island comes twice, so cutting one loses no shape

    def draft(self, dice: Dice, rules: Rules) -> Steps[tuple[Grid, Terraform] | None]:
        """Return a random board and its task, or None if this roll of the dice does not work."""
        pieces = []
        for arms in self.arms:
            island = yield from _star(dice, arms, rules)
            if not island:
                return None
            pieces.append(island)
        if self.twin:
            pieces.append(posed(pieces[0], dice.pick(rules.poses())))
        grid = yield from squeeze(dice, Grid.blank(*self.size), pieces)
        if not grid:
            return None
        twigs = self.twigs * 2 // 3 if rules.diagonals else self.twigs  # more looks like noise
        grid = yield from _with_twigs(dice, grid, twigs, rules)
        target = yield from self._target(grid, rules)
        return (grid, Terraform(target, self.par)) if target else None

    def _target(self, grid: Grid, rules: Rules) -> Steps[int | None]:
        """Return the most shapes that cutting `par` junctions can make, or None for a poor puzzle.

        It is poor if the rise is too small, or if simply making the most islands is sure to win.
        """
        junctions = yield from _junctions(grid, rules)
        results = []  # for each choice of cuts, the numbers of shapes and of islands that it leaves
        for cuts in combinations(junctions, self.par):
            families = shape_counts(grid.flipped(cuts), rules)
            results.append((len(families), sum(copies for _, copies in families)))
            yield 0
        target, its_islands = max(results, default=(0, 0))
        has_decoy = any(shapes < target and islands >= its_islands for shapes, islands in results)
        if has_decoy and target >= count_distinct(grid, rules) + self.least_rise:
            return target
        return None


def _star(dice: Dice, arms: int, rules: Rules) -> Steps[Shape | None]:
    """Return an island of `arms` small shapes that meet at one cell, or None if none would fit."""
    # Where turns match there are fewer small shapes, so arms may be longer.
    longest = LONGEST_ARM + 1 if rules.rotations else LONGEST_ARM
    for _ in range(ARM_TRIES):
        shapes = [grow(dice, dice.between(1, longest), rules) for _ in range(arms)]
        yield 0
        if island := joined(dice, shapes, rules):
            return island
    return None


def _with_twigs(dice: Dice, grid: Grid, twigs: int, rules: Rules) -> Steps[Grid]:
    """Return the grid with up to `twigs` random cells raised, each hanging from one land cell."""
    land = set(grid.land())
    wanted = len(land) + twigs
    for cell in dice.shuffled(grid.cells()) * 2:  # a twig may grow on a twig
        if len(land) < wanted and _is_twig(cell, land, rules):
            land.add(cell)
        if cell[1] == 0:
            yield 0
    return grid.painted(land, land=True)


def _is_twig(cell: Cell, land: set[Cell], rules: Rules) -> bool:
    """Return whether land on this cell would join exactly one land cell, and graze no other.

    It may touch land that is itself joined to that one cell.
    """
    near = land & moved(ANY_CONTACT.directions(), cell)
    stems = near & moved(rules.directions(), cell)
    return len(stems) == 1 and near - stems <= moved(rules.directions(), min(stems))


def _junctions(grid: Grid, rules: Rules) -> Steps[list[Cell]]:
    """Return the cells whose sinking would cut an island into three or more."""
    before = len(find_islands(grid, rules))
    found = []
    for r, c in grid.land():
        if sum(grid.is_land((r + dr, c + dc)) for dr, dc in rules.directions()) >= 3:
            if len(find_islands(grid.flipped([(r, c)]), rules)) >= before + 2:
                found.append((r, c))
            yield 0
    return found
