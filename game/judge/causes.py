"""Naming the likely cause of a failure.

Each `_check_…` function has one mistake in mind, and tries the solution on further boards. It names
that mistake only if those boards bear it out, since no cause is better than a wrong one.
"""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import product

from game.core.grid import LAND, WATER, Cell, Cells, Grid, in_the_corner
from game.core.mistakes import MISTAKES
from game.core.pictures import Picture, rows_of
from game.core.shapes import box_of, shape_of
from game.core.solver import find_islands
from game.core.words import pair
from game.judge.boards import islands_confused_by, noise, shapes_up_to
from game.judge.imitations import TWINS_APART_ADVICE, Cause, cause_of, imitations
from game.judge.packing import (
    LEGAL_SIDE,
    is_legal,
    on_legal_boards,
    on_one_board,
    padded,
    side_by_side,
    stacked,
    transposed,
)
from game.judge.problems import Problem
from game.judge.running.runners import Failure, has_verdict
from game.judge.subject import Subject
from game.puzzles.trial_shapes import small_shapes

Weights = tuple[int, int]  # what a flattened key multiplies a row by, and a column by

# A solution measures offsets from an island's first cell, or from the corner of its box.
OFFSET_STYLES = (shape_of, in_the_corner)

CHARACTERS = Cause(
    "characters",
    'It looks for the characters "1" and "0", but the grid holds the integers 1 and 0.',
)
FLATTENED_BY_A_SIDE = Cause(
    "flattened",
    "Each offset is squeezed into one number with a side of the board, and different offsets can "
    "give the same number. Keep the pair.",
)
SQUARE_BOARDS_ONLY = Cause(
    "bounds", "It is right on square boards only, so rows and columns are mixed up somewhere."
)
POSITION_IN_KEY = Cause(
    "islands", f"Each shape is right alone, but twins get different keys. {TWINS_APART_ADVICE}"
)
SUM_AS_KEY = Cause(
    "sum",
    "The key adds the cells' offsets up, and different shapes can have the same total. "
    "Keep the offsets themselves.",
)
WRAPS = Cause(
    "wrap",
    "An index wraps round, so land on one edge meets land on the opposite edge. "
    "Check 0 <= row and 0 <= column before reading a cell.",
)
SEPARATOR_WORDS = (
    "The key joins numbers into text with a separator missing, so {}. "
    "Put a mark after every number, or keep the numbers as numbers."
)


def likely_cause(subject: Subject, grid: Grid) -> Cause | None:
    """Return the mistake that explains why the solution fails on `grid`, or None if none does.

    `grid` should already have been shrunk.
    """
    if has_verdict(subject.answer(grid), "timeout"):  # each further board could take as long
        return None
    checks = [_check_characters, _check_constant_answer, _check_known_mistakes]
    if subject.problem.has_keys:
        checks += [_check_flattened_key, _check_missing_separator, _check_bounds]
        checks += [_check_position_in_key, _check_sum_as_key]
    else:
        checks.append(_check_bounds)
    for check in checks:
        if subject.has_timed_out_too_often:
            break
        if cause := check(subject, grid):
            return cause
    return None


@cache
def probe_boards(problem: Problem) -> list[Grid]:
    """Return seven varied boards on which to test a guess. Land touches the edges of them all."""
    if problem.is_about_size:
        # Only the largest island shows in the answer, so that one must wind and touch the edges.
        sizes = ((6, 9), (9, 6), (5, 13), (9, 14), (15, 8), (20, 20), (12, 31))
        return [noise(height, width, 0.62) for height, width in sizes]
    thin_shapes = [shape for shape in shapes_up_to(4) if len(shape[0]) < 3]
    return [
        on_one_board(shapes_up_to(4), 24),
        on_one_board(shapes_up_to(3) * 2, 11),
        on_legal_boards(thin_shapes, 2)[0],
        *(noise(height, width, 0.45) for height, width in ((9, 14), (15, 8), (20, 20))),
        on_one_board(shapes_up_to(5), LEGAL_SIDE - 2),
    ]


