"""What the adversary says of a key that it has broken, and which cells show it."""

from game.core.grid import Cells, moved
from game.core.shapes import shape_of
from game.puzzles.build.adversary import Refutation
from game.puzzles.build.parts import KEEPING
from game.puzzles.build.recipe import Find, Recipe, events_of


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
