"""What the adversary says of a key that it has broken, and which cells show it."""

from game.core.grid import Cells, moved
from game.core.rules import Rules
from game.core.shapes import canonical, shape_of
from game.core.words import pair
from game.kinds.build.adversary import Refutation
from game.kinds.build.recipe import Find, Recipe, events_of

EVERY_POSE = Rules(rotations=True, reflections=True)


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
    first, second = refutation.first, refutation.second
    if refutation.are_twins:
        if shape_of(first) == shape_of(second):
            return "One shape, in two places. Why should its key care where it lies?"
        return "Twins, but they lie different ways. Your key has not made them agree."
    if "count" in recipe.parts:
        return "Each wrote just as much. Is that all that you are going to compare?"
    if len(recipe.layings(first)) > 1 and canonical(first, EVERY_POSE) == canonical(
        second, EVERY_POSE
    ):
        return "You try a pose that the rules do not allow, and in it these two match."
    written = [recipe.written(recipe.laid(each)) for each in (first, second)]
    if written[0] != written[1] and "set" in recipe.parts:
        return "They wrote different things. But a set forgets the order, and the repeats."
    places = [
        " ".join(map(pair, sorted(moved(cells, (-min(island)[0], -min(island)[1])))))
        for cells, island in zip(telling_cells(refutation, recipe), (first, second), strict=True)
    ]
    if written[0] != written[1] and all(places):
        return f"One has {places[0]}, and the other {places[1]}. Where does a number end?"
    if "move" in recipe.parts:
        return "The same moves, both times. But from which cell was each move made?"
    return "These two differ, and nothing that you write says how."
