"""Solvers that make one known mistake each. A solution that answers as one does has made it."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import partial
from itertools import combinations, permutations, product

from game.core.grid import Cells, Grid
from game.core.mistakes import BOTS, MISTAKES, Mistake, moves_without_backtracking, positions
from game.core.pictures import rows_of
from game.core.rules import USUAL_ORDER, Directions, Pose, Rules
from game.core.shapes import posed, shape_of
from game.core.solver import find_islands
from game.core.words import WAYS
from game.judge.packing import stacked
from game.judge.problems import Problem

# Every order in which a fill can try a cell's four neighbours.
NEIGHBOUR_ORDERS = ["".join(order) for order in permutations(USUAL_ORDER)]

# The title of each cause that is not in the table of mistakes, by its name.
CAUSE_TITLES = {
    "bounds": "The board’s edge",
    "wrap": "An index wraps",
    "direction": "A missing direction",
    "separator": "A missing separator",
    "sum": "A sum as the key",
    "characters": "Characters",
    "constant": "Always one answer",
    "other-problem": "Another problem",
    # What a recording or an exception can show.
    "endless": "It never stops",
    "refill": "An island filled again",
    "fills-water": "A fill on water",
    "stops-short": "A fill stops short",
    "strays": "A fill strays",
    "skipped": "Land is skipped",
    "early-return": "An early return",
    "same-key": "Two shapes share a key",
    "different-keys": "Twins get two keys",
    "unhashable": "A key that can change",
    "collection": "Lists, sets and pairs",
    "no-return": "A missing return",
    "scope": "A variable's scope",
    "call": "A call's arguments",
    "empty": "Nothing to choose from",
    "missing-key": "A missing key",
    "index": "An index out of range",
    # What else an edit can show.
    "marks": "Marking cells",
    "condition": "A wrong test",
    "mixed-up": "Mixed-up names",
    "arithmetic": "Arithmetic",
    "no-effect": "A line with no effect",
    "misplaced": "A misplaced line",
    # What only a step of Write it can show.
    "syntax": "Python cannot read it",
    "unfinished": "Not finished yet",
    "kept-state": "It remembers the last call",
    "wrong-number": "The wrong number",
    "slow": "Too slow",
    "wrong-cells": "The wrong cells",
    "not-a-queue": "Not in a queue’s order",
    "earlier-step": "A fault in an earlier step",
}
# A key may be blind to just one pose. For each, the cause's name and what the key believes.
SINGLE_POSE_MISTAKES = {
    Pose(0, mirrored=True): ("mirrored", "mirror images from left to right count as the same"),
    Pose(2, mirrored=True): ("mirrored", "mirror images from top to bottom count as the same"),
    Pose(2): ("turned", "half turns count as the same"),
}
TWINS_APART_ADVICE = (
    "Check that each island's key starts empty, that it holds offsets from the island's first "
    "cell, and that equal keys are counted once."
)
BREADTH_FIRST_MOVES_WORDS = (
    "The key lists the moves of a breadth-first search, but not which cell each was made from. "
    "Add a mark after each cell's neighbours, or record offsets instead of moves."
)


@dataclass(frozen=True)
class Cause:
    """The mistake that probably made a solution fail."""

    name: str  # a key of `MISTAKES` or of `CAUSE_TITLES`; scripts get it in the JSON report
    words: str  # sentences for the learner, on what is wrong and perhaps how to mend it

    @property
    def title(self) -> str:
        """A few words that name the mistake, such as "A missing separator"."""
        return MISTAKES[self.name].title if self.name in MISTAKES else CAUSE_TITLES[self.name]


Imitation = tuple[Cause, Callable[[Grid], int]]  # a mistake, and a solver that makes it


def imitations(problem: Problem, rules: Rules) -> Iterator[Imitation]:
    """Yield each known mistake in this problem, with a function that answers as it would."""
    if problem.has_keys:
        beliefs = [Rules(*switches) for switches in product((False, True), repeat=3)]
    else:
        beliefs = [replace(rules, diagonals=not rules.diagonals)]
    for believed in beliefs:
        if believed != rules:
            yield _wrong_rules_cause(believed, rules), partial(_answer_under, believed, problem)

    if problem.has_keys:
        yield from _wrong_keys(rules)

    directions = rules.directions()
    for missing in (*combinations(directions, 1), *combinations(directions, 2)):
        ways = " or ".join(WAYS[direction] for direction in missing)
        words = f"Its answers are what you get if a fill never goes {ways}."
        kept = tuple(direction for direction in directions if direction not in missing)
        yield Cause("direction", words), partial(_answer_going_only, kept, problem, rules)


def _wrong_keys(rules: Rules) -> Iterator[Imitation]:
    """Yield each known mistake in a key, with a function that counts shapes as it would."""
    for pose, (name, belief) in SINGLE_POSE_MISTAKES.items():
        cause = Cause(name, f"Its answers are what you get if {belief}.")
        yield cause, partial(_count_ignoring_pose, pose, rules)

    for mistake in BOTS.values():
        depends_on_order = mistake.key is moves_without_backtracking
        orders = NEIGHBOUR_ORDERS if depends_on_order else [USUAL_ORDER]
        for order in orders:
            yield cause_of(mistake), partial(_count_with_mistaken_key, mistake, order, rules)

    for order in NEIGHBOUR_ORDERS:
        cause = Cause("no-backtrack", BREADTH_FIRST_MOVES_WORDS)
        yield cause, partial(_count_by_breadth_first_moves, rules.directions(order))


def cause_of(mistake: Mistake) -> Cause:
    """Return one of the table's mistakes as a cause, with advice on mending it if there is any."""
    words = f"Its answers are what you get if {mistake.belief}."
    if mistake.key is positions:  # in real code, several other slips give the same answers
        words += f" {TWINS_APART_ADVICE}"
    elif mistake.flaw:
        words += f" {mistake.flaw.fix}"
    return Cause(mistake.name, words)


