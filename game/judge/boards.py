"""The boards that a solution is tried on, small ones first. They are the same on every run.

They are listed at the end, and `problems.py` says which problem gets which. Many are aimed at a
*flattened* key, which squeezes each offset into one number, row × factor + column, and so can
confuse two shapes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import product

from game.core.grid import LAND, WATER, Grid, moved
from game.core.pictures import Picture, rows_of
from game.core.shapes import Shape
from game.files.resources import bundled
from game.judge.packing import (
    LEGAL_SIDE,
    on_legal_boards,
    on_one_board,
    padded,
    paired,
    stacked,
    transposed,
)
from game.judge.pairing import in_every_pair, tightly_packed
from game.puzzles.generating.dice import Dice
from game.puzzles.trial_shapes import SMALL_SHAPE_CELLS, long_shapes, small_shapes

PROBLEM_EXAMPLES = ("11000/11000/00011/00011", "11011/10000/00001/11011")  # with answers 1 and 3
TINY_BOARD_CELLS = 6  # every board of up to this many cells is tried


@cache
def shapes_up_to(cells: int) -> tuple[Picture, ...]:
    """Return a picture of every shape that has at most this many cells, smallest first."""
    return tuple(map(rows_of, small_shapes(cells)))


def noise(height: int, width: int, land_share: float) -> Grid:
    """Return a board whose cells are land with this chance. Equal arguments give equal boards."""
    dice = Dice(f"judge {height} {width} {land_share}")
    return _board_where(height, width, lambda r, c: dice.chance(land_share))


def _board_where(height: int, width: int, is_land: Callable[[int, int], bool]) -> Grid:
    """Return a board with land at each row and column for which `is_land` is true."""
    return Grid([int(is_land(r, c)) for c in range(width)] for r in range(height))


def _all_land(height: int, width: int) -> Grid:
    return Grid([LAND * width] * height)


def _every_board(height: int, width: int) -> Iterator[Grid]:
    """Yield every possible board of this size."""
    for cells in product(WATER + LAND, repeat=height * width):
        yield Grid(cells[start : start + width] for start in range(0, len(cells), width))


def _each_also_transposed(boards: Iterable[Grid]) -> Iterator[Grid]:
    """Yield each board, followed by a copy with its rows and columns swapped."""
    for board in boards:
        yield board
        yield Grid(transposed(board.rows))


def _tiny_boards() -> Iterator[Grid]:
    """Yield every board of up to six cells, those with the fewest cells first."""
    for cells in range(1, TINY_BOARD_CELLS + 1):
        for height in range(1, cells + 1):
            if cells % height == 0:
                yield from _every_board(height, cells // height)


def _example_boards() -> list[Grid]:
    """Return the two boards that the statement of Number of Distinct Islands has as examples."""
    return [Grid.parse(example) for example in PROBLEM_EXAMPLES]


def _small_shape_boards() -> Iterator[Grid]:
    """Yield boards that hold each small shape once, and then boards where each has a twin."""
    for cells in (2, 3, 4, 5):
        yield on_one_board(shapes_up_to(cells))
    yield from on_legal_boards(Dice("twins").shuffled(shapes_up_to(4) * 3))
    up_to_five = shapes_up_to(5)
    exactly_six = shapes_up_to(6)[len(up_to_five) :]
    for shapes in (up_to_five, exactly_six):
        each_twice = [shape for shape in shapes for _ in range(2)]
        yield from on_legal_boards(each_twice)


def _edge_boards() -> Iterator[Grid]:
    """Yield boards with an island in each corner, on each edge and in the middle.

    On one board the nine islands are all twins, and on the next they are all different.
    """
    shapes = list(small_shapes(4))
    for height, width in ((14, 14), (14, 19), (19, 14)):
        for first in range(0, len(shapes), 4):
            from_first_round = shapes[first:] + shapes[:first]
            yield _in_nine_places([shapes[first]] * 9, height, width)
            yield _in_nine_places(from_first_round[:9], height, width)


def _in_nine_places(shapes: list[Shape], height: int, width: int) -> Grid:
    """Return a board with nine shapes spread over it three by three, right up to its edges."""
    board = Grid.blank(height, width)
    for shape, (down, across) in zip(shapes, product(range(3), repeat=2), strict=True):
        picture = Grid(rows_of(shape))
        top = (height - picture.height) * down // 2
        left = (width - picture.width) * across // 2
        board = board.painted(moved(picture.land(), (top, left)), land=True)
    return board


def _lone_island_boards() -> Iterator[Grid]:
    """Yield each island of up to six cells on a board of its own, clear of the edges.

    Among other islands, a fill that loses part of one might not change the answer.
    """
    for picture in shapes_up_to(6):
        yield padded(Grid(picture), top=1, left=1, bottom=1, right=1)


def _largest_in_each_place() -> Iterator[Grid]:
    """Yield boards of nine islands, on which the one that has a cell more takes each place."""
    smaller = [shape for shape in small_shapes(4) if len(shape) == 4]
    larger = [shape for shape in small_shapes(5) if len(shape) == 5]
    for (height, width), place in product(((17, 22), (22, 17)), range(9)):
        shapes = smaller[place : place + 9]
        shapes[place] = larger[7 * place]
        yield _in_nine_places(shapes, height, width)


def _three_by_three_boards() -> list[Grid]:
    """Return legal boards that between them hold every 3×3 pattern of land and water."""
    return on_legal_boards(board.rows for board in _every_board(3, 3))


def _small_noise() -> Iterator[Grid]:
    """Yield a board of random land in each size from 3×3 to 12×12."""
    land_shares = (0.35, 0.5, 0.65)
    for height, width in product(range(3, 13), repeat=2):
        yield noise(height, width, land_shares[(height + width) % 3])


def _narrow_noise() -> Iterator[Grid]:
    """Yield boards of random land, up to three rows tall and 50 long, and their transposes."""
    return _each_also_transposed(
        noise(1 + width % 3, width, 0.65) for width in range(7, LEGAL_SIDE + 1)
    )


def _large_noise() -> Iterator[Grid]:
    """Yield large boards of random land, square and oblong, from sparse to dense."""
    for height, width in ((LEGAL_SIDE, LEGAL_SIDE), (17, LEGAL_SIDE), (LEGAL_SIDE, 23)):
        for land_share in (0.2, 0.35, 0.5, 0.62):
            yield noise(height, width, land_share)


def _bars_confused_by(factor: int) -> list[Picture]:
    """Return two different islands that row × factor + column cannot tell apart.

    For a factor of 4 they are 1111/1000 and 0111/1100.
    """
    bar = LAND * factor
    return [
        (bar, LAND.ljust(factor, WATER)),
        (WATER + bar[1:], (LAND * 2).ljust(factor, WATER)),
    ]


def islands_confused_by(factor: int) -> list[Picture]:
    """Return pairs of islands, one after the other, that row × factor + column cannot tell apart.

    All but the first pair are for a key that keeps the order in which a search finds the cells.
    Each of those islands is a stem on a bar, with one more cell at one end or the other. Where the
    stem stands decides for which searches that cell comes last.
    """
    pictures = _bars_confused_by(factor)
    span = factor - 2  # from the bar's first column to its last
    middle = span // 2
    # The stem is in column 0. It stands at either end of the bar, or near the middle.
    for right in dict.fromkeys((0, span, middle - 1, middle, middle + 1)):
        left = right - span
        stem_and_bar = {(0, 0), (1, 0), *((2, c) for c in range(left, right + 1))}
        for bend, row in (((1, right), 1), ((3, left), 2)):
            # These two cells are flattened to the same number.
            for end in ((row, right + 1), (row + 1, left - 1)):
                pictures.append(rows_of(frozenset({*stem_and_bar, bend, end})))
    return pictures


def _islands_confused_by_any_factor() -> list[Picture]:
    """Return the pairs from `islands_confused_by` for each factor from 5 to 50, in one list."""
    return [
        picture for factor in range(5, LEGAL_SIDE + 1) for picture in islands_confused_by(factor)
    ]


def _stem_shapes() -> tuple[Picture, ...]:
    """Return, once each, the islands that some flattened key confuses, and their transposes."""
    pictures = _islands_confused_by_any_factor()
    return tuple(dict.fromkeys([*pictures, *map(transposed, pictures)]))


def _stem_boards() -> Iterator[Grid]:
    """Yield legal boards with each pair that some flattened key confuses, and their transposes."""
    pictures = _islands_confused_by_any_factor()
    pairs = map(paired, pictures[::2], pictures[1::2])
    return _each_also_transposed(on_legal_boards(pairs))


def _narrow_boards() -> Iterator[Grid]:
    """Yield boards of small shapes in every width from 1 to 50, each followed by its transpose.

    They also hold the two bars that are confused by a key flattened with the board's width.
    """
    for width in range(1, LEGAL_SIDE + 1):
        pictures = _bars_confused_by(width) if width > 1 else []
        most_cells = 5 if width < 5 else 4
        pictures += [shape for shape in shapes_up_to(most_cells) if len(shape[0]) <= width]
        yield from _each_also_transposed(on_legal_boards(pictures, width))


def _long_bar_boards() -> Iterator[Grid]:
    """Yield boards with straight bars of every length, then with bars that flattening confuses."""
    straight_bars = [(LAND * length,) for length in range(1, LEGAL_SIDE + 1)]
    confusable = []
    for factor in range(5, LEGAL_SIDE + 1):
        bars = _bars_confused_by(factor)
        if factor < LEGAL_SIDE:
            # A straight bar of one more cell is flattened to the same numbers too.
            bars.append((LAND * (factor + 1),))
        confusable.append(stacked(bars))
    return _each_also_transposed([*on_legal_boards(straight_bars), *on_legal_boards(confusable)])


def _vast_island_boards() -> Iterator[Grid]:
    """Yield boards of solid land, of none, of vast winding islands, and of vast near twins."""
    last = LEGAL_SIDE - 1

    def is_in_a_ring(r: int, c: int) -> bool:
        """Return whether a cell is land on a board of islands in lakes in islands."""
        return min(r, c, last - r, last - c) % 2 == 0

    def is_in_the_snake(r: int, c: int) -> bool:
        """Return whether a cell is land on a board of one island that winds to and fro."""
        turning_column = last if r % 4 == 1 else 0
        return r % 2 == 0 or c == turning_column

    for height, width in (
        (4, 4),
        (8, 8),
        (LEGAL_SIDE, LEGAL_SIDE),
        (1, LEGAL_SIDE),
        (LEGAL_SIDE, 1),
    ):
        yield _all_land(height, width)
    yield Grid.blank(LEGAL_SIDE, LEGAL_SIDE)
    yield _board_where(LEGAL_SIDE, LEGAL_SIDE, is_in_a_ring)
    yield _board_where(LEGAL_SIDE, LEGAL_SIDE, is_in_the_snake)
    yield _board_where(LEGAL_SIDE, LEGAL_SIDE, lambda r, c: r == last or c % 2 == 0)  # a comb
    yield _board_where(LEGAL_SIDE, LEGAL_SIDE, lambda r, c: (r + c) % 4 < 2)  # staircases

    # Vast islands that differ in one cell catch a key that is cut short or overflows.
    block = _all_land(24, 24)
    notched = [block.flipped([corner]).rows for corner in ((0, 23), (23, 0), (23, 23))]
    holed = [block.flipped([hole]).rows for hole in ((1, 1), (11, 11), (12, 12), (22, 22))]
    yield on_one_board([block.rows, *notched])
    yield on_one_board(holed)
    yield on_one_board([holed[1]] * 4)


def _most_island_boards() -> Iterator[Grid]:
    """Yield the board with the most islands, and the one with the most if corners join land."""
    yield _board_where(LEGAL_SIDE, LEGAL_SIDE, lambda r, c: (r + c) % 2 == 1)
    yield _board_where(LEGAL_SIDE, LEGAL_SIDE, lambda r, c: r % 2 == c % 2 == 1)


def _fullest_boards() -> Iterator[Grid]:
    """Yield the boards with the most islands, and with the most shapes, under each of the rules.

    `tests/judge/find_fullest.py` finds those with the most shapes.
    """
    yield from _most_island_boards()
    lines = bundled("assets", "judge", "fullest.txt").read_text("ascii").splitlines()
    yield from map(Grid.parse, lines)


def lookalike_pairs() -> list[tuple[Picture, Picture]]:
    """Return pairs of islands whose offsets read the same if joined with a separator missing.

    They are read from a file, which `tests/judge/find_lookalikes.py` writes.
    """
    pairs = []
    for line in bundled("assets", "judge", "lookalikes.txt").read_text("ascii").splitlines():
        first, second = map(Grid.parse, line.split())
        pairs.append((first.rows, second.rows))
    return pairs


def _lookalike_boards() -> list[Grid]:
    """Return legal boards on which the two islands of each of `lookalike_pairs` are together."""
    return on_legal_boards(paired(first, second) for first, second in lookalike_pairs())


def _pairs_of_larger_shapes() -> Iterator[Grid]:
    """Yield boards with every pair of shapes of up to 8 cells, then with some pairs of 9 cells.

    Every pair of 9 cells would take over 15,000 boards, so only those of equal height and width
    are put together.
    """
    smaller = shapes_up_to(SMALL_SHAPE_CELLS - 1)
    yield from in_every_pair(smaller)
    by_box: defaultdict[tuple[int, int], list[Picture]] = defaultdict(list)
    for shape in shapes_up_to(SMALL_SHAPE_CELLS)[len(smaller) :]:
        by_box[len(shape), len(shape[0])].append(shape)
    for shapes in by_box.values():
        yield from in_every_pair(shapes)


@cache
def _hook_shapes() -> tuple[Picture, ...]:
    """Return the long bars, Ls and Us, with those that differ in one cell next to each other."""
    return tuple(map(rows_of, long_shapes()))


@dataclass(frozen=True, eq=False)
class BoardGroup:
    """Legal boards of one sort. They are made only when a solution gets as far as this group."""

    title: str
    make: Callable[[], Iterable[Grid]]
    # Which of the boards a program gets, if it has to be started again for each. By default, all.
    sample: slice = field(default_factory=lambda: slice(None))

    @cached_property
    def boards(self) -> list[Grid]:
        """All the group's boards, in the order in which they are tried."""
        return list(self.make())


