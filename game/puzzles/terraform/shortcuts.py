"""Ways to win that take no thought about shapes. A generated level allows none of them."""

from itertools import combinations, product

from game.core.grid import Cells, Grid
from game.core.rules import Rules
from game.core.solver import Solution, solve
from game.puzzles.terraform.round import SPARE_FLIPS
from game.puzzles.terraform.task import Terraform


def has_shortcut(board: Solution, task: Terraform, rules: Rules) -> bool:
    """Whether specks, sunken islands or any old bridges win, given the spare flips too."""
    fall, allowed = board.distinct - task.target, task.flips + SPARE_FLIPS
    if fall <= 0:
        return fall >= -1  # a speck is one new shape
    # Where corners join, bridges are so short that few small boards could rule out the last flip.
    for_bridges = allowed - 1 if rules.diagonals else allowed
    return _can_sink(board, fall, allowed) or _can_bridge(board, fall, for_bridges, rules)


def makes_twins(grid: Grid, flips: Cells, rules: Rules) -> bool:
    """Whether every island that these flips change ends up with a twin."""
    before, after = set(solve(grid, rules).islands), solve(grid.flipped(flips), rules)
    return before.issuperset(_loners(after))


def _loners(board: Solution) -> list[Cells]:
    return [board.islands[family[0]] for family in board.families if len(family) == 1]


def _can_sink(board: Solution, shapes: int, flips: int) -> bool:
    areas = sorted(len(family) * len(board.islands[family[0]]) for family in board.families)
    return sum(areas[:shapes]) <= flips


def _can_bridge(board: Solution, shapes: int, flips: int, rules: Rules) -> bool:
    """Joining two islands that have no twins loses a shape. The shortest bridges go first."""
    loners = _loners(board)
    group_of = list(range(len(loners)))
    pairs = combinations(range(len(loners)), 2)
    lengths = []
    for length, a, b in sorted((_gap(loners[a], loners[b], rules), a, b) for a, b in pairs):
        if (kept := group_of[a]) != (lost := group_of[b]):
            group_of = [kept if group == lost else group for group in group_of]
            lengths.append(length)
    return len(lengths) >= shapes and sum(lengths[:shapes]) <= flips


def _gap(first: Cells, second: Cells, rules: Rules) -> int:
    """The cells of the shortest bridge."""
    spans = [(abs(r - r2), abs(c - c2)) for (r, c), (r2, c2) in product(first, second)]
    return min(max(span) if rules.diagonals else sum(span) for span in spans) - 1