def _is_right_on_all(subject: Subject, boards: Iterable[Grid]) -> bool:
    """Return whether the solution answers all these boards rightly, stopping at a wrong one."""
    return all(map(subject.is_right, boards))


def _is_legal_and_right(subject: Subject, board: Grid) -> bool:
    """Return whether a board is at most 50×50, and the solution answers it rightly."""
    return is_legal(board) and subject.is_right(board)


def _with_margin(grid: Grid) -> Grid:
    """Return the board with one cell of water added all round it."""
    return padded(grid, top=1, left=1, bottom=1, right=1)


def _confused_pair(subject: Subject, grid: Grid) -> list[Cells]:
    """Return a board's two islands if they differ but were counted as one shape, or else []."""
    islands = find_islands(grid, subject.rules)
    is_confused = (len(islands), subject.expected(grid), subject.answer(grid)) == (2, 2, 1)
    return islands if is_confused else []


def _check_characters(subject: Subject, grid: Grid) -> Cause | None:
    """Return a cause if a Python solution is right once its grid holds "1" and "0", or None."""
    if not subject.runner.is_python or subject.problem.has_text_cells:
        return None
    with subject.runner.giving_text_cells(True):
        is_right = _is_right_on_all(subject, (grid, *probe_boards(subject.problem)[:2]))
    return CHARACTERS if is_right else None


def _check_constant_answer(subject: Subject, grid: Grid) -> Cause | None:
    """Return a cause if the solution gives one count for every board that is tried, or None."""
    answer = subject.answer(grid)
    if isinstance(answer, Failure):
        return None
    if any(subject.answer(board) != answer for board in probe_boards(subject.problem)):
        return None
    if subject.answer(Grid([WATER])) != answer:
        return Cause("constant", f"It returns {answer} whatever land the board holds.")
    return Cause("constant", f"It returns {answer} whatever the board holds.")


def _check_known_mistakes(subject: Subject, grid: Grid) -> Cause | None:
    """Return the cause of the first mistaken solver that answers as the solution does, or None.

    They must agree on `grid` and on all the probe boards, and be wrong on one of the probes.
    """
    probes = probe_boards(subject.problem)
    for cause, count in imitations(subject.problem, subject.rules):
        agrees = all(count(board) == subject.answer(board) for board in (grid, *probes))
        if agrees and not _is_right_on_all(subject, probes):
            return cause
    return None


def _check_flattened_key(subject: Subject, grid: Grid) -> Cause | None:
    """Return a cause if the key squeezes each offset into row × factor + column, or None.

    The factor is either a side of the board, or a fixed number that is too small.
    """
    islands = _confused_pair(subject, grid)
    if not islands:
        return None
    for factor, offsets_of in product(range(1, LEGAL_SIDE + 1), OFFSET_STYLES):
        for weights in _weights_with(factor):
            first, second = (set(_flattened(offsets_of(island), weights)) for island in islands)
            if first != second:
                continue
            if factor in (grid.width, grid.height) and _is_right_on_larger_board(subject, grid):
                is_by_width = weights == (grid.width, 1)
                return cause_of(MISTAKES["flattened"]) if is_by_width else FLATTENED_BY_A_SIDE
            if factor > 4 and _acts_as_flattened_by(subject, weights):
                words = (
                    f"Each offset is squeezed into one number with a factor of {factor}, which is "
                    f"too small for an island {factor} cells across. Keep the pair."
                )
                return Cause("flattened", words)
    return None


def _weights_with(factor: int) -> tuple[Weights, Weights]:
    """Return the weights for row × factor + column, and those for row + column × factor."""
    return (factor, 1), (1, factor)


def _flattened(cells: Cells, weights: Weights) -> list[int]:
    """Return, in rising order, each cell as one number: the weighted sum of its row and column."""
    row_weight, column_weight = weights
    return sorted(r * row_weight + c * column_weight for r, c in cells)


