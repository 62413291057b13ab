"""The one table of mistaken solvers.

It explains a wrong guess, names a level's trap, supplies the classroom's broken keys and gives
each bot its flaw. A mistake either plays by the wrong rules or groups by the wrong key.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial

from game.core.grid import LAND, Cells, Grid, moved
from game.core.jobs import Steps, finish, run_in_thread, scale_progress
from game.core.pictures import rows_of, standard_shape
from game.core.rules import CORNERS, SIDES, USUAL_ORDER, Directions, Rules
from game.core.search import Act, depth_first
from game.core.shapes import box_of, shape_of
from game.core.solver import Solution
from game.core.stepwise import (
    CELLS_A_STEP,
    group_in_steps,
    group_twins,
    islands_in_steps,
    solve_in_steps,
)

BACK_MARK = "*"  # in a key of moves; a letter could be taken for a shape's
DIRECTION_MARKS = {step: name for name, step in SIDES.items()} | {
    step: f"({name})" for name, step in CORNERS.items()
}


@dataclass(frozen=True)
class KeyInput:
    """An island, with everything else that a key function may look at."""

    cells: Cells
    board_width: int
    directions: Directions


def offsets(island: KeyInput) -> Hashable:
    """Return the right key: each cell's offset from the island's first cell."""
    return tuple(sorted(shape_of(island.cells)))


def positions(island: KeyInput) -> Hashable:
    """Return a wrong key: where the cells are on the board, so no two islands ever match."""
    return tuple(sorted(island.cells))


def area(island: KeyInput) -> Hashable:
    """Return a wrong key: the number of cells."""
    return len(island.cells)


def bounding_box(island: KeyInput) -> Hashable:
    """Return a wrong key: the island's height and width."""
    return box_of(island.cells)


def marked_moves(cells: Cells, directions: Directions) -> Iterator[str]:
    """Yield the letter of each move of a depth-first search, and a mark wherever it goes back."""
    grid = Grid(rows_of(cells))
    for act, cell, source in depth_first(grid, (0, grid.rows[0].index(LAND)), directions, set()):
        if act is Act.FIND:
            yield DIRECTION_MARKS[cell[0] - source[0], cell[1] - source[1]]
        elif act is Act.LEAVE and cell != source:
            yield BACK_MARK


def moves_without_backtracking(island: KeyInput) -> Hashable:
    """Return a wrong key: a depth-first search's moves, with no mark where it goes back."""
    return "".join(marked_moves(island.cells, island.directions)).replace(BACK_MARK, "")


def row_and_column_counts(island: KeyInput) -> Hashable:
    """Return a wrong key: how many cells lie in each row, and in each column."""
    rows, columns = (Counter(sorted(line)) for line in zip(*island.cells, strict=True))
    return tuple(rows.values()), tuple(columns.values())


def flattened_offsets(island: KeyInput) -> Hashable:
    """Return a wrong key: each offset as one number, row × board width + column."""
    return tuple(sorted({r * island.board_width + c for r, c in shape_of(island.cells)}))


# Islands that share one of these keys have equally many cells.
KEYS_THAT_TELL_AREA = (positions, area, moves_without_backtracking, row_and_column_counts)


@dataclass(frozen=True)
class Flaw:
    """What the classroom or a bot needs to present a wrong shape key."""

    code: str  # the key, as a few lines of Python
    fix: str  # a sentence on how to mend it
    example: Grid  # a counter-example with the fewest land cells
    given: str = ""  # what the code takes for granted


