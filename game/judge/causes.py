"""Naming the likely cause of a failure. Each name is earned on further boards, or not given."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product

from game.core.grid import LAND, Cell, Cells, Grid, in_the_corner
from game.core.mistakes import MISTAKES
from game.core.pictures import Picture, rows_of
from game.core.shapes import box_of, shape_of
from game.core.solver import find_islands
from game.core.words import pair
from game.judge.boards import noise, shapes_up_to, squeezed_alike
from game.judge.imitations import TWINS_APART, Cause, cause_of, imitations
from game.judge.packing import (
    SIDE,
    beside,
    is_legal,
    on_legal_boards,
    on_one_board,
    padded,
    stacked,
    transposed,
)
from game.judge.running.runners import Failure
from game.judge.subject import Subject
from game.puzzles.trial_shapes import small_shapes

WRAP = (
    "An index wraps round, so land on one edge meets land on the opposite edge. "
    "Check 0 <= row and 0 <= column before reading a cell"
)
SEPARATOR = (
    "The key joins numbers into text with a separator missing, so {}. "
    "Put a mark after every number, or keep the numbers as numbers."
)
SUM = (
    "The key adds the cells' offsets up, and different shapes can have the same total. "
    "Keep the offsets themselves."
)
POSITION = f"Each shape is right alone, but twins get different keys. {TWINS_APART}"
BY_A_SIDE = Cause(
    "flattened",
    "Each offset is squeezed into one number with a side of the board, and different offsets can "
    "give the same number. Keep the pair.",
)
CHARACTERS = 'It looks for the characters "1" and "0", but the grid holds the integers 1 and 0.'


def likely_cause(subject: Subject, grid: Grid) -> Cause | None:
    """`grid` is the smallest failing board."""
    for test in (_characters, _constant, _imitated, _one_number, _text, _edges, _position, _sum):
        if subject.keeps_us_waiting:
            break
        if cause := test(subject, grid):
            return cause
    return None


@cache
def _probes() -> list[Grid]:
    return [
        on_one_board(shapes_up_to(4), 24),
        on_one_board(shapes_up_to(3) * 2, 11),
        on_legal_boards((each for each in shapes_up_to(4) if len(each[0]) < 3), 2)[0],
        *(noise(height, width, 0.45) for height, width in ((9, 14), (15, 8), (20, 20))),
        on_one_board(shapes_up_to(5), SIDE - 2),
    ]


def _characters(subject: Subject, grid: Grid) -> Cause | None:
    boards = (grid, *_probes()[:2])
    if subject.runner.is_python and all(
        subject.ask(each, "text") == subject.expected(each) for each in boards
    ):
        return Cause("characters", CHARACTERS)
    return None


def _constant(subject: Subject, grid: Grid) -> Cause | None:
    answer = subject.answer(grid)
    if isinstance(answer, int) and all(subject.answer(each) == answer for each in _probes()):
        return Cause("constant", f"It returns {answer} whatever the board holds.")
    return None


def _imitated(subject: Subject, grid: Grid) -> Cause | None:
    """A mistaken solver must give the same answers throughout, some of them wrong."""
    for cause, count in imitations(subject.rules):
        if all(count(each) == subject.answer(each) for each in (grid, *_probes())) and not all(
            map(subject.is_right, _probes())
        ):
            return cause
    return None


def _confused_pair(subject: Subject, grid: Grid) -> list[Cells]:
    """The two islands, where all that is wrong is that they were counted as one shape."""
    islands = find_islands(grid, subject.rules)
    is_pair = (len(islands), subject.expected(grid), subject.answer(grid)) == (2, 2, 1)
    return islands if is_pair else []


def _flat(cells: Cells, stride: Cell) -> list[int]:
    return sorted(r * stride[0] + c * stride[1] for r, c in cells)


def _strides(factor: int) -> tuple[Cell, Cell]:
    return (factor, 1), (1, factor)


def _size_matters(subject: Subject, grid: Grid) -> bool:
    """With water added below and to the right, which changes no island, it gets the board right."""
    larger = (padded(grid, bottom=more, right=more) for more in (7, 8))
    return all(is_legal(each) and subject.is_right(each) for each in larger)


def _one_number(subject: Subject, grid: Grid) -> Cause | None:
    """Row × something + column, where that is a side of the board or a number that is too small."""
    if not (islands := _confused_pair(subject, grid)):
        return None
    for factor, origin in product(range(1, SIDE + 1), (shape_of, in_the_corner)):
        for stride in _strides(factor):
            if len({frozenset(_flat(origin(each), stride)) for each in islands}) > 1:
                continue
            if factor in (grid.width, grid.height) and _size_matters(subject, grid):
                return cause_of(MISTAKES["flattened"]) if stride == (grid.width, 1) else BY_A_SIDE
            if factor > 4 and _breaks_at(subject, stride):
                words = (
                    f"Each offset is squeezed into one number with a factor of {factor}, which is "
                    f"too small for an island {factor} cells across. Keep the pair."
                )
                return Cause("flattened", words)
    return None


def _breaks_at(subject: Subject, stride: Cell) -> bool:
    """It confuses long shapes whose numbers are equal, and no others."""
    factor = max(stride)
    pictures = [(LAND * min(SIDE, factor + 1),), *squeezed_alike(factor)]
    longer = squeezed_alike(min(SIDE, factor + 3))
    if stride[0] == 1:
        pictures, longer = ([*map(transposed, each)] for each in (pictures, longer))
    unlike = {frozenset(_flat(shape_of(Grid(it).land()), stride)): it for it in pictures + longer}
    return not all(map(subject.is_right, on_legal_boards(pictures))) and all(
        map(subject.is_right, on_legal_boards(unlike.values()))
    )


def _digits(numbers: list[int]) -> list[str]:
    return sorted("".join(str(abs(each)) for each in numbers))


def _text(subject: Subject, grid: Grid) -> Cause | None:
    """Joined with no separator, two keys can be equal only if they have the same digits."""
    if not (islands := _confused_pair(subject, grid)):
        return None
    for origin in (shape_of, in_the_corner):
        first, second = ([n for cell in origin(each) for n in cell] for each in islands)
        if _digits(first) == _digits(second) and max(map(abs, first + second)) > 9:
            with_single_digits = all(map(subject.is_right, _probes()))
            return _separator(*map(origin, islands)) if with_single_digits else None
        for stride in (*_strides(grid.width), *_strides(grid.height)):
            first, second = (_flat(origin(each), stride) for each in islands)
            if first != second and _digits(first) == _digits(second):
                return _separator() if _size_matters(subject, grid) else None
    return None


def _separator(first: Cells = frozenset(), second: Cells = frozenset()) -> Cause:
    """With the very offsets, where one of each shape is enough to show it."""
    example = "1 then 12 reads the same as 11 then 2"
    if len(differing := sorted(first ^ second)) == 2:
        (a, b), (c, d) = differing
        if f"{a}{b}" == f"{c}{d}":
            example = f"the offsets {pair((a, b))} and {pair((c, d))} both read as {a}{b}"
    return Cause("separator", SEPARATOR.format(example))


def _edges(subject: Subject, grid: Grid) -> Cause | None:
    """Water added round a board changes no island, so it can only mend a fault at the edge."""

    def mends(**sides: int) -> bool:
        return is_legal(larger := padded(grid, **sides)) and subject.is_right(larger)

    def square(board: Grid) -> Grid:
        side = max(board.height, board.width)
        return padded(board, bottom=side - board.height, right=side - board.width)

    boards = (grid, *_probes()[:6])
    if all(map(subject.is_right, boards[1:])):  # and land touches the edges of all of them
        return None
    is_oblong = grid.height != grid.width
    if is_oblong and all(subject.is_right(square(each)) for each in boards):
        words = "It is right on square boards only, so rows and columns are mixed up somewhere."
        return Cause("bounds", words)
    ringed = (padded(each, 1, 1, 1, 1) for each in boards)
    if not all(is_legal(each) and subject.is_right(each) for each in ringed):
        return None
    near, far = mends(top=1, left=1), mends(bottom=1, right=1)
    if near and far and _wraps(subject):
        python = ": in Python, index -1 is the last." if subject.runner.is_python else "."
        return Cause("wrap", WRAP + python)
    edges = [side for side in ("top", "left", "bottom", "right") if mends(**{side: 1})]
    where = f"the {edges[0]} edge" if len(edges) == 1 else "the edge"
    words = (
        f"It is right while no land touches the edge, so its bounds check is wrong at {where}. "
        "A cell is on the board when 0 <= row < rows and 0 <= column < columns."
    )
    return Cause("bounds", words)


def _wraps(subject: Subject) -> bool:
    """Land on any one edge is fine, but not land on two that face each other."""
    corner = Grid.parse("11000/10000/00010/00000")
    lone = (corner, Grid(row[::-1] for row in corner.rows[::-1]))
    across = [padded(Grid([row]), top=1, bottom=1) for row in ("100001", "100011")]
    facing = (*across, *(Grid(transposed(each.rows)) for each in across))
    return all(map(subject.is_right, lone)) and not all(map(subject.is_right, facing))


def _position(subject: Subject, grid: Grid) -> Cause | None:
    answer = subject.answer(grid)
    if isinstance(answer, Failure) or answer < subject.expected(grid):
        return None
    alone, twice = [], []
    for picture in shapes_up_to(4)[3::6]:
        alone.append(one := padded(Grid(picture), 1, 1, 1, 1))
        twice.append(Grid(stacked([one.rows, padded(one, left=6).rows])))
    if all(map(subject.is_right, alone)) and all(subject.answer(each) == 2 for each in twice):
        return Cause("islands", POSITION)
    return None


@cache
def _pairs_by_sum() -> tuple[list[Grid], list[Grid]]:
    """Different shapes whose offsets have the same totals; and some whose offsets do not."""
    groups: defaultdict[object, dict[Cell, Picture]] = defaultdict(dict)
    for shape in small_shapes(7):
        totals = [
            sum(line) for it in (shape, in_the_corner(shape)) for line in zip(*it, strict=True)
        ]
        groups[len(shape), *totals].setdefault(box_of(shape), rows_of(shape))
    equal = [list(each.values())[:2] for each in groups.values() if len(each) > 1]
    step = max(1, len(equal) // 6)
    return list(_boards(equal[::step])), list(_boards(_alike_in_box()))


def _alike_in_box() -> list[list[Picture]]:
    ells = [each for each in shapes_up_to(4) if (len(each), len(each[0])) == (2, 3)]
    return [ells[start : start + 2] for start in range(0, len(ells) - 1, 2)]


def _boards(pairs: list[list[Picture]]) -> Iterator[Grid]:
    return (padded(Grid(beside(each)), 1, 1, 1, 1) for each in pairs)


def _sum(subject: Subject, grid: Grid) -> Cause | None:
    if not _confused_pair(subject, grid):
        return None
    equal, unequal = _pairs_by_sum()
    if all(subject.answer(each) == 1 for each in equal) and any(
        subject.answer(each) == 2 for each in unequal
    ):
        return Cause("sum", SUM)
    return None