def _is_right_on_larger_board(subject: Subject, grid: Grid) -> bool:
    """Return whether adding water below and to the right makes the solution's answer right.

    That changes no island, so it shows that the key depends on the size of the board.
    """
    larger = (padded(grid, bottom=more, right=more) for more in (7, 8))
    return all(_is_legal_and_right(subject, board) for board in larger)


def _acts_as_flattened_by(subject: Subject, weights: Weights) -> bool:
    """Return whether the solution confuses long islands that these weights do, and no others."""
    factor = max(weights)
    straight_bar = (LAND * min(LEGAL_SIDE, factor + 1),)
    confusable = [straight_bar, *islands_confused_by(factor)]
    longer = islands_confused_by(min(LEGAL_SIDE, factor + 3))
    if weights[0] == 1:  # it is the column that is multiplied, so tall islands are the ones at risk
        confusable = list(map(transposed, confusable))
        longer = list(map(transposed, longer))
    one_for_each_key = {}
    for picture in confusable + longer:
        key = frozenset(_flattened(shape_of(Grid(picture).land()), weights))
        one_for_each_key[key] = picture
    if _is_right_on_all(subject, on_legal_boards(confusable)):
        return False
    return _is_right_on_all(subject, on_legal_boards(one_for_each_key.values()))


def _check_missing_separator(subject: Subject, grid: Grid) -> Cause | None:
    """Return a cause if the key joins numbers into text with a separator missing, or None.

    Two such keys can be equal only if their numbers have the same digits between them.
    """
    islands = _confused_pair(subject, grid)
    if not islands:
        return None
    for offsets_of in OFFSET_STYLES:
        shapes = [offsets_of(island) for island in islands]
        first, second = ([number for cell in shape for number in cell] for shape in shapes)
        if _digits(first) == _digits(second) and max(map(abs, first + second)) > 9:
            is_right_on_small_shapes = _is_right_on_all(subject, probe_boards(subject.problem))
            return _separator_cause(*shapes) if is_right_on_small_shapes else None
        # The numbers that it joins may be flattened offsets.
        for weights in (*_weights_with(grid.width), *_weights_with(grid.height)):
            first, second = (_flattened(shape, weights) for shape in shapes)
            if first != second and _digits(first) == _digits(second):
                return _separator_cause() if _is_right_on_larger_board(subject, grid) else None
    return None


def _digits(numbers: list[int]) -> list[str]:
    """Return all the digits of these numbers, sorted, and without any minus signs."""
    return sorted("".join(str(abs(number)) for number in numbers))


def _separator_cause(first: Cells = frozenset(), second: Cells = frozenset()) -> Cause:
    """Return the cause for a missing separator, with an example of numbers that read the same.

    If the two confused shapes differ in one offset each, and those read alike, it quotes them.
    """
    example = "1 then 12 reads the same as 11 then 2"
    differing = sorted(first ^ second)
    if len(differing) == 2:
        one_text, other_text = (f"{r}{c}" for r, c in differing)
        if one_text == other_text:
            one, other = map(pair, differing)
            example = f"the offsets {one} and {other} both read as {one_text}"
    return Cause("separator", SEPARATOR_WORDS.format(example))


def _check_bounds(subject: Subject, grid: Grid) -> Cause | None:
    """Return a cause if the solution goes wrong only at the edges of a board, or None.

    Water added round a board changes no island, so it can only mend a fault at an edge.
    """

    def is_mended_by_water(**sides: int) -> bool:
        """Return whether the answer is right once `grid` has water added on these sides."""
        return _is_legal_and_right(subject, padded(grid, **sides))

    probes = probe_boards(subject.problem)[:6]
    if _is_right_on_all(subject, probes):  # although land touches their edges
        return None
    boards = (grid, *probes)
    if grid.height != grid.width and _is_right_on_all(subject, map(_padded_to_square, boards)):
        return SQUARE_BOARDS_ONLY
    if not all(_is_legal_and_right(subject, _with_margin(board)) for board in boards):
        return None
    near_sides_mend = is_mended_by_water(top=1, left=1)
    far_sides_mend = is_mended_by_water(bottom=1, right=1)
    if near_sides_mend and far_sides_mend and _wraps_round(subject):
        return WRAPS
    edges = [side for side in ("top", "left", "bottom", "right") if is_mended_by_water(**{side: 1})]
    where = f"the {edges[0]} edge" if len(edges) == 1 else "the edge"
    words = (
        f"It is right while no land touches the edge, so a bounds check or a loop's range is wrong "
        f"at {where}. A cell is on the board when 0 <= row < rows and 0 <= column < columns."
    )
    return Cause("bounds", words)