@dataclass(frozen=True)
class Mistake:
    """One way to count shapes wrongly: a wrong key, or a wrong belief about the rules."""

    name: str
    title: str
    belief: str  # completes "4 is what you get if ..."
    key: Callable[[KeyInput], Hashable] = offsets
    deed: str = ""  # completes "11 of 30 ..."
    switches: Mapping[str, bool] = field(default_factory=dict, hash=False)  # rules that it assumes
    flaw: Flaw | None = None

    def rules_believed(self, rules: Rules) -> Rules:
        """Return the rules that this solver plays by, when the true ones are `rules`."""
        return replace(rules, **self.switches)

    def is_wrong_under(self, rules: Rules) -> bool:
        """Return whether this is a mistake at all. It is not if the rules agree with its belief."""
        return not self.switches or self.rules_believed(rules) != rules

    def key_of(self, cells: Cells, width: int, rules: Rules, order: str = USUAL_ORDER) -> Hashable:
        """Return this solver's key for an island, laid in the pose that its twins agree on.

        `width` is the board's, and `order` is that in which neighbours are tried. Only some keys
        use them.
        """
        laid = moved(standard_shape(cells, rules), min(cells))
        return self.key(KeyInput(laid, width, rules.directions(order)))

    def code(self, width: int, rules: Rules) -> list[str]:
        """Return the lines of Python in which a bot states this key, or none if it is no bot.

        `width` is the board's, which a key may use as a number.
        """
        if not self.flaw:
            return []
        notes = [self.flaw.given] if self.flaw.given else []
        if len(rules.poses()) > 1:
            notes.append("twins are first laid the same way")
        code = self.flaw.code.replace("WIDTH", str(width))
        return [*(f"# {note}" for note in notes), *code.splitlines()]

    def solve(self, grid: Grid, rules: Rules, order: str = USUAL_ORDER) -> Solution:
        """Return the islands and families that someone who makes this mistake would find."""
        return finish(self.solve_in_steps(grid, rules, order))

    def solve_in_steps(self, grid: Grid, rules: Rules, order: str = USUAL_ORDER) -> Steps[Solution]:
        """Return what `solve` returns, pausing often."""
        believed = self.rules_believed(rules)
        islands = yield from scale_progress(islands_in_steps(grid, believed), 0, 0.3)
        if self.key is offsets:
            grouping = group_twins(islands, believed)
        else:
            key = partial(self.key_in_steps, width=grid.width, rules=believed, order=order)
            grouping = group_in_steps(islands, key, key_tells_area=self.key in KEYS_THAT_TELL_AREA)
        return (yield from scale_progress(grouping, 0.3, 1))

    def key_in_steps(self, cells: Cells, width: int, rules: Rules, order: str) -> Steps[Hashable]:
        """Return what `key_of` returns.

        A vast island's key is made in a thread, as it cannot pause.
        """
        key = partial(self.key_of, cells, width, rules, order)
        return key() if len(cells) < CELLS_A_STEP else (yield from run_in_thread(key))