TINY = BoardGroup("tiny boards, single rows and single columns", _tiny_boards, slice(1, None, 37))
EDGES = BoardGroup("edges and corners", _edge_boards, slice(None, None, 11))
PATTERNS = BoardGroup("every 3×3 pattern", _three_by_three_boards, slice(1, 2))
SMALL_NOISE = BoardGroup("small noise", _small_noise, slice(None, None, 19))
VAST = BoardGroup("solid land, lakes and vast islands", _vast_island_boards, slice(2, None, 2))
LARGE_NOISE = BoardGroup("large noise", _large_noise, slice(2, None, 4))

# For a problem with no keys, where only the scan and the fill can go wrong.
FILL_GROUPS = (
    TINY,
    BoardGroup("two small examples", _example_boards),
    BoardGroup("every island of up to 6 cells", _lone_island_boards, slice(None, None, 31)),
    EDGES,
    PATTERNS,
    SMALL_NOISE,
    BoardGroup("narrow and oblong boards", _narrow_noise, slice(None, None, 17)),
    VAST,
    LARGE_NOISE,
    BoardGroup("as many islands as will fit", _most_island_boards),
)
LARGEST_IN_EACH_PLACE = BoardGroup(
    "the largest island first, last and in between", _largest_in_each_place, slice(None, None, 4)
)