def _padded_to_square(grid: Grid) -> Grid:
    """Return the board with water added below or to the right, until it is square."""
    side = max(grid.height, grid.width)
    return padded(grid, bottom=side - grid.height, right=side - grid.width)


def _wraps_round(subject: Subject) -> bool:
    """Return whether the solution copes with land on an edge, but not on two opposite edges."""
    top_left = Grid.parse("11000/10000/00010/00000")
    bottom_right = Grid(row[::-1] for row in top_left.rows[::-1])
    left_and_right = [padded(Grid([row]), top=1, bottom=1) for row in ("100001", "100011")]
    top_and_bottom = [Grid(transposed(board.rows)) for board in left_and_right]
    if not _is_right_on_all(subject, (top_left, bottom_right)):
        return False
    return not _is_right_on_all(subject, left_and_right + top_and_bottom)


def _check_position_in_key(subject: Subject, grid: Grid) -> Cause | None:
    """Return a cause if a shape alone counts as one, but two twins count as two, or None."""
    answer = subject.answer(grid)
    if isinstance(answer, Failure) or answer < subject.expected(grid):
        return None
    alone = [_with_margin(Grid(picture)) for picture in shapes_up_to(4)[3::6]]
    with_a_twin = [Grid(stacked([board.rows, padded(board, left=6).rows])) for board in alone]
    if not _is_right_on_all(subject, alone):
        return None
    return POSITION_IN_KEY if all(subject.answer(board) == 2 for board in with_a_twin) else None


def _check_sum_as_key(subject: Subject, grid: Grid) -> Cause | None:
    """Return a cause if the key adds up its cells' offsets, or None.

    The solution must confuse each pair of shapes with equal totals, but not every other pair.
    """
    if not _confused_pair(subject, grid):
        return None
    if not all(subject.answer(board) == 1 for board in _boards_with_equal_sums()):
        return None
    tells_some_apart = any(subject.answer(board) == 2 for board in _boards_with_equal_boxes())
    return SUM_AS_KEY if tells_some_apart else None


@cache
def _boards_with_equal_sums() -> list[Grid]:
    """Return a few boards, each with two shapes whose boxes differ but whose offsets sum alike."""
    by_totals: defaultdict[object, dict[Cell, Picture]] = defaultdict(dict)
    for shape in small_shapes(7):
        totals = [len(shape)]
        for offsets in (shape, in_the_corner(shape)):
            totals += [sum(r for r, _ in offsets), sum(c for _, c in offsets)]
        one_for_each_box = by_totals[tuple(totals)]
        one_for_each_box.setdefault(box_of(shape), rows_of(shape))
    pairs = [list(alike.values())[:2] for alike in by_totals.values() if len(alike) > 1]
    step = max(1, len(pairs) // 6)
    return [_board_of_pair(pictures) for pictures in pairs[::step]]


@cache
def _boards_with_equal_boxes() -> list[Grid]:
    """Return boards that each hold two different shapes of four cells in a 2×3 box."""
    shapes = [shape for shape in shapes_up_to(4) if (len(shape), len(shape[0])) == (2, 3)]
    return [_board_of_pair(shapes[start : start + 2]) for start in range(0, len(shapes) - 1, 2)]


def _board_of_pair(pictures: list[Picture]) -> Grid:
    """Return a board with these islands side by side, clear of its edges."""
    return _with_margin(Grid(side_by_side(pictures)))