def _wrong_rules_cause(believed: Rules, rules: Rules) -> Cause:
    """Return the cause for a solution that plays by `believed` when it should play by `rules`."""
    wrong_switches = asdict(believed).items() - asdict(rules).items()
    mistakes = [
        mistake
        for mistake in MISTAKES.values()
        if mistake.switches and mistake.switches.items() <= wrong_switches
    ]
    beliefs = ", and ".join(mistake.belief for mistake in mistakes)
    return Cause(mistakes[0].name, f"Its answers are what you get if {beliefs}.")


def _answer_under(believed: Rules, problem: Problem, grid: Grid) -> int:
    """Return the answer that would be right under other rules."""
    return problem.oracle(grid, believed)


def _count_ignoring_pose(pose: Pose, rules: Rules, grid: Grid) -> int:
    """Return the number of shapes, if a shape and its image in this one pose count as the same."""
    islands = find_islands(grid, rules)
    return len({frozenset((shape_of(island), posed(island, pose))) for island in islands})


def _count_with_mistaken_key(mistake: Mistake, order: str, rules: Rules, grid: Grid) -> int:
    """Return how many different keys a mistake gives, with neighbours tried in this order."""
    islands = find_islands(grid, rules)
    return len({mistake.key_of(island, grid.width, rules, order) for island in islands})


def _count_by_breadth_first_moves(directions: Directions, grid: Grid) -> int:
    """Return the number of shapes, if an island's key is only its breadth-first search's moves."""
    return len({moves for _, moves in _breadth_first_fills(grid, directions)})


def _answer_going_only(directions: Directions, problem: Problem, rules: Rules, grid: Grid) -> int:
    """Return the answer of a fill that can step only in these directions.

    It is the right answer for a board on which each piece that such a fill takes is an island.
    """
    pieces = [rows_of(cells) for cells, _ in _breadth_first_fills(grid, directions)]
    return problem.oracle(Grid(stacked(pieces)) if pieces else grid, rules)


def _breadth_first_fills(grid: Grid, directions: Directions) -> Iterator[tuple[Cells, Hashable]]:
    """Yield, for each fill that a scan starts, the cells that it takes and the moves it makes.

    A direction's opposite may be missing, and then one island can take several fills.
    """
    land = grid.land()
    unseen = set(land)
    for start in land:
        if start not in unseen:
            continue
        unseen.remove(start)
        cells = {start}
        moves = []
        waiting = deque([start])
        while waiting:
            r, c = waiting.popleft()
            for dr, dc in directions:
                if (neighbour := (r + dr, c + dc)) in unseen:
                    unseen.remove(neighbour)
                    cells.add(neighbour)
                    waiting.append(neighbour)
                    moves.append((dr, dc))
        yield frozenset(cells), tuple(moves)
