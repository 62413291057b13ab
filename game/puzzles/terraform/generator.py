"""Generate a Terraform level from a seed.

Boards are drafted from the recipes for a difficulty until one passes every test. Its par must be as
planned, with at most two solutions, and it must not be winnable by a shortcut that needs no thought
about shapes. The hint and the takeaway are chosen by what the solution does.
"""

from itertools import combinations, cycle, product

from game.core.grid import Cell, Cells, Grid
from game.core.jobs import Steps
from game.core.level import Level
from game.core.rules import Rules
from game.core.solver import Solution, find_islands, solve
from game.core.words import counted
from game.puzzles.generating.dice import Dice, first_to_pass
from game.puzzles.generating.generator import dice_for
from game.puzzles.generating.level_text import title
from game.puzzles.terraform.boards import Fall, Rise, altered, broken, fused
from game.puzzles.terraform.par import fewest_ways
from game.puzzles.terraform.rules import SPARE_FLIPS, Terraform

MOST_WAYS = 2  # solutions that a level may have
ATTEMPTS_PER_RECIPE = 25
# The recipes for each difficulty.
RECIPES: dict[int, tuple[Fall | Rise, ...]] = {
    1: (
        Fall((7, 9), (5, 6), (2,), (broken,)),
        Fall((7, 9), (5, 6), (1, 1), (broken,)),
        Fall((7, 9), (4, 5), (2,), (fused,)),
        Fall((8, 10), (4, 5), (2, 2), (altered,)),
        Rise((7, 9), (3, 3), twigs=2, par=1, least_rise=2),
        Rise((7, 9), (4, 3), twigs=1, par=1, least_rise=3),
    ),
    2: (
        Fall((9, 10), (6, 7), (2, 2), (broken,), lookalikes=True),
        Fall((9, 10), (5, 6), (2, 1), (fused,)),
        Fall((9, 10), (7, 8), (2,), (fused,)),
        Fall((9, 10), (6, 7), (2, 2), (altered,), lookalikes=True),
        Fall((10, 10), (6, 7), (1, 2, 1), (broken,), lookalikes=True),
        Rise((8, 10), (4, 4), twigs=5, par=1, least_rise=3),
        Rise((10, 10), (3, 4), twigs=0, par=1, least_rise=3, twin=True),
    ),
    3: (
        Fall((9, 10), (6, 7), (1, 1), (broken, broken)),
        Fall((9, 10), (6, 7), (1, 1), (broken, altered)),
        Fall((9, 10), (5, 7), (1,), (fused, broken)),
        Fall((9, 10), (6, 8), (2,), (altered, altered)),
        Rise((9, 10), (3, 3, 3), twigs=4, par=2, least_rise=4),
        Rise((9, 10), (4, 4), twigs=10, par=2, least_rise=5),
    ),
    4: (
        Fall((10, 10), (6, 7), (1, 1, 1), (broken, broken), lookalikes=True),
        Fall((10, 10), (6, 8), (1, 1), (fused, broken), lookalikes=True),
        Fall((10, 10), (7, 8), (1, 2), (broken, altered), lookalikes=True),
        Fall((10, 10), (6, 7), (2, 1), (fused, altered)),
        Fall((9, 10), (6, 8), (0,), (fused, broken)),
        Rise((10, 10), (4, 4, 3), twigs=10, par=2, least_rise=5),
        Rise((10, 10), (4, 4), twigs=18, par=2, least_rise=5),
    ),
    5: (
        Fall((10, 10), (7, 9), (1, 1), (broken, altered, broken), lookalikes=True),
        Fall((10, 10), (6, 7), (1,), (fused, broken, altered)),
        Fall((9, 10), (8, 10), (0,), (altered, broken, altered)),
        Fall((10, 10), (7, 8), (0, 1), (broken, broken, altered)),
        Rise((10, 10), (4, 3, 3), twigs=12, par=3, least_rise=6),
        Rise((10, 10), (4, 4), twigs=22, par=3, least_rise=6),
    ),
}

# For each thing that a flip can do when the count must fall, a hint and a takeaway.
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
# A hint and a takeaway for a fall that changes every island.
NO_PATTERN = (
    "The shape to aim for may not be on the board yet. Lay the islands over each other.",
    "Near-twins can meet in the middle, at a shape that none of them had.",
)
# A hint and a takeaway for a rise that cuts an island with a twin, and then for any other rise.
CUT_A_TWIN = (
    "Cutting an island loses its shape, unless another island has it too.",
    "Cut a twin, and its shape lives on in the other.",
)
CUT_WITH_CARE = (
    "Picture the pieces that each junction would leave. Twins among them count once.",
    "The best cut is the one whose pieces are new shapes.",
)


def make_level(seed: int, difficulty: int, rules: Rules) -> Steps[Level]:
    """Return the Terraform level for a seed, a difficulty from 1 to 5 and a set of rules."""
    dice = dice_for("terraform", seed, difficulty)
    # Some recipes seldom work under some rules, so each has its turn and then gives way.
    shuffled = dice.shuffled(RECIPES[difficulty])
    recipes = cycle(recipe for recipe in shuffled for _ in range(ATTEMPTS_PER_RECIPE))
    return (yield from first_to_pass(lambda: _attempt(dice, next(recipes), rules)))


