"""The adversary, which searches for two islands that a key gets wrong, and remarks on them.

A key is wrong if it gives twins different keys, or gives different shapes the same key. The
adversary works out the key of every small shape, smallest first, and then of some long ones. It
compares each with the keys of that shape's twins and of every shape before it. The first pair that
goes wrong is the refutation, and a key with none has survived.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, repeat

from game.core.grid import Cells, in_the_corner, moved
from game.core.jobs import Job, Steps
from game.core.rules import Rules
from game.core.search import Algorithm
from game.core.shapes import Shape, posed, shape_of
from game.puzzles.build.parts import KEEPING, every_choice
from game.puzzles.build.recipe import Find, Recipe, events_of
from game.puzzles.trial_shapes import (
    ROUGH_SHAPE_COUNT,
    SMALL_SHAPE_CELLS,
    long_shapes,
    small_shapes,
)

ELSEWHERE = (1, 2)  # a slide that changes both the rows and the columns
SHAPES_A_STEP = 8
MOST_SHAPES_TRIED = 6 * ROUGH_SHAPE_COUNT  # over all keys, in the search for one that survives


@dataclass(frozen=True)
class Refutation:
    """Two islands that a key gets wrong."""

    first: Cells
    second: Cells
    are_twins: bool  # True for twins with different keys; False for different shapes with one key


@dataclass(frozen=True)
class Trial:
    """The result of trying one key on shape after shape."""

    refutation: Refutation | None  # None if the key survived
    small: int  # how many small shapes were tried
    hooks: int  # how many long shapes were tried

    @property
    def survived(self) -> str:
        """The shapes that were tried, in words that complete "It survived ..."."""
        small = f"all {self.small:,} shapes of up to {SMALL_SHAPE_CELLS} cells"
        return f"{small}, and {self.hooks:,} long, thin ones"


def trial_of(recipe: Recipe, rules: Rules) -> Steps[Trial]:
    """Try a key on shape after shape until it gets a pair wrong, and return the result."""
    return _trial_job(recipe, rules).rest()


@lru_cache(maxsize=64)
def _trial_job(recipe: Recipe, rules: Rules) -> Job[Trial]:
    """Return the job that tries a key. The player, the hints and `islands check` all share it."""
    return Job(_trial(recipe, rules))


def _trial(recipe: Recipe, rules: Rules) -> Steps[Trial]:
    """Try a key on every trial shape, smallest first, and return at the first refutation.

    Twins are tried together, when the first of them comes up.
    """
    key_as_it_lies = lru_cache(maxsize=16)(recipe.key_as_it_lies)  # twins share their poses

    def key(cells: Cells) -> str:
        """Return the recipe's key for an island: the least over the poses that it tries."""
        return min(map(key_as_it_lies, recipe.in_each_pose(cells)))

    shape_with_key: dict[str, Shape] = {}
    tried_as_twins: set[Shape] = set()
    small = long = 0
    for shape, is_hook in chain(
        zip(small_shapes(), repeat(False)), zip(long_shapes(), repeat(True))
    ):
        if is_hook:
            long += 1
        else:
            small += 1
        if (small + long) % SHAPES_A_STEP == 0:
            yield min(1, (small + long) / ROUGH_SHAPE_COUNT)
        if shape in tried_as_twins:
            continue
        other_poses = (posed(shape, pose) for pose in rules.poses()[1:])
        twins = [twin for twin in other_poses if twin != shape]
        tried_as_twins.update(twins)
        if recipe.depends_on_position:  # no other key can tell where an island is
            shape = in_the_corner(shape)
            twins = [moved(shape, ELSEWHERE), *map(in_the_corner, twins)]
        if refutation := _refutation(shape, twins, shape_with_key, key):
            return Trial(refutation, small, long)
    return Trial(None, small, long)


def _refutation(
    shape: Cells, twins: list[Cells], shape_with_key: dict[str, Cells], key: Callable[[Cells], str]
) -> Refutation | None:
    """Return a pair that shows `key` to be wrong about this shape, or None if it is right.

    The shape must share its key with its `twins`, and with no earlier shape in `shape_with_key`.
    If it passes, it is added to those.
    """
    shape_key = key(shape)
    for twin in twins:
        if key(twin) != shape_key:
            return Refutation(shape, twin, are_twins=True)
    first_with_key = shape_with_key.setdefault(shape_key, shape)
    return None if first_with_key is shape else Refutation(first_with_key, shape, are_twins=False)