# For a problem with keys.
TWINS = BoardGroup("small shapes and their twins", _small_shape_boards, slice(5))
LONG_BARS = BoardGroup("long bars", _long_bar_boards, slice(3))
GROUPS = (
    TINY,
    BoardGroup("the problem's examples", _example_boards),
    TWINS,
    EDGES,
    PATTERNS,
    SMALL_NOISE,
    BoardGroup("narrow and oblong boards", _narrow_boards, slice(2, 18, 3)),
    VAST,
    LONG_BARS,
    LARGE_NOISE,
    BoardGroup("as many islands, and as many shapes, as will fit", _fullest_boards),
)
# These two are tried after the batches of shapes, where a smaller pair may show the same fault. The
# stems' own batch cannot stand in for them, since a key may take its factor from a board's height.
STEMS = BoardGroup("bars of every length with stems", _stem_boards, slice(-2, None))
LOOKALIKES = BoardGroup("long shapes with two-digit offsets", _lookalike_boards)


@dataclass(frozen=True)
class ShapeBatch:
    """More shapes than a legal board holds. As a shortcut, one tall board tries all their pairs.

    A fault found there must be shown again on a legal board. A solution need not cope with the
    tall board at all, and if it does not, it gets the boards of `legal_group` instead.
    """

    title: str
    make: Callable[[], tuple[Picture, ...]]
    legal_group: BoardGroup
    may_be_cut_short: bool = False  # whether a slow solution gets only some of `legal_group`

    @cached_property
    def shapes(self) -> list[Picture]:
        """The batch's shapes by height and then width, so that packing them wastes little room."""
        return sorted(self.make(), key=lambda shape: (len(shape), len(shape[0])))

    @cached_property
    def tall_board(self) -> Grid:
        """One board, far taller than the problem allows, that holds every shape of the batch."""
        return on_one_board(self.shapes)


SHAPE_BATCHES = (
    ShapeBatch(
        "shapes of up to 7 cells",
        lambda: shapes_up_to(7),
        BoardGroup("every pair of shapes of up to 7 cells", lambda: in_every_pair(shapes_up_to(7))),
    ),
    ShapeBatch(STEMS.title, _stem_shapes, STEMS),
    ShapeBatch(
        f"shapes of up to {SMALL_SHAPE_CELLS} cells",
        lambda: shapes_up_to(SMALL_SHAPE_CELLS),
        BoardGroup(
            "every pair of shapes of up to 8 cells, and of 9 cells with equal height and width",
            _pairs_of_larger_shapes,
        ),
        may_be_cut_short=True,
    ),
    ShapeBatch(
        "long bars, Ls and Us",
        _hook_shapes,
        BoardGroup(
            "long bars, Ls and Us beside their near twins", lambda: tightly_packed(_hook_shapes())
        ),
        may_be_cut_short=True,
    ),
)
