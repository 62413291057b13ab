"""The hint and takeaway of a generated Terraform level, from what its solution does."""

from game.core.grid import Cell, Cells, Grid
from game.core.rules import Rules
from game.core.solver import find_islands, solve
from game.core.words import counted

# For each thing that a flip can do when the count must fall, a hint and a moral.
ADVICE = {
    "join": (
        "Some islands are pieces of a larger one. Which whole island would they copy?",
        "A bridge pays best when it turns odd pieces into a twin.",
    ),
    "cut": (
        "Lay the smaller islands over the largest. Where would it have to part?",
        "A cut makes more islands but fewer shapes, if each piece has a twin.",
    ),
    "mend": (
        "Count each island’s cells. Some are a single cell away from having a twin.",
        "One cell is all that parts a near-twin from a twin.",
    ),
}
NO_PATTERN = (
    "The shape to aim for may not be on the board yet. Lay the islands over each other.",
    "Near-twins can meet in the middle, at a shape that none of them had.",
)
CUT_A_TWIN = (
    "Cutting an island loses its shape, unless another island has it too.",
    "Cut a twin, and its shape lives on in the other.",
)
CUT_WITH_CARE = (
    "Picture the pieces that each junction would leave. Twins among them count once.",
    "The best cut is the one whose pieces are new shapes.",
)


def hint_and_takeaway(grid: Grid, flips: Cells, rules: Rules) -> tuple[str, str]:
    before, after = solve(grid, rules), solve(grid.flipped(flips), rules)
    untouched = set(before.islands) & set(after.islands)
    if after.distinct > before.distinct:
        twins = {each for family in before.families if len(family) > 1 for each in family}
        cuts_a_twin = any(before.island_at.get(cell) in twins for cell in flips)
        hint, moral = CUT_A_TWIN if cuts_a_twin else CUT_WITH_CARE
    elif not untouched:
        hint, moral = NO_PATTERN
    else:
        effects = {_effect_of(cell, grid, rules) for cell in flips}
        hint, moral = ADVICE[next(effect for effect in ADVICE if effect in effects)]
    shapes = counted(before.distinct, "shape")
    return hint, f"{moral} Here {shapes} became {after.distinct}."


def _effect_of(cell: Cell, grid: Grid, rules: Rules) -> str:
    gained = len(find_islands(grid.flipped([cell]), rules)) - len(find_islands(grid, rules))
    return "cut" if gained > 0 else "join" if gained < 0 else "mend"
