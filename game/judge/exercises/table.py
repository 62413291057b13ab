"""How each exercise is tested: its check, and its boards from the smallest to the largest."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from game.core.grid import Grid
from game.judge.boards import (
    EDGES,
    LARGEST_IN_EACH_PLACE,
    LONG_BARS,
    LOOKALIKES,
    SHAPE_BATCHES,
    SMALL_NOISE,
    TINY,
    TWINS,
    VAST,
    BoardGroup,
    ShapeBatch,
    noise,
    shapes_up_to,
)
from game.judge.exercises.checks import (
    Check,
    CountCheck,
    FillCheck,
    KeyCheck,
    NeighboursCheck,
    OnBoardCheck,
    QueueCheck,
)
from game.judge.mending.search import PROBES
from game.judge.packing import on_one_board
from game.judge.problems import COUNT, DISTINCT, LARGEST
from game.puzzles.exercises import EXERCISES


@dataclass(frozen=True)
class Test:
    """A check, and the boards that it is made on."""

    check: Check
    first_boards: tuple[Grid, ...]  # which the player sees in a row
    large_groups: tuple[BoardGroup, ...]
    batches: tuple[ShapeBatch, ...] = ()
    shown_through: str = ""  # another exercise, whose function shows this one at work

    @property
    def small_boards(self) -> list[Grid]:
        """The boards that give the first verdict."""
        return list(dict.fromkeys((*self.first_boards, *PROBES, *SMALL.boards)))


def _boards(pictures: str) -> tuple[Grid, ...]:
    """Return the boards in a text such as "1 10/01"."""
    return tuple(map(Grid.parse, pictures.split()))


def _every_size() -> Iterator[Grid]:
    """Yield a board of random land in each small size, and two long ones."""
    for height, width in (*product(range(1, 6), repeat=2), (2, 50), (50, 2)):
        yield noise(height, width, 0.5)


def _small_boards() -> list[Grid]:
    """Return a few boards with more islands, and larger ones, than the first boards have."""
    return [noise(4, 5, 0.6), noise(6, 5, 0.7), noise(7, 9, 0.5), on_one_board(shapes_up_to(4) * 2)]


SMALL = BoardGroup("small boards", _small_boards)
SIZES = BoardGroup("every small size", _every_size)

BY_SIZE = _boards("1 0 10 1/0 10/01 110/011 10/11/01 101/010/110")
ONE_ISLAND = _boards("1 11 1/1 01/11 10/01 101/111 111/101/111 010/111/010")
SOME_ISLANDS = _boards("0 1 11 101 1/0/1 10/01 1101/0001 110/001/101")
SOME_TWINS = _boards("1 101 1101 11011 110/001/001 101/101 11011/10001 11010/10011")
SOME_SHAPES = _boards("0 1 101 1101 11011 110/001/001 11011/10001 11010/10011")

FOR_FILLS = (TINY, EDGES, SMALL_NOISE, VAST)
FOR_SCANS = (TINY, EDGES, SMALL_NOISE, LARGEST_IN_EACH_PLACE)
FOR_KEYS = (TWINS, EDGES, LONG_BARS, LOOKALIKES, VAST)
# The function that counts shapes gets all of the judge's boards, as the finished program will.
FOR_SHAPES = (*DISTINCT.groups, *DISTINCT.last_groups)

_TESTS = (
    Test(OnBoardCheck(EXERCISES["on-board"]), BY_SIZE, (SIZES,)),
    Test(NeighboursCheck(EXERCISES["neighbours"]), BY_SIZE, (SIZES,)),
    Test(FillCheck(EXERCISES["fill"]), ONE_ISLAND, FOR_FILLS),
    Test(CountCheck(EXERCISES["count"], COUNT), SOME_ISLANDS, FOR_SCANS),
    Test(CountCheck(EXERCISES["largest"], LARGEST), SOME_ISLANDS, FOR_SCANS),
    Test(KeyCheck(EXERCISES["key"]), SOME_TWINS, FOR_KEYS, SHAPE_BATCHES[:2]),
    Test(CountCheck(EXERCISES["distinct"], DISTINCT), SOME_SHAPES, FOR_SHAPES, SHAPE_BATCHES),
    Test(QueueCheck(EXERCISES["queue"]), ONE_ISLAND, FOR_FILLS, shown_through="distinct"),
    Test(KeyCheck(EXERCISES["turns"]), SOME_TWINS, FOR_KEYS, SHAPE_BATCHES[:1]),
)
TESTS = {test.check.exercise.name: test for test in _TESTS}
