"""Boards whose count must fall: twins, some of them spoilt by one flip each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from game.core.count import count_distinct
from game.core.grid import Cells, Grid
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
from game.puzzles.generating.scatter import squeeze
from game.puzzles.terraform.task import Terraform

SMALLEST_PIECE = 2  # cells; a speck shows at a glance where the break is

Spoiler = Callable[[Dice, Sequence[Shape], Rules], Cells | None]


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
