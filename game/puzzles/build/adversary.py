"""The search for two islands that a key gets wrong, and what the adversary says about them."""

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
from game.puzzles.trial_shapes import LARGEST_SMALL, ROUGH_TOTAL, hooks, small_shapes

ELSEWHERE = (1, 2)  # a slide that changes both the rows and the columns
SHAPES_A_STEP = 8
MOST_TRIED = 6 * ROUGH_TOTAL  # shapes, in all, in the search for a key that survives


@dataclass(frozen=True)
class Refutation:
    first: Cells
    second: Cells
    are_twins: bool  # and so have different keys; otherwise they differ, and share one


@dataclass(frozen=True)
class Trial:
    refutation: Refutation | None
    small: int  # shapes tried
    hooks: int

    @property
    def survived(self) -> str:
        small = f"all {self.small:,} shapes of up to {LARGEST_SMALL} cells"
        return f"{small}, and {self.hooks:,} long, thin ones"


def trial_of(recipe: Recipe, rules: Rules) -> Steps[Trial]:
    """The player, the hints and `check` all ask, so each key is tried once."""
    return _trial_job(recipe, rules).rest()


@lru_cache(maxsize=64)
def _trial_job(recipe: Recipe, rules: Rules) -> Job[Trial]:
    return Job(_trial(recipe, rules))


def _trial(recipe: Recipe, rules: Rules) -> Steps[Trial]:
    """Smallest first. Twins are tried together, when the first of them comes up."""
    key_as_it_lies = lru_cache(maxsize=16)(recipe.key_as_it_lies)  # twins share their poses

    def key(cells: Cells) -> str:
        return min(map(key_as_it_lies, recipe.layings(cells)))

    owners: dict[str, Shape] = {}
    ahead: set[Shape] = set()  # twins that have been tried before their turn
    small = long = 0
    for shape, is_hook in chain(zip(small_shapes(), repeat(False)), zip(hooks(), repeat(True))):
        small, long = small + (not is_hook), long + is_hook
        if (small + long) % SHAPES_A_STEP == 0:
            yield min(1, (small + long) / ROUGH_TOTAL)
        if shape in ahead:
            continue
        twins = [twin for pose in rules.poses()[1:] if (twin := posed(shape, pose)) != shape]
        ahead.update(twins)
        if recipe.knows_its_place:  # no other key can tell where an island is
            shape = in_the_corner(shape)
            twins = [moved(shape, ELSEWHERE), *map(in_the_corner, twins)]
        if refutation := _refutation(shape, twins, owners, key):
            return Trial(refutation, small, long)
    return Trial(None, small, long)


def _refutation(
    shape: Cells, twins: list[Cells], owners: dict[str, Cells], key: Callable[[Cells], str]
) -> Refutation | None:
    own = key(shape)
    if twin := next((each for each in twins if key(each) != own), None):
        return Refutation(shape, twin, are_twins=True)
    owner = owners.setdefault(own, shape)
    return None if owner is shape else Refutation(owner, shape, are_twins=False)


def still_refutes(refutation: Refutation, recipe: Recipe) -> bool:
    return (recipe.key(refutation.first) == recipe.key(refutation.second)) != refutation.are_twins


@dataclass(frozen=True)
class Survivor:
    recipe: Recipe | None
    is_settled: bool = True  # otherwise there were too many keys to try


def find_survivor(algorithm: Algorithm, offered: Collection[str], rules: Rules) -> Steps[Survivor]:
    """The simplest key on offer that is not refuted. What broke one key is tried on the next."""
    known, tried = list[Refutation](), 0
    for parts in every_choice(offered):
        recipe = Recipe(algorithm, parts)
        yield 0
        if any(still_refutes(each, recipe) for each in known):
            continue
        if not (trial := (yield from trial_of(recipe, rules))).refutation:
            return Survivor(recipe)
        known.append(trial.refutation)
        if (tried := tried + trial.small + trial.hooks) > MOST_TRIED:
            return Survivor(None, is_settled=False)
    return Survivor(None)


def finds_in(cells: Cells, recipe: Recipe) -> list[Find]:
    return [event for event in events_of(cells, recipe.algorithm) if isinstance(event, Find)]


def telling_cells(refutation: Refutation, recipe: Recipe) -> tuple[Cells, Cells]:
    """Of two different shapes, the cells of each that the other lacks. Poses leave none to tell."""
    first, second = refutation.first, refutation.second
    if refutation.are_twins or recipe.laid(first) != first or recipe.laid(second) != second:
        return frozenset(), frozenset()
    own, other = shape_of(first), shape_of(second)
    return moved(own - other, min(first)), moved(other - own, min(second))


def remark_on(refutation: Refutation, recipe: Recipe) -> str:
    """It names the last step at which the two could still have been told apart."""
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
    own, other = map(shape_of, laid)
    places = _listed(own, own - other, recipe), _listed(other, other - own, recipe)
    return f"One has {places[0]}, and the other {places[1]}. Where does a number end?"


def _listed(shape: Cells, cells: Cells, recipe: Recipe) -> str:
    """In the order written. A line must not break inside a cell."""
    found = (find.cell for find in finds_in(shape, recipe) if find.cell in cells)
    return " ".join(f"({r},\N{NO-BREAK SPACE}{c})" for r, c in found) or "nothing"