def _attempt(dice: Dice, recipe: Fall | Rise, rules: Rules) -> Steps[Level | None]:
    """Draft one board from a recipe. Return it as a level, or None if it is not a good puzzle."""
    draft = yield from recipe.draft(dice, rules)
    if not draft:
        return None
    grid, task = draft
    yield 0
    board = solve(grid, rules)
    if has_shortcut(board, task, rules):
        return None
    ways = yield from fewest_ways(grid, rules, task.target, task.flips, MOST_WAYS + 1)
    if not 1 <= len(ways) <= MOST_WAYS or len(ways[0]) < task.flips:
        return None
    if task.target < board.distinct:
        for way in ways:
            yield 0
            if not makes_twins(grid, way, rules):
                return None
    yield 0
    hint, takeaway = hint_and_takeaway(grid, ways[0], rules)
    return Level(grid, title(dice), hint=hint, takeaway=takeaway, rules=rules, task=task)


def has_shortcut(board: Solution, task: Terraform, rules: Rules) -> bool:
    """Return whether the task can be won with no thought about shapes, counting spare flips too.

    The shortcuts are raising a speck, sinking whole islands, and bridging any islands that lie
    near.
    """
    fall = board.distinct - task.target
    allowed = task.flips + SPARE_FLIPS
    if fall <= 0:
        return fall >= -1  # a speck is one new shape
    # Where corners join, bridges are so short that few small boards could rule out the last flip.
    for_bridges = allowed - 1 if rules.diagonals else allowed
    return _can_sink(board, fall, allowed) or _can_bridge(board, fall, for_bridges, rules)


def makes_twins(grid: Grid, flips: Cells, rules: Rules) -> bool:
    """Return whether every island that these flips change ends up with a twin."""
    old_islands = set(solve(grid, rules).islands)
    after = solve(grid.flipped(flips), rules)
    return old_islands.issuperset(_islands_without_twins(after))


def _islands_without_twins(board: Solution) -> list[Cells]:
    """Return the cells of each island that is the only one of its shape."""
    return [board.islands[family[0]] for family in board.families if len(family) == 1]


def _can_sink(board: Solution, shapes: int, flips: int) -> bool:
    """Return whether `flips` are enough to sink every island of `shapes` different shapes."""
    areas = sorted(len(family) * len(board.islands[family[0]]) for family in board.families)
    return sum(areas[:shapes]) <= flips


def _can_bridge(board: Solution, shapes: int, flips: int, rules: Rules) -> bool:
    """Return whether `flips` are enough to lose `shapes` shapes just by building bridges.

    Joining two islands that have no twins loses a shape. The shortest bridges are built first, as
    in Kruskal's algorithm.
    """
    loners = _islands_without_twins(board)
    group_of = list(range(len(loners)))
    pairs = combinations(range(len(loners)), 2)
    bridges = sorted((_bridge_length(loners[a], loners[b], rules), a, b) for a, b in pairs)
    lengths = []
    for length, a, b in bridges:
        kept, lost = group_of[a], group_of[b]
        if kept != lost:
            group_of = [kept if group == lost else group for group in group_of]
            lengths.append(length)
    return len(lengths) >= shapes and sum(lengths[:shapes]) <= flips


def _bridge_length(first: Cells, second: Cells, rules: Rules) -> int:
    """Return the fewest cells that must be raised to join two islands."""
    spans = [(abs(r - r2), abs(c - c2)) for (r, c), (r2, c2) in product(first, second)]
    return min(max(span) if rules.diagonals else sum(span) for span in spans) - 1


def hint_and_takeaway(grid: Grid, flips: Cells, rules: Rules) -> tuple[str, str]:
    """Return a hint and a takeaway that suit what the solution `flips` does to the board."""
    before, after = solve(grid, rules), solve(grid.flipped(flips), rules)
    untouched = set(before.islands) & set(after.islands)
    if after.distinct > before.distinct:
        twins = {island for family in before.families if len(family) > 1 for island in family}
        cuts_a_twin = any(before.island_at.get(cell) in twins for cell in flips)
        hint, takeaway = CUT_A_TWIN if cuts_a_twin else CUT_WITH_CARE
    elif not untouched:
        hint, takeaway = NO_PATTERN
    else:
        effects = {_effect_of(cell, grid, rules) for cell in flips}
        hint, takeaway = ADVICE[next(effect for effect in ADVICE if effect in effects)]
    shapes = counted(before.distinct, "shape")
    return hint, f"{takeaway} Here {shapes} became {after.distinct}."


def _effect_of(cell: Cell, grid: Grid, rules: Rules) -> str:
    """Return "cut" if flipping a cell makes more islands, "join" if fewer, and otherwise "mend"."""
    gained = len(find_islands(grid.flipped([cell]), rules)) - len(find_islands(grid, rules))
    if gained == 0:
        return "mend"
    return "cut" if gained > 0 else "join"
