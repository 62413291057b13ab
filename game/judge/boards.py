"""The boards that a solution is tried on, small ones first. They are the same on every run."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import product

from game.core.grid import LAND, WATER, Cell, Grid, moved
from game.core.pictures import Picture, rows_of
from game.files.resources import bundled
from game.judge.packing import (
    SIDE,
    on_legal_boards,
    on_one_board,
    stacked,
    together,
    transposed,
)
from game.judge.pairing import in_every_pair, tightly_packed
from game.puzzles.generating.dice import Dice
from game.puzzles.trial_shapes import LARGEST_SMALL, hooks, small_shapes

EXAMPLES = ("11000/11000/00011/00011", "11011/10000/00001/11011")
TINY = 6  # cells
ALL = slice(None)


@cache
def shapes_up_to(cells: int) -> tuple[Picture, ...]:
    return tuple(map(rows_of, small_shapes(cells)))


def noise(height: int, width: int, land: float) -> Grid:
    dice = Dice(f"judge {height} {width} {land}")
    return _drawn(height, width, lambda _: dice.chance(land))


def _drawn(height: int, width: int, is_land: Callable[[Cell], object]) -> Grid:
    return Grid([int(bool(is_land((r, c)))) for c in range(width)] for r in range(height))


def _every_board(height: int, width: int) -> Iterator[Grid]:
    for cells in product(WATER + LAND, repeat=height * width):
        yield Grid(cells[start : start + width] for start in range(0, len(cells), width))


def _tiny() -> Iterator[Grid]:
    sizes = (size for size in product(range(1, TINY + 1), repeat=2) if size[0] * size[1] <= TINY)
    for size in sorted(sizes, key=lambda it: it[0] * it[1]):
        yield from _every_board(*size)


def _edges() -> Iterator[Grid]:
    """An island in each corner, on each edge and in the middle: all twins, then all different."""
    shapes = list(small_shapes(4))
    for (height, width), first in product(((14, 14), (14, 19), (19, 14)), range(0, len(shapes), 4)):
        for chosen in ([shapes[first]] * 9, (shapes * 2)[first : first + 9]):
            board = Grid.blank(height, width)
            for shape, (down, across) in zip(chosen, product(range(3), repeat=2), strict=True):
                picture = Grid(rows_of(shape))
                top = (height - picture.height) * down // 2
                left = (width - picture.width) * across // 2
                board = board.painted(moved(picture.land(), (top, left)), land=True)
            yield board


def _small_shapes() -> Iterator[Grid]:
    """Each alone with all the others, and then each with a twin somewhere else."""
    for cells in (2, 3, 4, 5):
        yield on_one_board(shapes_up_to(cells))
    yield from on_legal_boards(Dice("twins").shuffled(shapes_up_to(4) * 3))
    for shapes in (shapes_up_to(5), shapes_up_to(6)[len(shapes_up_to(5)) :]):
        twins = [each for shape in shapes for each in (shape, shape)]
        yield from on_legal_boards(twins)


def _patterns() -> list[Grid]:
    return on_legal_boards(board.rows for board in _every_board(3, 3))


def _small_noise() -> Iterator[Grid]:
    for height, width in product(range(3, 13), repeat=2):
        yield noise(height, width, (0.35, 0.5, 0.65)[(height + width) % 3])


def bars(length: int) -> list[Picture]:
    """Different islands that row × length + column cannot tell apart."""
    bar, rest = LAND * length, WATER * (length - 1)
    return [(bar, LAND + rest), (WATER + bar[1:], (2 * LAND + rest)[:length])]


def squeezed_alike(factor: int) -> list[Picture]:
    """More such pairs, for a key that keeps the order in which a search finds the cells.

    Each is a stem on a bar, with one more cell at either end. Where the stem stands decides for
    which searches that cell comes last.
    """
    pictures, span = bars(factor), factor - 2
    for right in dict.fromkeys((0, span, *range(span // 2 - 1, span // 2 + 2))):
        left = right - span
        trunk = {(0, 0), (1, 0), *((2, c) for c in range(left, right + 1))}
        for bend, row in (((1, right), 1), ((3, left), 2)):
            ends = (row, right + 1), (row + 1, left - 1)
            pictures += [rows_of(frozenset({*trunk, bend, end})) for end in ends]
    return pictures


def _squeezed_by_any_factor() -> list[Picture]:
    """Return the islands that each factor confuses, with the two of a pair next to each other."""
    return [each for factor in range(5, SIDE + 1) for each in squeezed_alike(factor)]


def _for_every_factor() -> tuple[Picture, ...]:
    pictures = _squeezed_by_any_factor()
    return tuple(dict.fromkeys([*pictures, *map(transposed, pictures)]))


def _stems() -> Iterator[Grid]:
    """Yield boards with each pair from `squeezed_alike`, and the same boards on their sides."""
    pictures = _squeezed_by_any_factor()
    for board in on_legal_boards(map(together, pictures[::2], pictures[1::2])):
        yield from (board, Grid(transposed(board.rows)))


def _narrow() -> Iterator[Grid]:
    """Each is followed by the same on its side."""
    for width in range(1, SIDE + 1):
        fitting = [each for each in shapes_up_to(5 if width < 5 else 4) if len(each[0]) <= width]
        for board in on_legal_boards([*bars(width) * (width > 1), *fitting], width):
            yield from (board, Grid(transposed(board.rows)))


def _long_bars() -> Iterator[Grid]:
    lines = [(LAND * length,) for length in range(1, SIDE + 1)]
    flat_twins = (
        stacked([*bars(length), *lines[length : length + 1]]) for length in range(5, SIDE + 1)
    )
    for board in (*on_legal_boards(lines), *on_legal_boards(flat_twins)):
        yield from (board, Grid(transposed(board.rows)))


def _large() -> Iterator[Grid]:
    last = SIDE - 1

    def ring(cell: Cell) -> int:
        return min(*cell, last - cell[0], last - cell[1])

    yield from (_drawn(side, side, lambda _: True) for side in (4, 8, SIDE))
    yield from (_drawn(1, SIDE, lambda _: True), _drawn(SIDE, 1, lambda _: True))
    yield Grid.blank(SIDE, SIDE)
    yield _drawn(SIDE, SIDE, lambda it: ring(it) % 2 == 0)  # islands in lakes in islands
    yield _drawn(SIDE, SIDE, lambda it: it[0] % 2 == 0 or it[1] == last * (it[0] % 4 == 1))
    yield _drawn(SIDE, SIDE, lambda it: it[0] == last or it[1] % 2 == 0)
    yield _drawn(SIDE, SIDE, lambda it: sum(it) % 4 < 2)
    # Vast islands that differ in one cell, for a key that is cut short or overflows.
    block = _drawn(24, 24, lambda _: True)
    for holes in ([(0, 23), (23, 0), (23, 23)], [(1, 1), (11, 11), (12, 12), (22, 22)]):
        blocks = [block, *(block.flipped([hole]) for hole in holes)][-4:]
        yield on_one_board(each.rows for each in blocks)
    yield on_one_board([block.flipped([(11, 11)]).rows] * 4)


def _fullest() -> Iterator[Grid]:
    """Yield the boards with the most islands, and with the most shapes, under each of the rules.

    `tests/judge/find_fullest.py` finds those with the most shapes.
    """
    yield _drawn(SIDE, SIDE, lambda it: sum(it) % 2)
    yield _drawn(SIDE, SIDE, lambda it: it[0] % 2 and it[1] % 2)  # for when corners join land
    lines = bundled("assets", "judge", "fullest.txt").read_text("ascii").splitlines()
    yield from map(Grid.parse, lines)


def lookalikes() -> list[tuple[Picture, Picture]]:
    """Pairs that offsets joined into text confuse. `tests/judge/find_lookalikes.py` finds them."""
    lines = bundled("assets", "judge", "lookalikes.txt").read_text("ascii").splitlines()
    pairs = (map(Grid.parse, line.split()) for line in lines)
    return [(first.rows, second.rows) for first, second in pairs]


def _long_shapes() -> list[Grid]:
    return on_legal_boards(together(*pair) for pair in lookalikes())


def _pairs_of_larger_shapes() -> Iterator[Grid]:
    """Yield every pair of shapes of up to 8 cells, then of 9 cells with the same height and width.

    Every pair of 9 cells would take over 15,000 boards.
    """
    smaller = shapes_up_to(LARGEST_SMALL - 1)
    yield from in_every_pair(smaller)
    by_box: defaultdict[tuple[int, int], list[Picture]] = defaultdict(list)
    for shape in shapes_up_to(LARGEST_SMALL)[len(smaller) :]:
        by_box[len(shape), len(shape[0])].append(shape)
    for shapes in by_box.values():
        yield from in_every_pair(shapes)


@cache
def _hooks() -> tuple[Picture, ...]:
    """Return the long bars, Ls and Us, with those that differ in one cell next to each other."""
    return tuple(map(rows_of, hooks()))


def _large_noise() -> Iterator[Grid]:
    for size, land in product(((SIDE, SIDE), (17, SIDE), (SIDE, 23)), (0.2, 0.35, 0.5, 0.62)):
        yield noise(*size, land)


@dataclass(frozen=True, eq=False)
class Group:
    """Boards that the problem allows. They are made only when a solution gets this far."""

    title: str
    make: Callable[[], Iterator[Grid] | list[Grid]]
    few: slice = field(default_factory=lambda: ALL)  # for a program that must be started for each

    @cached_property
    def boards(self) -> list[Grid]:
        return list(self.make())


GROUPS = (
    Group("tiny boards, single rows and single columns", _tiny, slice(1, None, 37)),
    Group("the problem's examples", lambda: [Grid.parse(each) for each in EXAMPLES]),
    Group("small shapes and their twins", _small_shapes, slice(5)),
    Group("edges and corners", _edges, slice(None, None, 11)),
    Group("every 3×3 pattern", _patterns, slice(1, 2)),
    Group("small noise", _small_noise, slice(None, None, 19)),
    Group("narrow and oblong boards", _narrow, slice(2, 18, 3)),
    Group("solid land, lakes and vast islands", _large, slice(2, None, 2)),
    Group("long bars", _long_bars, slice(3)),
    Group("large noise", _large_noise, slice(2, None, 4)),
    Group("as many islands, and as many shapes, as will fit", _fullest),
)
# These come after the crowds, where a smaller pair may show the same fault. A crowd cannot stand in
# for the stems, since a key may take its factor from the board's height.
STEMS = Group("bars of every length with stems", _stems, slice(-2, None))
LOOKALIKES = Group("long shapes with two-digit offsets", _long_shapes)


@dataclass(frozen=True)
class ShapeBatch:
    """More shapes than a legal board holds, and a shortcut: one tall board tries all their pairs.

    A fault found there must be shown again on a legal board. A solution need not take the tall
    board at all, and then it gets the `legal` ones.
    """

    title: str
    make: Callable[[], tuple[Picture, ...]]
    legal: Group
    is_long: bool = False  # so that a slow solution may not get through its legal boards

    @cached_property
    def shapes(self) -> list[Picture]:
        return sorted(self.make(), key=lambda it: (len(it), len(it[0])))  # to waste little water

    @cached_property
    def board(self) -> Grid:
        return on_one_board(self.shapes)


SHAPE_BATCHES = (
    ShapeBatch(
        "shapes of up to 7 cells",
        lambda: shapes_up_to(7),
        Group("every pair of shapes of up to 7 cells", lambda: in_every_pair(shapes_up_to(7))),
    ),
    ShapeBatch(STEMS.title, _for_every_factor, STEMS),
    ShapeBatch(
        f"shapes of up to {LARGEST_SMALL} cells",
        lambda: shapes_up_to(LARGEST_SMALL),
        Group(
            "every pair of shapes of up to 8 cells, and of 9 cells with equal height and width",
            _pairs_of_larger_shapes,
        ),
        is_long=True,
    ),
    ShapeBatch(
        "long bars, Ls and Us",
        _hooks,
        Group("long bars, Ls and Us beside their near twins", lambda: tightly_packed(_hooks())),
        is_long=True,
    ),
)