_TABLE = (
    Mistake(
        "islands",
        "Absolute coordinates",
        "every island counts, twins too",
        positions,
        deed="counted every island, twins too",
        flaw=Flaw(
            "def key_of(island):\n    return frozenset(island)",
            "Subtract the first cell from every cell, so that the key forgets where it was.",
            Grid.parse("101"),
        ),
    ),
    Mistake(
        "turned",
        "Turns",
        "turned shapes count as the same",
        deed="counted turned shapes as the same",
        switches={"rotations": True},
    ),
    Mistake(
        "mirrored",
        "Mirrors",
        "mirror images count as the same",
        deed="counted mirror images as the same",
        switches={"reflections": True},
    ),
    Mistake(
        "corners",
        "Corners",
        "land joins at corners",
        deed="joined land at corners",
        switches={"diagonals": True},
    ),
    Mistake(
        "no-turns",
        "No turns",
        "turned shapes count as different",
        deed="counted turned shapes as different",
        switches={"rotations": False},
    ),
    Mistake(
        "no-mirrors",
        "No mirrors",
        "mirror images count as different",
        deed="counted mirror images as different",
        switches={"reflections": False},
    ),
    Mistake(
        "no-corners",
        "No corners",
        "land does not join at corners",
        deed="did not join land at corners",
        switches={"diagonals": False},
    ),
    Mistake(
        "area",
        "Area only",
        "islands with equally many cells count as the same",
        area,
        deed="compared only the number of cells",
        flaw=Flaw(
            "def key_of(island):\n    return len(island)",
            "Keep where each cell is, not only how many there are.",
            Grid.parse("1101/0001"),
        ),
    ),
    Mistake(
        "bounding-box",
        "Bounding box",
        "islands of equal height and equal width count as the same",
        bounding_box,
        deed="compared only height and width",
        flaw=Flaw(
            "def key_of(island):\n"
            "    rows = {r for r, c in island}\n"
            "    cols = {c for r, c in island}\n"
            "    return len(rows), len(cols)",
            "Keep which cells of the box are land, not only its size.",
            Grid.parse("11011/10001"),
        ),
    ),
    Mistake(
        "no-backtrack",
        "No backtrack mark",
        "only the moves of a depth-first search are compared, not where it turns back",
        moves_without_backtracking,
        deed="compared moves, but not where they turn back",
        flaw=Flaw(
            'MOVES = {(0, 1): "R", (1, 0): "D",\n'
            '         (0, -1): "L", (-1, 0): "U"}\n'
            "def fill(grid, r, c, seen):\n"
            "  seen.add((r, c))\n"
            "  for r2, c2 in neighbours(grid, r, c):\n"
            "    if (grid[r2][c2] == 1 and\n"
            "        (r2, c2) not in seen):\n"
            "      key.append(MOVES[r2 - r, c2 - c])\n"
            "      fill(grid, r2, c2, seen)",
            "Add a mark each time the search backtracks, or record offsets instead of moves.",
            Grid.parse("11011/10001"),
            "it tries R, D, L and U in turn",
        ),
    ),
    Mistake(
        "row-column-counts",
        "Row and column counts",
        "only the number of cells in each row and column is compared",
        row_and_column_counts,
        deed="compared only the cells in each row and column",
        flaw=Flaw(
            "def key_of(island):\n    rs, cs = zip(*island)\n    return tally(rs), tally(cs)",
            "Keep each cell's row and column together, as one offset.",
            Grid.parse("0110110/1100011"),
            "tally: cells per line, in order",
        ),
    ),
    Mistake(
        "flattened",
        "Flattened offsets",
        "each offset is squeezed into one number, row × width + column",
        flattened_offsets,
        deed="squeezed each offset into one number",
        flaw=Flaw(
            "def key_of(offsets):\n"
            "    return frozenset(\n"
            "        r * WIDTH + c\n"
            "        for r, c in offsets)",
            "A column offset can be negative: keep the pair, or multiply by twice the width.",
            Grid.parse("11/10/00/01/11"),
            "offsets: from its first cell",
        ),
    ),
)
MISTAKES = {mistake.name: mistake for mistake in _TABLE}
BOTS = {name: mistake for name, mistake in MISTAKES.items() if mistake.flaw}


def confused_pair(truth: Solution, belief: Solution) -> tuple[int, int] | None:
    """Return the numbers of the first two islands that only one of two groupings calls twins.

    Returns None if the groupings agree. Both must be of the same islands.
    """
    for island, (right, believed) in enumerate(zip(truth.family_of, belief.family_of, strict=True)):
        for earlier in (belief.families[believed][0], truth.families[right][0]):
            if (truth.family_of[earlier] == right) != (belief.family_of[earlier] == believed):
                return earlier, island
    return None


def islands_concerned(truth: Solution, belief: Solution) -> tuple[int, ...]:
    """Return the numbers of the first true islands that a mistaken solver's `belief` gets wrong.

    They are a pair that it groups wrongly, or those that it joins or splits. If it gets nothing
    wrong, the result is ().
    """
    if truth.islands == belief.islands:
        return confused_pair(truth, belief) or ()
    true_islands = set(truth.islands)
    misjoined = next(island for island in belief.islands if island not in true_islands)
    return tuple(sorted({truth.island_at[cell] for cell in misjoined}))


def wrong_answers(grid: Grid, rules: Rules) -> Steps[dict[str, int]]:
    """Return the name of each mistake that miscounts this board, with the answer that it gives."""
    right = (yield from scale_progress(solve_in_steps(grid, rules), 0, 0)).distinct
    answers = {}
    for number, mistake in enumerate(_TABLE):
        if mistake.is_wrong_under(rules):
            shares = number / len(_TABLE), (number + 1) / len(_TABLE)
            belief = yield from scale_progress(mistake.solve_in_steps(grid, rules), *shares)
            answers[mistake.name] = belief.distinct
            yield shares[1]
    return {name: answer for name, answer in answers.items() if answer != right}
