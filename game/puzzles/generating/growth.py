"""Grow a random shape, and find the shapes that are easy to take for it."""

from collections.abc import Iterator, Sequence

from game.core.grid import Cell, Cells, moved
from game.core.rules import CORNERS, SIDES, SLIDE_ONLY, Pose, Rules
from game.core.shapes import Shape, box_of, picture_of, posed, shape_of
from game.core.solver import find_islands
from game.puzzles.generating.dice import Dice

CORNER_STEP_CHANCE = 0.2  # that a new cell may join by a corner, where the rules allow it


def grow(dice: Dice, size: int, rules: Rules) -> Shape:
    """Return a random, compact island of `size` cells."""
    if size <= 4:
        longest_side = 3
    elif size <= 9:
        longest_side = 4
    else:
        longest_side = 5
    while True:
        cells = frozenset({(0, 0)})
        while len(cells) < size:
            by_corner = rules.diagonals and dice.chance(CORNER_STEP_CHANCE)
            grown = cells | {dice.pick(shore(cells, rules if by_corner else SLIDE_ONLY))}
            if max(box_of(grown)) <= longest_side:
                cells = grown
        if is_clear(cells, rules):
            return shape_of(cells)


def shore(cells: Cells, rules: Rules) -> list[Cell]:
    """Return the cells, in reading order, where new land would join these cells."""
    steps = rules.directions()
    return sorted({(r + dr, c + dc) for r, c in cells for dr, dc in steps} - cells)


def with_shore(cells: Cells, rules: Rules) -> Cells:
    """Return these cells, together with every cell where new land would join them."""
    return cells.union(*(moved(cells, step) for step in rules.directions()))


def is_clear(cells: Cells, rules: Rules) -> bool:
    """Return whether these cells make one island that is easy to read.

    Where corners do not join land, it must not touch itself at a corner alone.
    """
    if not rules.diagonals and any(
        (r + dr, c + dc) in cells and (r + dr, c) not in cells and (r, c + dc) not in cells
        for r, c in cells
        for dr, dc in CORNERS.values()
    ):
        return False
    return len(find_islands(picture_of(cells), rules)) == 1


def joined(dice: Dice, shapes: Sequence[Shape], rules: Rules) -> Shape | None:
    """Return one island that falls into these shapes when a single cell is sunk.

    Return None if they do not fit round that cell.
    """
    hub = frozenset({(0, 0)})
    # Where corners join land, the arms of a + would hold on to each other. Those of an × do not.
    beside = list((CORNERS if rules.diagonals else SIDES).values())
    arms: Cells = frozenset()
    for shape, (r, c) in zip(shapes, dice.shuffled(beside), strict=False):
        taken = hub | with_shore(arms, rules)
        places = (moved(shape, (r - dr, c - dc)) for dr, dc in dice.shuffled(sorted(shape)))
        fitting = (
            place
            for place in places
            if taken.isdisjoint(place)
            and len(place.intersection(beside)) == 1
            and is_clear(hub | arms | place, rules)
        )
        if not (arm := next(fitting, None)):
            return None
        arms |= arm
    return shape_of(hub | arms)


def near_twin(dice: Dice, shape: Shape, rules: Rules) -> Shape:
    """Return a shape that is easy to take for this one: it is turned, mirrored or nudged.

    If a nudge is picked and no cell can be moved, the shape comes back unchanged.
    """
    lookalikes = dice.pick((turns, mirrors, nudges))
    return next(lookalikes(dice, shape, rules), shape)


def turns(dice: Dice, shape: Shape, _rules: Rules) -> Iterator[Shape]:
    """Yield the shape after a quarter turn each way, in random order."""
    return (posed(shape, Pose(turn)) for turn in dice.shuffled((1, 3)))


def mirrors(dice: Dice, shape: Shape, _rules: Rules) -> Iterator[Shape]:
    """Yield the shape mirrored left to right, and top to bottom, in random order."""
    return (posed(shape, Pose(turn, mirrored=True)) for turn in dice.shuffled((0, 2)))


def nudges(dice: Dice, shape: Shape, rules: Rules) -> Iterator[Shape]:
    """Yield the shape with one cell moved, in each way that leaves a clear island, shuffled."""
    for gone in dice.shuffled(sorted(shape)):
        rest = shape - {gone}
        if is_clear(rest, rules):
            for new in dice.shuffled(shore(rest, SLIDE_ONLY)):
                if new != gone and is_clear(rest | {new}, rules):
                    yield shape_of(rest | {new})