def still_refutes(refutation: Refutation, recipe: Recipe) -> bool:
    """Return whether this key, too, is wrong about the pair that refuted another."""
    share_a_key = recipe.key(refutation.first) == recipe.key(refutation.second)
    return share_a_key != refutation.are_twins


@dataclass(frozen=True)
class Survivor:
    """The result of searching a level's parts for a key that the adversary cannot refute."""

    recipe: Recipe | None  # None if no such key was found
    is_settled: bool = True  # False if the search gave up, as there were too many keys to try


def find_survivor(algorithm: Algorithm, offered: Collection[str], rules: Rules) -> Steps[Survivor]:
    """Search the `offered` parts for the simplest key that is not refuted, and return the result.

    The pairs that broke earlier keys are tried first, which often saves a full trial.
    """
    refutations: list[Refutation] = []
    shapes_tried = 0
    for parts in every_choice(offered):
        recipe = Recipe(algorithm, parts)
        yield 0
        if any(still_refutes(refutation, recipe) for refutation in refutations):
            continue
        trial = yield from trial_of(recipe, rules)
        if not trial.refutation:
            return Survivor(recipe)
        refutations.append(trial.refutation)
        shapes_tried += trial.small + trial.hooks
        if shapes_tried > MOST_SHAPES_TRIED:
            return Survivor(None, is_settled=False)
    return Survivor(None)


def finds_in(cells: Cells, recipe: Recipe) -> list[Find]:
    """Return a `Find` for each cell of an island, in the order that the key's fill finds them."""
    return [event for event in events_of(cells, recipe.algorithm) if isinstance(event, Find)]


def differing_cells(refutation: Refutation, recipe: Recipe) -> tuple[Cells, Cells]:
    """Return, for each island of a refutation, the cells that the other's shape lacks.

    Both are empty for twins, and where the key turns or mirrors either island.
    """
    first, second = refutation.first, refutation.second
    if refutation.are_twins or recipe.laid(first) != first or recipe.laid(second) != second:
        return frozenset(), frozenset()
    only_in_first = shape_of(first) - shape_of(second)
    only_in_second = shape_of(second) - shape_of(first)
    return moved(only_in_first, min(first)), moved(only_in_second, min(second))


def remark_on(refutation: Refutation, recipe: Recipe) -> str:
    """Return what the adversary says about why a key gets this pair of islands wrong.

    For different shapes, it blames the step of making the key at which they became alike.
    """
    first, second = refutation.first, refutation.second
    if refutation.are_twins:
        if shape_of(first) == shape_of(second):
            return "One shape, in two places. Why should its key care where it lies?"
        return "Twins, but they lie different ways. Your key has not made them agree."
    laid = recipe.laid(first), recipe.laid(second)
    if shape_of(laid[0]) == shape_of(laid[1]):
        how = "turning" if recipe.parts & {"laid-flat", "least-turn"} else "mirroring"
        return f"Your key is {how} islands as the rules do not allow, so these two match."
    as_a_list = Recipe(recipe.algorithm, recipe.parts.difference(KEEPING.labels))
    if as_a_list.written(laid[0]) == as_a_list.written(laid[1]):
        if "move" in recipe.parts:
            return "The same moves, both times. But from which cell was each move made?"
        return "These two differ, and nothing that you write says how."
    if "count" in recipe.parts:
        return "Both lists are equally long, and a count says no more than that."
    if "set" in recipe.parts:
        return "As lists, these keys differ. But a set forgets the order, and the repeats."
    one, other = map(shape_of, laid)
    only_in_one = _listed(one, one - other, recipe)
    only_in_other = _listed(other, other - one, recipe)
    return f"One has {only_in_one}, and the other {only_in_other}. Where does a number end?"


def _listed(shape: Cells, cells: Cells, recipe: Recipe) -> str:
    """Return some `cells` of a shape as text, in the order that the fill finds them, or "nothing".

    The space inside each cell's brackets is one at which a line cannot break.
    """
    found = (find.cell for find in finds_in(shape, recipe) if find.cell in cells)
    return " ".join(f"({r},\N{NO-BREAK SPACE}{c})" for r, c in found) or "nothing"
