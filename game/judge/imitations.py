"""Solvers that make one known mistake each. A solution that answers as one does has made it."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import asdict, dataclass
from functools import partial
from itertools import combinations, permutations, product

from game.core.count import count_distinct
from game.core.grid import Cells, Grid
from game.core.mistakes import BOTS, MISTAKES, Mistake, moves_without_backtracking, positions
from game.core.rules import USUAL_ORDER, Directions, Pose, Rules
from game.core.shapes import canonical, posed, shape_of
from game.core.solver import find_islands
from game.core.words import WAYS

ORDERS = ["".join(order) for order in permutations(USUAL_ORDER)]
TITLES = {
    "bounds": "Bounds",
    "wrap": "An index wraps",
    "direction": "A missing direction",
    "separator": "A missing separator",
    "sum": "A sum as the key",
    "characters": "Characters",
    "constant": "Always one answer",
}
ONE_POSE = {
    Pose(0, mirrored=True): ("mirrored", "mirror images from left to right count as the same"),
    Pose(2, mirrored=True): ("mirrored", "mirror images from top to bottom count as the same"),
    Pose(2): ("turned", "half turns count as the same"),
}
TWINS_APART = (
    "Check that each island's key starts empty, that it holds offsets from the island's first "
    "cell, and that equal keys are counted once."
)
BREADTH_FIRST_MOVES = (
    "The key lists the moves of a breadth-first search, but not which cell each was made from. "
    "Add a mark after each cell's neighbours, or record offsets instead of moves."
)


@dataclass(frozen=True)
class Cause:
    name: str  # for scripts; a mistaken solver's, where it is one of those
    words: str

    @property
    def title(self) -> str:
        return MISTAKES[self.name].title if self.name in MISTAKES else TITLES[self.name]


Imitation = tuple[Cause, Callable[[Grid], int]]


def imitations(rules: Rules) -> Iterator[Imitation]:
    for switches in product((False, True), repeat=3):
        if (believed := Rules(*switches)) != rules:
            yield _other_rules(believed, rules), partial(count_distinct, rules=believed)
    for pose, (name, belief) in ONE_POSE.items():
        cause = Cause(name, f"Its answers are what you get if {belief}.")
        yield cause, partial(_with_one_pose, pose, rules)
    for mistake in BOTS.values():
        follows_the_search = mistake.key is moves_without_backtracking
        for order in ORDERS if follows_the_search else [USUAL_ORDER]:
            yield cause_of(mistake), partial(_with_key, mistake, order, rules)
    for order in ORDERS:
        cause = Cause("no-backtrack", BREADTH_FIRST_MOVES)
        yield cause, partial(_with_breadth_first_moves, rules.directions(order), rules)
    every_way = rules.directions()
    for count in (1, 2):
        for missing in combinations(every_way, count):
            ways = " or ".join(WAYS[each] for each in missing)
            words = f"The fill never goes {ways}, so it takes some islands in pieces."
            kept = tuple(each for each in every_way if each not in missing)
            yield Cause("direction", words), partial(_with_directions, kept, rules)


def cause_of(mistake: Mistake) -> Cause:
    fix = f" {mistake.flaw.fix}" if mistake.flaw else ""
    if mistake.key is positions:  # the same answers have other causes in real code
        fix = f" {TWINS_APART}"
    return Cause(mistake.name, f"Its answers are what you get if {mistake.belief}.{fix}")


def _other_rules(believed: Rules, rules: Rules) -> Cause:
    differences = asdict(believed).items() - asdict(rules).items()
    made = [it for it in MISTAKES.values() if it.switches and it.switches.items() <= differences]
    beliefs = ", and ".join(each.belief for each in made)
    return Cause(made[0].name, f"Its answers are what you get if {beliefs}.")


def _with_one_pose(pose: Pose, rules: Rules, grid: Grid) -> int:
    islands = find_islands(grid, rules)
    return len({frozenset((shape_of(each), posed(each, pose))) for each in islands})


def _with_key(mistake: Mistake, order: str, rules: Rules, grid: Grid) -> int:
    islands = find_islands(grid, rules)
    return len({mistake.key_of(each, grid.width, rules, order) for each in islands})


def _fills(grid: Grid, directions: Directions) -> Iterator[tuple[Cells, Hashable]]:
    """What each breadth-first fill takes, and its moves, even where a step cannot be undone."""
    unseen = set(land := grid.land())
    for start in (cell for cell in land if cell in unseen):
        unseen.remove(start)
        cells, moves, waiting = {start}, [], deque([start])
        while waiting:
            r, c = waiting.popleft()
            for dr, dc in directions:
                if (neighbour := (r + dr, c + dc)) in unseen:
                    unseen.remove(neighbour)
                    cells.add(neighbour)
                    waiting.append(neighbour)
                    moves.append((dr, dc))
        yield frozenset(cells), tuple(moves)


def _with_breadth_first_moves(directions: Directions, rules: Rules, grid: Grid) -> int:
    return len({moves for _, moves in _fills(grid, directions)})


def _with_directions(directions: Directions, rules: Rules, grid: Grid) -> int:
    return len({canonical(cells, rules) for cells, _ in _fills(grid, directions)})
